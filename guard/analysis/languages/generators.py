"""awk and sed programs that build commands, to run themselves or to pipe to a shell."""

from __future__ import annotations

from guard.analysis import streams
from guard.core import holes
from guard.core.conditions import as_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command
    from guard.core.model import Json


def _template(expression: str) -> str:
    """An awk expression with its strings kept, and a hole for all that lies between them."""
    pieces = expression.replace('\\"', "'").split('"')
    filled = (
        piece if index % 2 else holes.UNKNOWN if piece.strip(" ,()") else " " * ("," in piece)
        for index, piece in enumerate(pieces)
    )
    return "".join(filled).replace("%s", holes.UNKNOWN).replace("\\n", "\n")


def _argument(script: str, keyword: str) -> str:
    return script.partition(keyword)[2].partition("}")[0].rstrip("; ")


def awk(command: Command, values: Json) -> str:
    script = " ".join(as_list(values.get("script")))
    if "system(" in script:
        command.code(_template(_argument(script, "system(")), "shell")
    printed = _argument(script, "printf" if "printf" in script else "print")
    pattern, closed, _ = script.lstrip().removeprefix("/").partition("/")
    kept = {"matching": pattern} if closed and script.lstrip().startswith("/") else {}
    return _print(command, values | kept, _template(printed) if '"' in printed else "")


def sed(command: Command, values: Json) -> str:
    """Only `s/^/text /` and `s/.*/text &/` put known words at the start of each line."""
    script = " ".join(as_list(values.get("script")))
    _, old, new, *_ = [*script.split(script[1:2] or "/"), "", ""]
    templates = {"^": new + holes.UNKNOWN, ".*": new.replace("&", holes.UNKNOWN)}
    return _print(command, values, templates.get(old, "") if script.startswith("s") else "")


def _print(command: Command, values: Json, template: str) -> str:
    printed = streams.print_files(command, values)
    if origin := command.analysis.origin(printed):
        origin.template = template
    return printed
