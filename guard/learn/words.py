"""The word lists of `words.yaml`."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import Any

from guard.host import yamlfile


@functools.cache
def words() -> dict[str, Any]:
    lists: dict[str, Any] = yamlfile.load(str(Path(__file__).with_name("words.yaml"))).data
    return lists
