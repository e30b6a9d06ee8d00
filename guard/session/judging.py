"""The stage that applies the rules. It runs on every tool call, whatever else has failed."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` only adds enums, at some cost

from guard.analysis import evaluate
from guard.core.errors import LimitReached, describe
from guard.core.model import Judgement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Outcome
    from guard.run import Run

DEADLINE = 10  # seconds; the shortest timeout of any agent is 15


def _time_is_up(*_: object) -> None:
    raise LimitReached(f"checking it took over {DEADLINE} seconds")


def judge(run: Run) -> None:
    if not run.event.call:
        return
    # The evaluator keeps its own time. This catches a system call that never returns.
    _signal.signal(_signal.SIGALRM, _time_is_up)
    _signal.alarm(DEADLINE)
    try:
        run.judgement = evaluate.judge(run.event.call, run.event.cwd, run.policy, run.facts)
    except LimitReached as limit:
        run.judgement = Judgement([], [evaluate.limit_finding(str(limit))])
    except Exception as error:
        run.judgement = Judgement([], [], [error])
    finally:
        _signal.alarm(0)
    for failure in run.judgement.failures[:1]:
        notice = report_failure(run.outcome, failure, run.policy.settings["on_error"])
        run.log("error", stage="rules.judge", message=notice, input=run.event.call.input)


def report_failure(outcome: Outcome, error: Exception, on_error: str) -> str:
    """Tell the person that a call could not be judged, and hold it if they have chosen so."""
    notice = f"guard could not check all of this event: {describe(error).rstrip('.')}."
    if on_error == "deny":
        outcome.hold("deny", f"{notice} `on_error: deny` is set, so tell the user and wait.")
    outcome.notices.append(notice)
    return notice
