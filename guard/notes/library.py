"""Searching and finding notes, across the vault and the project's folder."""

from __future__ import annotations

import math
import os
import sqlite3
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from guard.core.errors import GuardError
from guard.host import background, files
from guard.notes.index import Entry, Index, IndexDamaged
from guard.notes.note import Note
from guard.notes.query import Query
from guard.notes.vault import SUFFIXES, Vault

if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.host.context import Context

Progress = Callable[[int, int], None]
Update = Literal["full", "quick", "lazy"]

# What a hook indexes itself. More than that is left to a process of its own.
_HOOK_NOTES = 300
_HOOK_BYTES = 250_000
_HOOK_SCAN_SECONDS = 1.5
_INDEXER_WAIT_SECONDS = 300


class Hit(NamedTuple):
    path: str
    name: str
    title: str
    score: float

    def to_json(self) -> Json:
        return {"path": self.name, "title": self.title, "score": round(self.score, 3)}


def _quietly(done: int, total: int) -> None:
    pass


class Library:
    """The indexes, brought up to date.

    A `quick` update leaves long work to the background. A `lazy` one does the same, but only for
    an index that is empty: it serves the tool calls of a turn whose prompt has just been searched.
    """

    def __init__(
        self, vault: Vault, update: Update = "full", progress: Progress = _quietly
    ) -> None:
        self.vault = vault
        self.left_out = False  # whether some notes cannot be searched, now or later
        self._update = update
        self._progress = progress
        self._indexes = [self._open(folder) for folder in vault.folders()]

    def _open(self, folder: str) -> Index:
        index = Index(self.vault, folder)
        try:
            self._refresh(index)
        except IndexDamaged:
            index = Index(self.vault, folder)
            self._refresh(index)
        except (sqlite3.OperationalError, OSError):
            index.use_memory()
            self._refresh(index)
        return index

    def _refresh(self, index: Index) -> None:
        if self._update == "lazy" and index.count():
            return
        hurried = self._update != "full"
        changes = index.changes(_HOOK_SCAN_SECONDS if hurried else math.inf)
        if changes is not None and _is_little(changes):
            index.update(changes, _quietly)
        elif hurried:
            if not index.on_disk:
                self.left_out = True
            elif not _is_locked(index):
                vault = self.vault
                background.start(vault.context, update_indexes, vault.personal, vault.project)
        elif index.on_disk:
            with files.Lock(index.file + ".lock", _INDEXER_WAIT_SECONDS):
                index.update(index.changes() or {}, self._progress)
        else:
            index.update(changes or {}, self._progress)

    def query(self, text: str) -> Query:
        return Query(text, self._indexes)

    def search(self, query: Query | str, limit: int, *, advice_only: bool = False) -> list[Hit]:
        """With `advice_only`, indexes and worklogs are passed over."""
        query = self.query(query) if isinstance(query, str) else query
        hits = []
        for index in self._indexes:
            scores, found = query.scores(index), 0
            for number in sorted(scores, key=scores.__getitem__, reverse=True):
                if entry := index.entry(number, advice_only=advice_only):
                    hits.append(self._hit(entry, scores[number]))
                    found += 1
                if found >= limit:
                    break
        return sorted(hits, key=lambda hit: (-hit.score, hit.name))[:limit]

    def count(self) -> int:
        return sum(index.count() for index in self._indexes)

    def recent(self, limit: int) -> list[Hit]:
        entries = [entry for index in self._indexes for entry in index.recent(limit)]
        entries.sort(key=lambda entry: -entry.modified)
        return [self._hit(entry, 0) for entry in entries[:limit]]

    def _hit(self, entry: Entry, score: float) -> Hit:
        return Hit(entry.path, self.vault.name(entry.path), entry.title, score)

    def problems(self) -> list[str]:
        found = (problem for index in self._indexes for problem in index.problems())
        return [f"{self.vault.name(path)}: {problem}" for path, problem in found]

    def find(self, name: str) -> list[str]:
        """The paths of the notes that a path, file name, title, alias or wikilink can mean."""
        name = name.strip()
        if name.startswith("[[") and name.endswith("]]"):
            name = name[2:-2].partition("|")[0].partition("#")[0].strip()
        if path := self._at_path(name):
            return [path]
        bare = name[:-3] if name.lower().endswith(".md") else name
        for index in self._indexes:
            if entries := index.called(bare):
                return [entry.path for entry in entries]
        return []

    def _at_path(self, name: str) -> str:
        for base in (self.vault.personal, self.vault.shared, self.vault.project):
            for suffix in ("", *SUFFIXES):
                path = os.path.normpath(
                    os.path.join(base, self.vault.context.expand_user(name) + suffix)
                )
                if path.lower().endswith(SUFFIXES) and os.path.isfile(path):
                    path = self.vault.place(path)
                    if path and self.vault.may_read(path):
                        return path
        return ""

    def read(self, path: str) -> Note:
        return Note.read(path, self.vault.name(path))

    def get(self, name: str) -> Note:
        """The one note of that name. The error says which others there are."""
        paths = self.find(name)
        if len(paths) == 1:
            return self.read(paths[0])
        if paths:
            names = ", ".join(map(self.vault.name, paths[:10]))
            raise GuardError(f"`{name}` can mean several notes. Give one of these paths: {names}")
        near = ", ".join(hit.name for hit in self.search(name, 3))
        raise GuardError(f"there is no note `{name}`." + (f" The nearest: {near}" if near else ""))


def _is_little(changes: dict[str, int]) -> bool:
    return len(changes) <= _HOOK_NOTES and sum(changes.values()) <= _HOOK_BYTES


def _is_locked(index: Index) -> bool:
    try:
        with files.Lock(index.file + ".lock", 0):
            return False
    except GuardError:
        return True


def update_indexes(context: Context, vault: str, project: str) -> None:
    Library(Vault(context, vault, project))
