"""MySQL's dialect, with its own quoting, comments and client commands."""

from __future__ import annotations

from guard.analysis.languages.sql import Script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command


def read(command: Command, text: str) -> None:
    Script(command, "mysql", "".join(command.argv[1:2])).read(text)
