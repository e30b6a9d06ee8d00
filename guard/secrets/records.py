"""Keeps what guard knows to be secret out of what it stores and prints about a call."""

from __future__ import annotations

from guard.core.conditions import as_list
from guard.secrets.mask import hide
from guard.secrets.scanner import Scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import TypeVar

    from guard.core.model import Effect
    from guard.core.scope import Scope

    T = TypeVar("T")

_LABELS = ("rule", "rules", "kind", "verdict", "action")
_DEEPEST = 50


def without_secrets(value: T, effects: Iterable[Effect], scope: Scope) -> T:
    """A JSON value without known values, shapes and the arguments that a grammar marks.

    `mask` works from the text alone, and is applied after this.
    """
    texts: list[str] = []
    value = _gathered(value, texts, 0)
    text = "\n".join(dict.fromkeys(texts))
    found = [text[f.start : f.end] for f in Scanner(scope.policy, scope.facts).find(text)]
    contents = (effect.fields.get("content") for effect in effects if effect.kind == "secret")
    marked = [secret.strip() for content in contents for secret in as_list(content)]
    return hide(value, marked + found, _LABELS)


def _gathered(value: T, texts: list[str], depth: int) -> T:
    """`value` as far down as records go. Its strings are added to `texts`."""
    result: object = value
    if isinstance(value, str):
        texts.append(value)
    elif isinstance(value, dict | list | tuple) and depth > _DEEPEST:
        result = "[left out]"
    elif isinstance(value, dict):
        result = {key: _gathered(item, texts, depth + 1) for key, item in value.items()}
    elif isinstance(value, list | tuple):
        result = [_gathered(item, texts, depth + 1) for item in value]
    return result  # type: ignore[return-value]
