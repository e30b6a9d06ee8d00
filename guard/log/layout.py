"""Where the log's files are: one that grows, and the full ones that it has left behind."""

from __future__ import annotations

import os

from guard.host.context import Context

FORMAT = 1
# The long fields of a decision. They end its line, so that counting need not parse them.
BULK = ("input", "findings", "effects")


def current(context: Context) -> str:
    return os.path.join(context.state_dir, "compliance.jsonl")


def lock(context: Context) -> str:
    return os.path.join(context.state_dir, "compliance.lock")


def archive(context: Context, number: int) -> str:
    return os.path.join(context.state_dir, f"compliance.{number:06d}.jsonl")


def archive_numbers(context: Context) -> list[int]:
    """Oldest first."""
    try:
        names = os.listdir(context.state_dir)
    except FileNotFoundError:
        return []
    middles = (name.removeprefix("compliance.").removesuffix(".jsonl") for name in names)
    return sorted(int(middle) for middle in middles if len(middle) == 6 and middle.isdecimal())


def rotate(context: Context) -> None:
    """Call this with the lock held."""
    os.rename(current(context), archive(context, max(archive_numbers(context), default=0) + 1))
