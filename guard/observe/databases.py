"""Databases whose loss needs no question: a file that is copied first, or an agent's own."""

from __future__ import annotations

import posixpath

from guard.core.holes import UNKNOWN, has_hole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Effect
    from guard.core.scope import Scope


def file_of(effect: Effect, scope: Scope) -> str:
    """The local SQLite file that a statement is run in, or nothing."""
    name, cwd = effect.fields.get("database") or UNKNOWN, effect.fields.get("cwd", UNKNOWN)
    if effect.fields.get("host") or not isinstance(name, str):
        return ""
    path = posixpath.normpath(posixpath.join(cwd, name))
    return scope.facts.real(path) if not has_hole(path) and scope.facts.is_sqlite(path) else ""
