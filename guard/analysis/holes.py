"""Text with holes: the parts of a value that cannot be known without running something.

A hole is written into the string itself, between two private-use characters, so it survives
being quoted, joined, piped and parsed again by another language. Its label is the name of an
environment variable, or the number of an `Origin` that says where the text comes from.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from guard.analysis.selection import Selection
    from guard.model import Effect

OPEN, CLOSE = "\ue000", "\ue001"


def hole(label: str) -> str:
    return f"{OPEN}{label}{CLOSE}"


UNKNOWN = hole("")


class Origin:
    """What is known about text that is itself unknown."""

    def __init__(
        self,
        *,
        effect: Effect | None = None,
        made_from: str = "",
        file: str = "",
        matching: Sequence[str] = (),
        paths: Sequence[Selection] = (),
        harmless: bool = False,
        changes: Sequence[str] = (),
    ) -> None:
        self.effect = effect  # the read or download that yields it, told where the text ends up
        self.made_from = made_from  # the text that a filter turned into this
        self.file = file  # it is exactly this file's content
        self.matching = matching  # only the lines that match these patterns are kept
        self.paths = paths  # it is a list of these paths
        self.changes = changes  # it is the diff of these paths, or their committed content
        self.template = ""  # what each of its lines looks like, if a filter spells that out
        self.harmless = harmless  # whatever it names can go: it is checked, or merged already


def has_hole(text: str) -> bool:
    return OPEN in text


def labels(text: str) -> list[str]:
    return [piece.partition(CLOSE)[0] for piece in text.split(OPEN)[1:]]


def fill(text: str, value_of: Callable[[str], str]) -> str:
    first, *rest = text.split(OPEN)
    pieces = (piece.partition(CLOSE) for piece in rest)
    return first + "".join(value_of(label) + tail for label, _, tail in pieces)


def show(text: str) -> str:
    """`text` as a person reads it, with `$NAME` or `…` for each hole."""
    return fill(text, lambda label: f"${label}" if label.isidentifier() else "…")


def neutralize(text: str) -> str:
    """Outside text, made unable to pose as a hole or to break a system call."""
    if not text.isascii():
        text = text.replace(OPEN, "\ufffd").replace(CLOSE, "\ufffd")
        try:
            text.encode("utf-8", "surrogateescape")
        except UnicodeEncodeError:
            text = text.encode("utf-8", "replace").decode()
    return text.replace("\0", "")
