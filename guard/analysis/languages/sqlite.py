"""SQL for a database that is a file. One that the SQL sets up is as good as one in memory."""

from __future__ import annotations

from guard.analysis.languages.sql import Script
from guard.core import holes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command

_MEMORY = ":memory:"


def _sets_up(text: str) -> bool:
    """A missing file with tables to empty is more likely a path that guard has got wrong."""
    return "create " in text.lower() or "if exists" in text.lower()


def read(command: Command, text: str) -> None:
    name = "".join(command.argv[1:2]).removeprefix("file:").partition("?")[0] or _MEMORY
    host, path = command.place.locate(name)
    is_here = not (host or holes.has_hole(path) or ":" in name)
    if is_here and not command.analysis.facts.kind(path) and _sets_up(text):
        command.analysis.written[path] = _MEMORY
    is_new = command.analysis.written.get(path) == _MEMORY
    database = _MEMORY if is_new else path if is_here else name
    is_attached = "attach" in text.lower()
    Script(command, "sqlite", "" if is_attached else database).read(text)
