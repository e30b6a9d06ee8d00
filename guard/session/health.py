"""Tells the person when guard is not fully on: a broken policy file, a pause, a new tool."""

from __future__ import annotations

from guard.state.store import StateError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.run import Run

_TOLD = "health.told"
_MOST_PROBLEMS = 5


def report(run: Run) -> None:
    """At each start, and once more whenever there is something new to tell."""
    if (call := run.event.call) and any(action.get("guessed") for action in call.actions):
        _tell_of_tool(run, call.tool)
    problems = run.policy.problems[:_MOST_PROBLEMS]
    if len(run.policy.problems) > _MOST_PROBLEMS:
        problems.append("`guard policy check` lists more problems.")
    if not run.context.has_home:
        problems.append(f"HOME is not set, so guard keeps its files in {run.context.home}.")
    if run.pause:
        problems.append(run.pause.describe())
    if not problems:
        return
    from guard.secrets.mask import mask

    problems = mask(problems)
    try:
        is_news = run.session.get(_TOLD) != problems
        run.session.set(_TOLD, problems)
    except StateError:
        is_news = True
    if is_news or run.event.kind == "session_start":
        run.outcome.notices += [f"guard: {problem}" for problem in problems]


def _tell_of_tool(run: Run, tool: str) -> None:
    """Once for each agent and tool."""
    from guard.host import cache

    marker = cache.path_of(run.context, "unmapped", f"{run.event.agent} {tool}")
    if cache.load(marker) is None:
        run.outcome.notices.append(
            f"guard: {run.event.agent}'s tool {run.mask(tool)} is new to guard. It takes a "
            "`command`, which is judged as a shell command. Upgrade guard, or map the tool in a "
            "spec of your own."
        )
        cache.save(marker, True)
