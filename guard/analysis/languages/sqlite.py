"""SQL for a database that is a file. One that does not exist yet is as good as one in memory."""

from __future__ import annotations

from guard.analysis import holes
from guard.analysis.languages.sql import Script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command

_MEMORY = ":memory:"


def read(command: Command, text: str) -> None:
    name = "".join(command.argv[1:2]).removeprefix("file:").partition("?")[0] or _MEMORY
    host, path = command.place.locate(name)
    is_here = not (host or holes.has_hole(path) or ":" in name)
    database = name if not is_here else path if command.analysis.kind(path) else _MEMORY
    is_attached = "attach" in text.lower()
    Script(command, "sqlite", "" if is_attached else database).read(text)
