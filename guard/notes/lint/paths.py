"""Whether a path that a note names is gone. Most paths in notes are examples, and never were."""

from __future__ import annotations

import os
from collections.abc import Collection


class Paths:
    def __init__(self, project: str, home: str, deleted: Collection[str], kept: Collection[str]):
        """`deleted` and `kept` are what git has seen go and what it has now, from the top."""
        self._project = project
        self._home = home
        self._deleted = {path for file in deleted for path in _with_parents(file)}
        self._deleted_names = {os.path.basename(path) for path in deleted}
        self._deleted_names -= {os.path.basename(path) for path in kept}
        self._kept = {path for file in kept for path in _with_parents(file)}
        self._suffixes = {os.path.splitext(path)[1] for path in kept} - {""}

    def fault(self, named: str, note_folder: str, is_projects: bool) -> str:
        """`is_projects` says that the note is about this project, and not about any other."""
        if named.startswith(("~/", "/")):
            path = os.path.normpath(self._home + named[1:] if named[0] == "~" else named)
            return f"{named} does not exist" if self._is_gone_from_home(path) else ""
        path = named.removeprefix("./").rstrip("/")
        if any(os.path.lexists(os.path.join(base, path)) for base in (self._project, note_folder)):
            return ""
        if "/" not in named:  # a file's bare name, which another project may well have too
            was_here = is_projects and path in self._deleted_names
        else:
            was_here = path in self._deleted
        if was_here:
            return f"{named} was deleted or moved"
        return f"{named} does not exist" if is_projects and self._looks_like_ours(path) else ""

    def _looks_like_ours(self, path: str) -> bool:
        """A file of a kind that the project has, in one of its folders."""
        top, slash, _ = path.partition("/")
        is_ours = top in self._kept if self._kept else os.path.isdir(f"{self._project}/{top}")
        suffix = os.path.splitext(path)[1]
        is_elsewhere = any(kept.endswith(f"/{path}") for kept in self._kept)
        is_usual = suffix in self._suffixes if self._kept else bool(suffix)
        return bool(slash) and top != ".." and is_ours and is_usual and not is_elsewhere

    def _is_gone_from_home(self, path: str) -> bool:
        """Other absolute paths may be a server's. A hidden one may be where a tool looks."""
        for base in (self._project, self._home):
            if path.startswith(base + os.sep) and not os.path.lexists(path):
                top = path[len(base) + 1 :].split(os.sep)[0]
                return base != self._home or (top[0] != "." and os.path.isdir(f"{base}/{top}"))
        return False


def _with_parents(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]
