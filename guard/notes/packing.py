"""Fitting notes into the room that an agent allows: each whole or as a pointer, never cut."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guard.secrets.mask import mask

if TYPE_CHECKING:
    from collections.abc import Iterable

    from guard.notes.note import Note

_GAP = "\n\n"


def whole(note: Note) -> str:
    text = mask(note.body.strip()).replace("</note>", "<\\/note>")
    title = "" if note.title in text or note.title == note.stem else f"# {mask(note.title)}\n"
    return f'<note path="{note.path}">\n{title}{text}\n</note>'


def pointer(path: str, title: str) -> str:
    return f"- {path}" if title in path else f"- {path} ({mask(title)})"


class Parcel:
    """Paragraphs that together stay within `room` characters."""

    def __init__(self, room: int) -> None:
        self._left = room
        self._paragraphs: list[str] = []

    def add(self, paragraph: str, *, reserve: int = 0) -> bool:
        """False if it does not fit with `reserve` characters to spare."""
        cost = len(paragraph) + len(_GAP)
        if cost + reserve > self._left:
            return False
        self._paragraphs.append(paragraph)
        self._left -= cost
        return True

    def add_list(self, heading: str, lines: Iterable[str], *, reserve: int = 0) -> int:
        """Add as many of the lines as fit, from the first on, and return how many did."""
        kept = list(lines)
        while kept and not self.add("\n".join([heading, *kept]), reserve=reserve):
            kept.pop()
        return len(kept)

    def add_notes(self, notes: list[Note], heading: str, pointers_heading: str) -> list[Note]:
        """Returns the notes that went in whole. The rest are pointed to."""
        inside: list[Note] = []
        outside: list[Note] = []
        for position, note in enumerate(notes):
            others = [pointer(n.path, n.title) for n in outside + notes[position + 1 :]]
            reserve = len("\n".join([pointers_heading, *others, _GAP])) if others else 0
            text = whole(note) if inside else f"{heading}\n{whole(note)}"
            (inside if self.add(text, reserve=reserve) else outside).append(note)
        self.add_list(pointers_heading, (pointer(note.path, note.title) for note in outside))
        return inside

    @property
    def text(self) -> str:
        return _GAP.join(self._paragraphs)
