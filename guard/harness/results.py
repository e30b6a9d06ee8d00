"""The text in a tool's result, whatever shape the agent gives it."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping
    from typing import Any


def strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


def text_of(response: Any) -> str:
    """Every string in the result, each once, since agents often send one text in two fields."""
    return "\n".join(dict.fromkeys(strings(response)))


def masked(response: Any, masks: Mapping[str, str]) -> Any:
    """A copy in the same shape. Where two texts begin at one place, the longer is replaced."""
    import re

    if not (texts := sorted(filter(None, masks))):
        return response
    pattern = re.compile(_trie(texts, re.escape))
    return _map(response, lambda text: pattern.sub(lambda found: masks[found[0]], text))


def _trie(texts: list[str], escape: Callable[[str], str]) -> str:
    """A pattern whose cost does not grow with the number of texts, as a plain `a|b|c` does."""
    shared = os.path.commonprefix(texts)  # noqa: RUF071
    if len(texts) == 1:
        return escape(shared)
    branches: dict[str, list[str]] = {}
    for text in texts:
        if rest := text[len(shared) :]:
            branches.setdefault(rest[0], []).append(rest)
    choices = "|".join(_trie(branch, escape) for branch in branches.values())
    return f"{escape(shared)}(?:{choices}){'?' if texts[0] == shared else ''}"


def _map(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _map(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_map(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
