"""After a tool. Nearly every call is no consult, and ends here."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.run import Run


def verify(run: Run) -> None:
    """The gate leaves the memo, and leaves none while it is lifted."""
    is_due = "consult" in run.memo and run.event.succeeded is not False
    if is_due and not run.is_paused_for("verifier.mode"):
        from guard.notes.stages import review

        review.review(run, run.memo["consult"])
