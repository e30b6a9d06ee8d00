"""Tells the person when guard is not fully on: a broken policy file, or a pause."""

from __future__ import annotations

from guard.state.store import StateError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.run import Run

_TOLD = "health.told"
_MOST_PROBLEMS = 5


def report(run: Run) -> None:
    """At each start, and once more whenever there is something new to tell."""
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
