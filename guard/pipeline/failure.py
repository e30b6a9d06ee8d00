"""The answer to an event that failed before its stages could run."""

from __future__ import annotations

from guard.core.decision import Controls, decide, unchecked
from guard.core.errors import describe
from guard.core.model import Judgement, Outcome
from guard.log import writer
from guard.policy.loading import load_policy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.host.context import Context
    from guard.host.watchdog import Watchdog


def unreadable_event(context: Context, watchdog: Watchdog, agent: str, error: Exception) -> Outcome:
    """Tell the person, and hold the call if they have chosen `on_error: deny`."""
    try:
        with watchdog:
            controls = Controls(load_policy(context, context.cwd).settings)
    except Exception:
        controls = Controls()
    decision, outcome = decide(Judgement([], [], [error]), controls=controls), Outcome()
    for reason in decision.reasons:
        outcome.hold(decision.verdict, reason)
    notice = unchecked(decision.failure)
    outcome.notices.append(notice)
    try:
        with watchdog:
            writer.append(
                context, "error", agent=agent, cwd=context.cwd, stage="hook", message=notice
            )
    except Exception as failure:
        outcome.notices.append(f"guard: the log cannot be written: {describe(failure)}")
    return outcome
