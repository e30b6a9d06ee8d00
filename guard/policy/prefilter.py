"""Finds text that an effect must hold for a rule to match, so most rules are never unpacked."""

from __future__ import annotations

import re
from typing import Any

from guard.core.conditions import as_list

_FIELDS = ("program", "tool", "name", "path", "text", "content", "args")
# The parts of a regular expression: an escape, a class, a counted repeat, or one character.
_PIECES = re.compile(
    r"\\[xpP]\{[^}]*\}|\\x..|\\[pP].|\\\d+|\\.|\[\^?\]?(?:\\.|\[:\w+:\]|[^\]])*\]|\{[\d,]*\}|.",
    re.S,
)


def required_texts(conditions: list[dict[str, Any]]) -> tuple[str, tuple[str, ...]]:
    """A field, and lower-case texts of which it must hold one. Empty if there are none."""
    for field in _FIELDS:
        found = [_of_test(condition.get(field), field) for condition in conditions]
        if all(texts and all(texts) for texts in found):
            return field, tuple({text.lower() for texts in found for text in texts})
    return "", ()


def _of_test(test: Any, field: str) -> list[str]:
    if isinstance(test, dict):
        return [_of_regex(test["regex"])] if "regex" in test else []
    patterns = [str(item) for item in as_list(test) if not str(item).startswith("!")]
    if test is True or any(pattern.startswith("$") for pattern in patterns):
        return []
    separators = r"[*?/~]|\[.*\]|\{\w+\}|^\.+(?=/|$)" if field == "path" else r"\*"
    return [max(re.split(separators, pattern), key=len) for pattern in patterns]


def _of_regex(pattern: str) -> str:
    """The longest run of plain characters that every match has."""
    runs, depth = [""], 0
    for piece in _PIECES.findall(pattern):
        depth += (piece == "(") - (piece == ")")
        if piece == "\\Q" or (piece == "|" and not depth):
            return ""
        if piece in "?*" or piece.startswith("{"):
            runs[-1] = runs[-1][:-1]
        plain = piece.isascii() and len(piece) == 1 and (piece.isalnum() or piece in " -_/=:@")
        if plain and not depth:
            runs[-1] += piece
        else:
            runs.append("")
    return max(runs, key=len)
