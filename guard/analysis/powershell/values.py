"""What expressions are worth. Text, numbers, lists and tables are Python's own.

A value that cannot be known is text with a hole, as everywhere in the analysis.
"""

from __future__ import annotations

from guard.analysis.origins import Origin
from guard.core import holes
from guard.core.limits import check_size, check_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from guard.analysis.context import Analysis
    from guard.analysis.powershell.scanner import Node
    from guard.core.conditions import Answer

    Value = Any


class Item(str):
    """A file or folder, by its absolute path."""


class Parameter(str):
    """A word such as `-Force` that was written without quotes. `-Force:$false` has a `value`."""

    value: tuple[Value, ...] = ()


class Bare(str):
    """A word that was written without quotes, whose wildcards a program gets expanded."""


class OneOf(list["Value"]):
    """The values that different branches gave to one variable."""


class Block:
    def __init__(self, node: Node) -> None:
        self.node = node


class Instance:
    """A .NET object that is known by its type, and by the text that it was made from."""

    def __init__(self, type_name: str, value: str = holes.UNKNOWN) -> None:
        self.type_name = type_name
        self.value = value


def items(value: Value) -> list[Value]:
    """What the value puts into a pipeline."""
    return list(value) if isinstance(value, list) else [] if value is None else [value]


def flat(values: Iterable[Value]) -> list[Value]:
    found: list[Value] = []
    for value in values:
        found += flat(value) if isinstance(value, list) else items(value)
        check_words(len(found))
    return found


def collapse(output: list[Value]) -> Value:
    """What a pipeline's output is worth in an expression."""
    return output if output[1:] else output[0] if output else None


def text(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, OneOf):
        return holes.UNKNOWN + "".join(map(_only_holes, value))
    if isinstance(value, list):
        joined = " ".join(map(text, flat(value)))
        check_size(len(joined))
        return joined
    if isinstance(value, dict):
        return " ".join(f"{key}={text(item)}" for key, item in value.items())
    if isinstance(value, Block):
        return value.node.source
    return value.value if isinstance(value, Instance) else "" if value is None else str(value)


def _only_holes(value: Value) -> str:
    return "".join(map(holes.hole, holes.labels(text(value))))


def lines(output: Iterable[Value]) -> str:
    return "".join(text(value).removesuffix("\n") + "\n" for value in flat(output))


def from_lines(printed: str) -> list[Value]:
    """A program's output, as PowerShell hands it on."""
    return list(printed.removesuffix("\n").split("\n")) if printed else []


def is_known(value: Value) -> bool:
    if isinstance(value, list):
        return not isinstance(value, OneOf) and all(map(is_known, value))
    return not holes.has_hole(text(value))


def truth(value: Value) -> Answer:
    if isinstance(value, list) and len(value) == 1:
        return truth(value[0])
    return bool(value) or isinstance(value, dict) if is_known(value) else None


def answer(result: Answer) -> Value:
    return holes.UNKNOWN if result is None else result


def derived(analysis: Analysis, *values: Value, matching: Sequence[str] = ()) -> str:
    """An unknown value that shows something of `values`, so that a secret is still followed."""
    sources = _only_holes(list(values))
    if sources == holes.UNKNOWN or not sources:
        return holes.UNKNOWN
    harmless = analysis.is_harmless(sources)
    return analysis.hole(Origin(made_from=sources, matching=matching, harmless=harmless))
