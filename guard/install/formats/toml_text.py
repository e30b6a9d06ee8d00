"""TOML. Whole tables are added and removed as lines, since tomlkit takes the comments that follow
a table to be part of it. It does the rest.
"""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from typing import Any

import tomlkit

from guard.install.formats.spans import Key


class TomlText:
    blank = ""

    def load(self, text: str) -> Any:
        return tomllib.loads(text)

    def put(self, text: str, key: Key, value: Any) -> Iterator[str]:
        if isinstance(value[0] if isinstance(value, list) and value else value, dict):
            table: Any = value
            for step in reversed(key):
                table = [table] if isinstance(step, int) else {step: table}
            gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
            yield text + gap + tomlkit.dumps(table)
        document, parent = _open(text, key)
        if key[-1] == len(parent):
            parent.append(value)
        else:
            parent[key[-1]] = value
        yield tomlkit.dumps(document)

    def delete(self, text: str, key: Key) -> Iterator[str]:
        kept: list[str] = []
        inside = False
        for line in text.splitlines(keepends=True):
            if header := _header(line):
                inside = header[: len(key)] == list(key)
                if inside and kept and not kept[-1].strip():
                    kept.pop()
            if not inside or line.strip()[:1] in ("", "#"):
                kept.append(line)
        yield "".join(kept)
        document, parent = _open(text, key)
        del parent[key[-1]]
        yield tomlkit.dumps(document)


def _open(text: str, key: Key) -> tuple[tomlkit.TOMLDocument, Any]:
    document = tomlkit.parse(text)
    parent: Any = document
    for step in key[:-1]:
        parent = parent[step]
    return document, parent


def _header(line: str) -> list[str]:
    try:
        table: Any = tomllib.loads(line) if line.lstrip().startswith("[") else {}
    except ValueError:
        return []
    steps = []
    while isinstance(table, dict) and table:
        step, table = table.popitem()
        steps.append(step)
    return steps
