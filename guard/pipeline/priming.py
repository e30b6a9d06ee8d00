"""What an agent is told when its context is new: at the start, after compaction, as a subagent."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import TYPE_CHECKING

from guard.host import paths
from guard.notes.library import Library
from guard.notes.packing import Parcel, pointer
from guard.notes.vault import PLAYBOOK, Vault
from guard.pipeline import handed, handoff
from guard.pipeline.gate import is_nested
from guard.state.store import StateError

if TYPE_CHECKING:
    from guard.notes.note import Note
    from guard.pipeline.run import Run

_BUDGET = 8000
_RECENT_NOTES = 8
_SAME_COMPACTION_SECONDS = 10


def prime(run: Run) -> None:
    if is_nested():
        return
    # With unusable state the notes are still handed over. Saving the mark then reports it.
    with suppress(StateError):
        if run.event.source != "resume":
            handed.forget(run)
    _deliver(run)


def compacted(run: Run) -> None:
    """Some agents tell of one compaction twice: as a new start, and then as an event of its own."""
    last = run.session.get("primed", subagent=run.event.subagent)
    is_echo = last and last["compact"] and last["turn"] == run.session.turn
    if not (is_echo and run.now - last["time"] < _SAME_COMPACTION_SECONDS):
        prime(run)


def catch_up(run: Run) -> None:
    if not is_nested() and not run.session.get("primed", subagent=run.event.subagent):
        _deliver(run)


def _deliver(run: Run) -> None:
    room = handed.room(run, _BUDGET)
    given = _compose(run, room) if room else []
    after_compaction = run.event.source == "compact"
    mark = {"time": run.now, "turn": run.session.turn, "compact": after_compaction}
    run.session.set("primed", mark if room else None, subagent=run.event.subagent)
    handed.record(run, given)


def _compose(run: Run, room: int) -> list[Note]:
    """Add the priming to the reply, and return the notes that are in it whole."""
    vault = Vault.of(run.policy)
    if problem := vault.problem():
        run.outcome.notices.append(f"guard: {problem}. Rules still apply.")
    library = Library(vault, "quick")
    if library.left_out:
        cache = paths.abbreviate(paths.cache_dir())
        run.outcome.notices.append(f"guard: notes are not searched, as {cache} cannot be written.")
    playbooks = _playbooks(library)
    lists = _from_state(run)
    parcel = Parcel(room)
    given = parcel.add_notes(
        playbooks,
        "guard: follow this playbook.",
        "guard: this playbook is too long to include. Read it before you act:",
    )
    for heading, lines in lists.items():
        parcel.add_list(heading, lines)
    skipped = {note.path for note in playbooks}
    recent = [hit for hit in library.recent(_RECENT_NOTES + 2) if hit.path not in skipped]
    parcel.add_list(
        f"guard: the notes are in {' and '.join(map(paths.abbreviate, vault.folders()))}. Use"
        " `guard notes search WORDS` and `guard notes show PATH`. The latest:",
        (pointer(hit.name, hit.title) for hit in recent[:_RECENT_NOTES]),
    )
    if parcel.text:
        run.outcome.context.append(parcel.text)
    return given


def _playbooks(library: Library) -> list[Note]:
    notes = []
    for folder in reversed(library.vault.folders()):
        with suppress(OSError):
            names = sorted(name for name in os.listdir(folder) if name.lower() == PLAYBOOK.lower())
            if names and library.vault.may_read(path := os.path.join(folder, names[0])):
                notes.append(library.read(path))
    return [note for note in notes if note.current and note.body.strip()]


def _from_state(run: Run) -> dict[str, list[str]]:
    try:
        is_new_task = run.event.kind == "turn_start"
        named = [] if is_new_task else run.session.get("task", {}).get("named", [])
        return {
            "guard: the rules most broken lately:": [
                f"- {line.removeprefix('- ')}" for line in _reminders(run)
            ],
            "guard: these notes match the task in hand:": [f"- {path}" for path in named],
            **handoff.describe(run),
        }
    except StateError as error:
        run.state_failed(error)
        return {}


def _reminders(run: Run) -> list[str]:
    """The playbook still arrives if the ladder or the log fails."""
    from guard.pipeline import ladder

    try:
        return ladder.reminders(run)
    except OSError:
        return []
