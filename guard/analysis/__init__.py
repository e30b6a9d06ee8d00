"""Turns a tool call into effects. Nothing here does I/O except through `Facts`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from guard.core.model import Effect

_LOOKING = ("tool", "read", "env", "code", "download", "send", "secret", "credential", "unparsed")


def changes_something(effects: Iterable[Effect]) -> bool:
    """Whether a call does more than look. A program that guard does not know is assumed to."""
    return any(e.kind not in _LOOKING and not e.fields.get("read_only") for e in effects)
