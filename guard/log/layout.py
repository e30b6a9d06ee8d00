"""Where the log's files are: one that grows, and the full ones that it has left behind."""

from __future__ import annotations

import os

from guard.host import paths

FORMAT = 1
# The long fields of a decision. They end its line, so that counting need not parse them.
BULK = ("input", "findings", "effects")


def current() -> str:
    return os.path.join(paths.state_dir(), "compliance.jsonl")


def lock() -> str:
    return os.path.join(paths.state_dir(), "compliance.lock")


def archive(number: int) -> str:
    return os.path.join(paths.state_dir(), f"compliance.{number:06d}.jsonl")


def archive_numbers() -> list[int]:
    """Oldest first."""
    try:
        names = os.listdir(paths.state_dir())
    except FileNotFoundError:
        return []
    middles = (name.removeprefix("compliance.").removesuffix(".jsonl") for name in names)
    return sorted(int(middle) for middle in middles if len(middle) == 6 and middle.isdecimal())


def rotate() -> None:
    """Call this with the lock held."""
    os.rename(current(), archive(max(archive_numbers(), default=0) + 1))
