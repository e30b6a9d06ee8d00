"""One finding of `guard notes lint`."""

from __future__ import annotations

from typing import Literal, NamedTuple

Kind = Literal["broken-link", "expired", "near-duplicate", "missing-path", "unreadable"]


class Problem(NamedTuple):
    path: str  # the note's, as people see it
    line: int
    kind: Kind
    message: str
