"""Lets through what the person has let through, by a pause or an approval."""

from __future__ import annotations

from guard.core.model import rank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.run import Run


def apply(run: Run) -> None:
    if run.pause and run.pause.lift(run.judgement.findings):
        run.details["paused"] = True
    if rank(run.judgement.verdict) >= rank("ask"):
        from guard.session import approvals

        approvals.redeem(run)
