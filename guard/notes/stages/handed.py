"""What an agent already has in its context, and how much more the event can carry."""

from __future__ import annotations

import zlib
from typing import TYPE_CHECKING

from guard.notes.stages.gate_state import GateState

if TYPE_CHECKING:
    from collections.abc import Iterable

    from guard.notes.note import Note
    from guard.notes.ranking import Hit
    from guard.run import Run

_REMEMBERED = 500


def room(run: Run, budget: int) -> int:
    taken = sum(len(text) + 2 for text in run.outcome.context)
    return max(0, min(budget, run.event.can.context - taken))


def versions(run: Run) -> dict[str, int]:
    """The version of each note that the agent has been given, or has read."""
    found: dict[str, int] = run.session.get("handed", {}, subagent=run.event.subagent)
    return found


def key(hit: Hit) -> str:
    """A passage is known by its text, so an edit elsewhere in the note does not bring it back."""
    return f"{hit.path}#{zlib.crc32(hit.passage.text.encode(errors='replace'))}"


def record(run: Run, notes: Iterable[Note], passages: Iterable[Hit] = ()) -> None:
    with run.session.store:
        known = versions(run) | {note.path: note.version for note in notes}
        known |= dict.fromkeys(map(key, passages), 0)
        latest = dict(list(known.items())[-_REMEMBERED:])
        run.session.set("handed", latest, subagent=run.event.subagent)


def forget(run: Run) -> None:
    """The context was compacted or cleared."""
    with GateState(run) as gate:
        gate.read = []
        for mark in ("handed", "pointed", "rule_notes"):
            run.session.set(mark, {}, subagent=run.event.subagent)
