"""What `status` and `doctor` say about guard itself, apart from any agent."""

from __future__ import annotations

import os
from collections.abc import Iterator

from guard.host import paths
from guard.install.switches import Problem
from guard.log import layout
from guard.policy.compiled import load_policy
from guard.state import sessions
from guard.state.store import StateError, Store, database_path


def last_fired() -> dict[str, float]:
    """Raises `StateError` if the state cannot be read."""
    store = Store(read_only=True)
    store.declare(sessions.SCHEMA)
    return dict(store.execute("SELECT agent, max(seen) FROM sessions GROUP BY agent"))


def policy_problems() -> list[Problem]:
    policy = load_policy(paths.working_dir(), write_cache=False)
    return [
        Problem(text, "Correct it, and then run: guard policy check") for text in policy.problems
    ]


def storage_problems() -> Iterator[Problem]:
    try:
        verdict = Store(read_only=True).execute("PRAGMA quick_check")[0][0]
        if verdict != "ok":
            raise StateError(f"{paths.abbreviate(database_path())} is damaged: {verdict}")
    except StateError as error:
        yield Problem(str(error), "Move the file away. Approvals and session state start anew.")
    for name, path in (("state", database_path()), ("log", layout.current())):
        if cause := _unwritable(path):
            yield Problem(f"the {name} cannot be written: {cause}", "Correct that by hand.")


def _unwritable(path: str) -> str | None:
    if os.path.lexists(path) and not os.path.isfile(path):
        return f"{paths.abbreviate(path)} is not a file"
    folder = os.path.dirname(path)
    while not os.path.lexists(folder):
        folder = os.path.dirname(folder)
    if not os.path.isdir(folder):
        return f"{paths.abbreviate(folder)} is not a folder"
    for place in filter(os.path.exists, (path, folder)):
        if not os.access(place, os.W_OK):
            return f"{paths.abbreviate(place)} is read-only"
    disk = os.statvfs(folder)
    return "the disk is full" if disk.f_blocks and not disk.f_bavail else None
