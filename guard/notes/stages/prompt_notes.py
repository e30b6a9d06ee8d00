"""The start of a human turn: recording its task, and offering the notes that match it."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from guard.notes.library import Hit, Library
from guard.notes.packing import Parcel, pointer
from guard.notes.relevance import split_matches
from guard.notes.stages import handed
from guard.notes.stages.gate_state import GateState
from guard.notes.terms import topic_words, word_list, words
from guard.notes.vault import Vault
from guard.secrets.mask import mask

if TYPE_CHECKING:
    from guard.notes.note import Note
    from guard.run import Run

_BUDGET = 3000
_TASK_LIMIT = 4000
_SHORT_PROMPT = 8  # words


def offer(run: Run) -> None:
    prompt = _clip(mask(_clip(run.event.prompt, 5 * _TASK_LIMIT)), _TASK_LIMIT).strip()
    earlier = run.session.get("task", {}).get("text", "")
    vault = Vault.of(run.context, run.policy)
    searching = run.policy.settings["gate"] != "off" and not run.paused and vault.folders()
    # Recorded before the search, so that a failure there cannot leave the last task in force.
    run.session.set("task", {"text": prompt})
    library = Library(vault, "quick") if searching else None
    clear, weak = _matches(library, prompt)

    task = prompt
    continues = bool(earlier) and _is_follow_up(prompt, has_match=bool(clear))
    if continues:
        task = _clip(f"{earlier}\n{prompt}", _TASK_LIMIT) if topic_words(prompt) else earlier
        clear, weak = _matches(library, task)
    named = [hit.path for hit in clear + weak]
    run.session.set("task", {"text": task, "named": named})

    with GateState(run) as gate:
        if continues:
            gate.carry_over()
        gate.name(named)
    if library and run.policy.settings["gate"] == "strict":
        _announce_strict(run, gate, clear + weak)
    elif library and named:
        _hand_over(run, library, clear, weak, continues)


def _matches(library: Library | None, task: str) -> tuple[list[Hit], list[Hit]]:
    hits = library.search(task, 6, advice_only=True) if library and topic_words(task) else []
    return split_matches(hits)


def _clip(text: str, limit: int) -> str:
    """A request is at the start or the end of what was pasted with it."""
    return text if len(text) <= limit else f"{text[: limit // 2]}\n…\n{text[-limit // 2 :]}"


def _is_follow_up(prompt: str, *, has_match: bool) -> bool:
    """`yes, go on` is one, and so is `ok, do that with sudo`. `ok, now deploy` may not be."""
    said, topics = words(prompt), topic_words(prompt)
    if has_match or len(said) > _SHORT_PROMPT:
        return False
    return not topics or (len(topics) <= 2 and not word_list("follow-up").isdisjoint(said))


def _announce_strict(run: Run, gate: GateState, hits: list[Hit]) -> None:
    """Saying so beforehand spares the agent a refusal."""
    if gate.awaits == "strict":
        parcel = Parcel(handed.room(run, _BUDGET))
        heading = "guard: read or search the notes before you act. These may fit the task:"
        if parcel.add_list(heading, (pointer(hit.path, hit.title) for hit in hits)):
            run.outcome.context.append(parcel.text)


def _hand_over(
    run: Run, library: Library, clear: list[Hit], weak: list[Hit], continues: bool
) -> None:
    known = handed.versions(run)
    notes: list[Note] = []
    for hit in clear:
        with suppress(OSError):
            notes.append(library.read(hit.path))
    notes = [note for note in notes if known.get(note.path) != note.version]
    parcel = Parcel(handed.room(run, _BUDGET))
    given = parcel.add_notes(
        notes,
        "guard: these notes match the task.",
        "guard: these notes match the task but are too long to include. Read them before you"
        " change anything:",
    )
    pointed = run.session.get("pointed", {})
    weak = [hit for hit in weak if hit.path not in known and hit.path not in pointed]
    lines = (pointer(hit.path, hit.title) for hit in weak)
    weak = weak[: parcel.add_list("guard: these notes may help. Read one only if it fits:", lines)]

    with GateState(run) as gate:
        handed.record(run, given)
        run.session.set("pointed", pointed | {hit.path: True for hit in weak})
        if not continues:
            gate.unread = [note.path for note in notes if note not in given]
        gate.unread = [path for path in gate.unread if path not in {note.path for note in given}]
    if parcel.text:
        run.outcome.context.append(parcel.text)
    if given:
        run.log("gate", outcome="handed", why="prompt", notes=[note.name for note in given])
