"""Runs an event's stages. One that fails opens and says so, and the rest still run."""

from __future__ import annotations

from guard.core.errors import describe
from guard.core.model import Abilities, Event
from guard.host.watchdog import Watchdog
from guard.pipeline import stages
from guard.run import Run
from guard.state.store import StateError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import ToolCall
    from guard.core.policy import Policy
    from guard.host.context import Context
    from guard.run import Stage


def process(
    context: Context,
    event: Event,
    policy: Policy,
    watchdog: Watchdog | None = None,
    *,
    only: list[Stage] | None = None,
) -> Run:
    run = Run(context, event, policy)
    _run(run, only or stages.STAGES[event.kind](), watchdog or Watchdog(context))
    return run


def dry_run(context: Context, call: ToolCall, cwd: str, policy: Policy) -> Run:
    """What a new session of an agent that can ask would be told of a call. Nothing is written."""
    event = Event("before_tool", agent="", cwd=cwd, call=call, can=Abilities(block=True, ask=True))
    run = Run(context, event, policy, dry_run=True)
    _run(run, stages.dry_run(), Watchdog(context))
    return run


def problems(run: Run) -> list[str]:
    """All that the person should know of a dry run besides its decision."""
    notices = [notice.removeprefix("guard: ") for notice in run.outcome.notices]
    return run.policy.problems + notices + ([run.pause.describe()] if run.pause else [])


def _run(run: Run, due: list[Stage], watchdog: Watchdog) -> None:
    for stage in due:
        try:
            with watchdog:
                stage(run)
        except Exception as error:
            _report(run, f"{stage.__module__.rpartition('.')[2]}.{stage.__name__}", error, watchdog)
    run.close()


def _report(run: Run, stage: str, error: Exception, watchdog: Watchdog) -> None:
    notice = f"guard: the stage {stage} failed: {describe(error)}"
    if isinstance(error, StateError):
        run.state_failed(error)
        notice = f"guard: {error}. Rules still apply."
    if notice in run.outcome.notices:
        return
    run.outcome.notices.append(notice)
    try:
        with watchdog:
            run.log("error", stage=stage, message=notice)
    except Exception:
        pass  # the log may be what failed, and the person has the notice
