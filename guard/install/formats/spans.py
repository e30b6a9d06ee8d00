"""Where each value is in a text, and edits to the `{...}` and `[...]` that JSON and YAML share."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

Step = str | int
Key = Sequence[Step]

TRIVIA = re.compile(r"(?:\s+|(?://|#)[^\n]*|/\*.*?\*/)*", re.DOTALL)


@dataclass
class Node:
    start: int
    end: int
    members: list[Member] = field(default_factory=list)
    bracketed: bool = True

    def member(self, step: Step) -> Member | None:
        return next((member for member in reversed(self.members) if member.step == step), None)

    def find(self, key: Key) -> Node:
        node = self
        for step in key:
            if (member := node.member(step)) is None:
                raise LookupError(step)
            node = member.value
        return node


@dataclass
class Member:
    step: Step
    start: int
    value: Node


def line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def _indent_at(text: str, position: int) -> str:
    line = text[line_start(text, position) : position]
    return line[: len(line) - len(line.lstrip())]


def _comma_after(text: str, member: Member) -> int | None:
    trivia = TRIVIA.match(text, member.value.end)
    return trivia.end() if trivia and text.startswith(",", trivia.end()) else None


def _written(value: Any, indent: str, unit: str | None) -> str:
    return json.dumps(value, indent=unit, ensure_ascii=False).replace("\n", f"\n{indent}")


def put(text: str, parent: Node, step: Step, value: Any, unit: str | None) -> str:
    """Set or add one member. `unit` is one level of indentation, or None to stay on the line."""
    members = parent.members
    if members and "\n" not in text[parent.start : members[0].start]:
        unit = None
    if old := parent.member(step):
        new = _written(value, _indent_at(text, old.start), unit)
        return text[: old.value.start] + new + text[old.value.end :]
    outer = _indent_at(text, parent.start)
    indent = _indent_at(text, members[-1].start) if members else outer + (unit or "")
    new = f"{json.dumps(step, ensure_ascii=False)}: " if isinstance(step, str) else ""
    new += _written(value, indent, unit)
    close = parent.end - 1
    if unit is None:
        at = members[-1].value.end if members else parent.start + 1
        return text[:at] + (f", {new}" if members else new) + text[at:]
    head = text[:close].rstrip()
    if not members:
        return f"{head}\n{indent}{new}\n{outer}{text[close:]}"
    tail, last = text[len(head) :], members[-1].value.end
    if _comma_after(text, members[-1]) is not None:
        return f"{head}\n{indent}{new},{tail}"
    return f"{head[:last]},{head[last:]}\n{indent}{new}{tail}"


def delete(text: str, parent: Node, step: Step) -> str:
    member = parent.member(step)
    if member is None:
        raise LookupError(step)
    index = parent.members.index(member)
    head, tail = text[: member.start].rstrip(), text[member.value.end :]
    if (comma := _comma_after(text, member)) is not None:
        tail = text[member.value.end : comma] + text[comma + 1 :]
    elif index and (comma := _comma_after(text, parent.members[index - 1])) is not None:
        head = head[:comma] + head[comma + 1 :]
    if len(head) == parent.start + 1 and (
        tail.lstrip()[0] in "]}" or "\n" not in text[parent.start : member.start]
    ):
        return head + tail.lstrip()
    if tail.lstrip(" \t")[0] in "/#":  # a comment beside the member keeps the member's line
        return head + text[len(text[: member.start].rstrip()) : member.start] + tail.lstrip(" \t")
    return head + tail
