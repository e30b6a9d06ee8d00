"""The field `recoverable`: a database that is copied before it is wiped, or is itself a copy."""

from __future__ import annotations

import posixpath

from guard.core.conditions import as_list
from guard.core.holes import UNKNOWN, has_hole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from guard.core.model import Effect
    from guard.core.scope import Scope

_SERVER_OPTIONS = ("-h", "--host", "-p", "--port")


def recoverable(effect: Effect, scope: Scope) -> bool:
    facts, fields = scope.facts, effect.fields
    name = str(fields.get("database") or "")
    if effect.kind == "database" or fields.get("object") == "database":
        name = " ".join(as_list(fields.get("target")))
    if not name or has_hole(name):
        return False
    before = scope.effects[: scope.effects.index(effect)] if effect in scope.effects else []
    if not name.startswith("/") or fields.get("host"):
        key = _on_server(name, effect)
        return key in copies_made(before) or facts.has_copied_database(key)
    if not facts.kind(name):
        is_moved = any(e.kind == "move" and name in e.fields.get("into", ()) for e in before)
        return not is_moved and any(e.kind == "write" and e.fields["path"] == name for e in before)
    if facts.is_own(facts.real(name)):
        return True
    size = facts.size(facts.real(name)) + facts.size(f"{facts.real(name)}-wal")
    return facts.is_sqlite(name) and size < scope.policy.settings["undo"]["snapshot_mb"] << 20


def file_of(effect: Effect, scope: Scope) -> str:
    """The local SQLite file that a statement is run in, or nothing."""
    path = str(effect.fields.get("database") or UNKNOWN)
    is_local = posixpath.isabs(path) and not has_hole(path) and not effect.fields.get("host")
    return scope.facts.real(path) if is_local and scope.facts.is_sqlite(path) else ""


def copies_made(effects: Iterable[Effect]) -> list[str]:
    """The server databases that these effects make from a template other than an empty one."""
    found = []
    for effect in effects:
        fields, text = effect.fields, effect.source.lower()
        if "template0" in text or "template1" in text:
            continue
        if effect.kind == "sql" and fields["verb"] == "create" and "template" in text:
            found += [_on_server(fields["target"], effect)] * (fields.get("object") == "database")
        elif effect.kind == "run" and fields["program"] == "createdb":
            is_copy = {"-T", "--template"}.intersection(fields["flags"])
            found += [_on_server(name, effect) for name in fields["args"][:1] if is_copy]
    return found


def _on_server(name: str, effect: Effect) -> str:
    """A database of the same name on another server is another database."""
    words = effect.source.replace("=", " ").replace("'", " ").replace('"', " ").split()
    server = [effect.fields.get("host", "")]
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if word in (*_SERVER_OPTIONS, "host", "port", "service"):
            server.append(following)
        elif "://" in word:
            server.append(word.partition("://")[2].rpartition("@")[2].partition("/")[0])
        elif word.startswith(("-h", "-p", "$")):
            server.append(word)
    prefixes = ("PGHOST", "PGPORT", "PGSERVICE")
    server += [item for item in effect.fields.get("env", ()) if item.startswith(prefixes)]
    return " ".join(filter(None, [name, *server]))
