"""Drops what is past its time. That is too slow for a tool call, so it waits for a new session."""

from __future__ import annotations

from guard.export import stage as export
from guard.log import rotation
from guard.state import sessions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.run import Run

_SESSION_DAYS = 90


def prune(run: Run) -> None:
    settings = run.policy.settings
    sessions.forget_before(run.session.store, run.now - _SESSION_DAYS * 86400)
    keep_from = float("inf")
    if export.is_automatic(run.policy):
        from guard.export import cursor

        keep_from = cursor.unsent_since(run.context, run.policy)
    rotation.prune(run.context, settings["log"]["retention_days"], keep_from)
