"""PHP source, as far as it is made of calls, variables and strings."""

from __future__ import annotations

from guard.analysis.languages.code import entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command


def read(command: Command, text: str) -> None:
    entry.read(command, text, "php")
