"""Work that is too slow for a tool call, and so is done when a session or a turn starts."""

from __future__ import annotations

from guard.errors import FactsUnavailable
from guard.facts.git import GitRepository
from guard.log import rotation
from guard.state import sessions
from guard.state.ownership import Ownership

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.pipeline.run import Run

_SESSION_DAYS = 90
_SURVEY_SECONDS = 1.0


def start_session(run: Run) -> None:
    from guard.undo import snapshots

    settings = run.policy.settings
    sessions.forget_before(run.session.store, run.now - _SESSION_DAYS * 86400)
    rotation.prune(settings["log"]["retention_days"])
    snapshots.prune(settings["undo"])


def survey(run: Run) -> None:
    """Note what the person has unsaved, before the agent can mix its own work into it."""
    found = run.facts.repository(run.event.cwd)
    if not found or (run.event.kind == "turn_start" and not run.event.human):
        return
    try:
        unsaved = GitRepository(found.root, _SURVEY_SECONDS).status(found.root)
    except FactsUnavailable:
        # Without the list, only the files that the agent creates count as its own.
        Ownership(run.session).survey("", (), run.now)
    else:
        Ownership(run.session).survey(found.root, unsaved, run.now)
