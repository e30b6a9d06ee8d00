"""Ruby source, as far as it is made of calls, variables and strings."""

from __future__ import annotations

from guard.analysis.languages.code import entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command


def read(command: Command, text: str) -> None:
    entry.read(command, _with_braces(text), "ruby")


def _with_braces(text: str) -> str:
    """Each `def` as a function in braces. Its `end` is the next one that is indented as it is."""
    lines, indent = text.split("\n"), None
    for number, line in enumerate(lines):
        code = line.strip()
        if indent is None and code.startswith("def ") and not code.endswith("end"):
            indent = line[: line.index("def")]
            lines[number] = f"function {code[4:].removeprefix('self.').partition('#')[0]} {{"
        elif indent is not None and line.rstrip() == f"{indent}end":
            lines[number], indent = "}", None
    return "\n".join(lines)
