"""YAML. PyYAML says where each value is, and the text is spliced there."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator
from typing import Any

import yaml

from guard.install.formats import spans
from guard.install.formats.spans import Key, Member, Node


class YamlText:
    blank = ""

    def load(self, text: str) -> Any:
        try:
            data = yaml.safe_load(text)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise ValueError(f"line {line}: {error.problem}") from None
        except yaml.YAMLError:
            raise ValueError("it holds control characters") from None
        return {} if data is None else data

    def put(self, text: str, key: Key, value: Any) -> Iterator[str]:
        root, step = _tree(text), key[-1]
        parent = root.find(key[:-1])
        if parent.bracketed:
            yield spans.put(text, parent, step, value, None)
        elif member := parent.member(step):
            yield _replace(text, member, value)
        else:
            end = _line_end(text, parent.end)
            head = text[:end] if not end or text[end - 1] == "\n" else text[:end] + "\n"
            new = [value] if isinstance(step, int) else {step: value}
            lines = yaml.safe_dump(new, sort_keys=False, allow_unicode=True)
            column = parent.start - spans.line_start(text, parent.start)
            yield head + textwrap.indent(lines, " " * column) + text[end:]

    def delete(self, text: str, key: Key) -> Iterator[str]:
        root = _tree(text)
        parent = root.find(key[:-1])
        member = parent.member(key[-1])
        if parent.bracketed or member is None:
            yield spans.delete(text, parent, key[-1])
            return
        start = spans.line_start(text, member.start)
        without = text[:start] + text[_line_end(text, member.value.end) :]
        yield without
        if key[:-1]:  # a block with nothing left in it reads as null
            yield from self.put(without, key[:-1], [] if isinstance(key[-1], int) else {})


def _line_end(text: str, position: int) -> int:
    return text.find("\n", max(position - 1, 0)) + 1 or len(text)


def _replace(text: str, member: Member, value: Any) -> str:
    start = (
        member.value.start if isinstance(member.step, int) else text.index(":", member.start) + 1
    )
    space = "" if isinstance(member.step, int) else " "
    return text[:start] + space + json.dumps(value, ensure_ascii=False) + text[member.value.end :]


def _tree(text: str) -> Node:
    root = yaml.compose(text, yaml.SafeLoader)
    if isinstance(root, yaml.MappingNode):
        return _node(root)
    return Node(0, len(text), bracketed=False)


def _node(source: yaml.Node) -> Node:
    node = Node(source.start_mark.index, source.end_mark.index)
    if isinstance(source, yaml.MappingNode):
        node.members = [Member(k.value, k.start_mark.index, _node(v)) for k, v in source.value]
    elif isinstance(source, yaml.SequenceNode):
        node.members = [Member(i, v.start_mark.index, _node(v)) for i, v in enumerate(source.value)]
    if node.members and not getattr(source, "flow_style", False):
        # A block's own end lies past the comments that introduce whatever follows it.
        node.bracketed, node.end = False, max(member.value.end for member in node.members)
    return node
