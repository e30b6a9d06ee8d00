"""A tool call, from the keywords that name what it does."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, TypedDict

from guard.core.model import ToolCall
from guard.policy.examples import as_call

_KINDS = ("command", "read", "write", "edit", "delete", "mcp")
# The further keywords, and the kinds of call that take each.
_DETAILS = {"content": ("write", "edit"), "old": ("edit",), "arguments": ("mcp",)}
_KEYWORDS = (*_KINDS, *_DETAILS)


class Call(TypedDict, total=False):
    """Exactly one of the first six."""

    command: str
    read: str | os.PathLike[str]
    write: str | os.PathLike[str]
    edit: str | os.PathLike[str]
    delete: str | os.PathLike[str]
    mcp: str
    content: str
    old: str
    arguments: Mapping[str, Any]


def tool_call(call: Mapping[str, Any]) -> ToolCall:
    """Raises `TypeError` for keywords that describe no call, so that none passes unjudged."""
    if unknown := call.keys() - set(_KEYWORDS):
        raise TypeError(f"unexpected keyword `{min(unknown)}`. There are: {', '.join(_KEYWORDS)}.")
    given = {key: _checked(key, value) for key, value in call.items()}
    kinds = [kind for kind in _KINDS if kind in given]
    if len(kinds) != 1:
        raise TypeError(f"give exactly one of {', '.join(_KINDS)}.")
    for detail in given.keys() & _DETAILS:
        if kinds[0] not in _DETAILS[detail]:
            raise TypeError(f"`{detail}` goes with {' or '.join(_DETAILS[detail])}.")
    if "edit" in given:
        given["new"] = given.pop("content", "")
    return as_call(given.get("command", given))


def _checked(key: str, value: object) -> object:
    if key == "arguments" and isinstance(value, Mapping):
        return dict(value)
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if key == "arguments" or not isinstance(text, str):
        wanted = "a mapping" if key == "arguments" else "a string"
        raise TypeError(f"`{key}` should be {wanted}, not {type(value).__name__}.")
    return text
