"""The format of `shapes` in a rule file, and the form in which the scanner reads them."""

from __future__ import annotations

import re
from typing import Any

from guard.core.conditions import as_list
from guard.secrets.scanner import LONG_WORD, WORD_CHARACTERS

DEFAULT_CHARACTERS = "A-Za-z0-9"
_NO_LIMIT = 1 << 20


def compile_shapes(shapes: dict[str, Any]) -> dict[str, Any]:
    return {name: _compile(shape) for name, shape in shapes.items()}


def _compile(shape: dict[str, Any]) -> dict[str, Any]:
    prefixes = as_list(shape["prefix"])
    characters = re.sub("(.)-(.)", _spell_out, shape.get("characters", DEFAULT_CHARACTERS))
    shortest = int(shape["length"])
    is_long = min(map(len, prefixes)) + shortest >= LONG_WORD
    return {
        "prefixes": prefixes,
        "characters": characters,
        "shortest": shortest,
        "longest": int(shape.get("max_length") or _NO_LIMIT),
        "holds": shape.get("holds", ""),
        "keep_prefix": bool(shape.get("keep_prefix")),
        "sure": not shape.get("mask_only"),
        "services": as_list(shape.get("service")),
        "is_long_word": is_long and set(characters).union(*prefixes) <= set(WORD_CHARACTERS),
    }


def _spell_out(span: re.Match[str]) -> str:
    return "".join(map(chr, range(ord(span[1]), ord(span[2]) + 1)))
