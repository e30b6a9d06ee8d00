"""JSON, JSON with comments, and JSON5."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from guard.install.formats import spans
from guard.install.formats.spans import Key, Member, Node

_TRIVIA = re.compile(r"(?:\s+|//[^\n]*|/\*.*?\*/)*", re.DOTALL)
_STRING = re.compile(r"""("|')((?:\\.|(?!\1)[^\\\n])*)\1""", re.DOTALL)
_NAME = re.compile(r"[\w$]+")
_NUMBER = re.compile(r"[+-]?(0[xX][0-9a-fA-F]+|(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|Infinity)")
_ESCAPE = re.compile(r'\\(x[0-9a-fA-F]{2}|.)|"', re.DOTALL)
_DECODER = json.JSONDecoder()


class JsonText:
    blank = "{}\n"

    def load(self, text: str) -> Any:
        try:
            return json.loads(text)
        except ValueError:
            return _Reader(text).document()[1]

    def put(self, text: str, key: Key, value: Any) -> Iterator[str]:
        root = _Reader(text).document()[0]
        indented = re.search(r"^[ \t]+(?=[\w\"'])", text, re.MULTILINE)
        yield spans.put(
            text, root.find(key[:-1]), key[-1], value, indented[0] if indented else "  "
        )

    def delete(self, text: str, key: Key) -> Iterator[str]:
        root = _Reader(text).document()[0]
        yield spans.delete(text, root.find(key[:-1]), key[-1])


def check(text: str, *, comments: bool) -> None:
    """Raise ValueError unless this is strict JSON, or that with comments."""
    _Reader(text, "jsonc" if comments else "json").document()


class _Reader:
    def __init__(self, text: str, syntax: str = "json5") -> None:
        self._text = text
        self._syntax = syntax
        self._at = 0

    def document(self) -> tuple[Node, Any]:
        result = self._value()
        if self._peek():
            self._fail("there is text after the end")
        return result

    def _fail(self, problem: str) -> NoReturn:
        line = self._text.count("\n", 0, self._at) + 1
        raise ValueError(f"line {line}: {problem}")

    def _peek(self) -> str:
        trivia = _TRIVIA.match(self._text, self._at)
        if trivia and self._syntax == "json" and trivia[0].strip():
            self._at += trivia[0].index("/")
            self._fail("there is a comment")
        self._at = trivia.end() if trivia else self._at
        return self._text[self._at : self._at + 1]

    def _take(self, mark: str) -> bool:
        found = self._peek() == mark
        self._at += found
        return found

    def _value(self) -> tuple[Node, Any]:
        opening = self._peek()
        node = Node(self._at, self._at)
        value = self._container(node, opening) if opening in ("{", "[") else self._scalar()
        node.end = self._at
        return node, value

    def _container(self, node: Node, opening: str) -> Any:
        closing = "}" if opening == "{" else "]"
        values: dict[spans.Step, Any] = {}
        self._at += 1
        while not self._take(closing):
            start = self._at
            step: spans.Step = self._key() if opening == "{" else len(values)
            child, values[step] = self._value()
            node.members.append(Member(step, start, child))
            if not self._take(","):
                if self._peek() != closing:
                    self._fail(f"expected `,` or `{closing}`")
            elif self._peek() == closing and self._syntax != "json5":
                self._fail(f"there is a comma before `{closing}`")
        return values if opening == "{" else list(values.values())

    def _key(self) -> str:
        if self._syntax == "json5" and (name := _NAME.match(self._text, self._at)):
            key, self._at = name[0], name.end()
        else:
            key = self._scalar()
        if not (isinstance(key, str) and self._take(":")):
            self._fail("expected a quoted key and `:`")
        return key

    def _scalar(self) -> Any:
        if self._syntax == "json5":
            if string := _STRING.match(self._text, self._at):
                self._at = string.end()
                return json.loads(f'"{_ESCAPE.sub(_json_escape, string[2])}"', strict=False)
            if number := _NUMBER.match(self._text, self._at):
                self._at, digits = number.end(), number[0].lower()
                whole = "x" in digits or digits.lstrip("+-").isdigit()
                return int(digits, 16 if "x" in digits else 10) if whole else float(digits)
        try:
            value, self._at = _DECODER.raw_decode(self._text, self._at)
        except ValueError:
            self._fail("expected a value" if self._peek() else "the file ends too soon")
        return value


def _json_escape(match: re.Match[str]) -> str:
    escaped = match[1] or '"'
    if len(escaped) > 1:
        return f"\\u00{escaped[1:]}"
    if escaped in '"\\bfnrtu':
        return f"\\{escaped}"
    return {"\n": "", "v": "\\u000b", "0": "\\u0000"}.get(escaped, escaped)
