"""Redis commands, one to a line, as its client reads them from the input."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command


def read(command: Command, text: str) -> None:
    command.stdin = ""
    for line in dict.fromkeys(text.splitlines()):
        if words := [word.strip("'\"") for word in line.split()]:
            command.output += command.run(["redis-cli", "--", *words])
