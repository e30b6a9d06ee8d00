"""Searching and finding notes, across all of their folders."""

from __future__ import annotations

import math
import os
import sqlite3
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from guard.core.errors import GuardError
from guard.host import background
from guard.notes.database import Damaged
from guard.notes.index import Entry, Index
from guard.notes.note import Note
from guard.notes.passages import Passage, outline, section
from guard.notes.search import Search
from guard.notes.terms import script
from guard.notes.vault import SUFFIXES, Vault

if TYPE_CHECKING:
    from guard.host.context import Context
    from guard.notes.meaning.model import Model
    from guard.notes.ranking import Hit

Progress = Callable[[int, int], None]
Update = Literal["full", "quick", "lazy"]

# What a hook indexes itself. More than that is left to a process of its own.
_HOOK_NOTES = 300
_HOOK_BYTES = 250_000
_HOOK_SCAN_SECONDS = 1.5
_INDEXER_WAIT_SECONDS = 300
_MODEL_SECONDS = 7  # with less left the machine is struggling, and keywords are better than nothing
_FEW_PASSAGES = 30  # a command embeds so many itself, in about a second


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
        self._has_indexer = False
        self.indexes = [self._open(folder) for folder in vault.folders()]

    def _open(self, folder: str) -> Index:
        index = Index(self.vault, folder)
        try:
            self._refresh(index)
        except Damaged:
            index = Index(self.vault, folder)
            self._refresh(index)
        except (sqlite3.OperationalError, OSError):
            index.database.use_memory()
            self._refresh(index)
        return index

    def _refresh(self, index: Index) -> None:
        if self._update == "lazy" and index.count():
            return
        hurried, database = self._update != "full", index.database
        changes = index.changes(_HOOK_SCAN_SECONDS if hurried else math.inf)
        if changes is not None and _is_little(changes):
            index.update(changes, _quietly)
        elif hurried:
            if not database.on_disk:
                self.left_out = True
            elif not database.is_locked():
                self._start_indexer()
        elif database.on_disk:
            with database.lock(_INDEXER_WAIT_SECONDS):
                index.update(index.changes() or {}, self._progress)
        else:
            index.update(changes or {}, self._progress)

    def _start_indexer(self) -> None:
        vault = self.vault
        if not self._has_indexer:
            self._has_indexer = True
            folders = (vault.personal, vault.project, vault.others)
            background.start(vault.context, update_indexes, *folders, vault.model)

    @cached_property
    def model(self) -> Model | None:
        """The embedding model, if one is set. Asking for it loads nothing."""
        if not self.vault.model:
            return None
        from guard.notes.meaning.model import Model

        return Model(self.vault.context, self.vault.model, self.indexes)

    def embed_changes(self) -> None:
        """See that new passages get their vectors. A hook makes none itself."""
        if self.model and self.model.needs_indexer():
            with self.model.falling_back():
                if self._update == "full" and self.model.backlog() <= _FEW_PASSAGES:
                    self.model.update(_quietly)
                else:
                    self._start_indexer()

    def by_keywords(self, text: str) -> Search:
        return Search(text, self.vault, self.indexes)

    def add_meaning(self, search: Search) -> Search:
        """Rank by meaning too, if there is a model that works and can read the text."""
        has_time = self.vault.context.time_left() >= _MODEL_SECONDS
        if self.model and self.indexes and has_time and not search.meaning:
            if self._update == "full":
                self.embed_changes()
            found = self.model.compare(search.text)
            if found and (found.multilingual or script(search.text) == "LATIN"):
                search.meaning = found
            if self._update != "full":  # only now, so as not to compete for the processor
                self.embed_changes()
        return search

    def search(self, text: str, limit: int) -> list[Hit]:
        """The best passage of each of the best notes."""
        return self.add_meaning(self.by_keywords(text)).notes(limit)

    def count(self) -> int:
        return sum(index.count() for index in self.indexes)

    def recent(self, limit: int) -> list[Entry]:
        entries = [entry for index in self.indexes for entry in index.recent(limit)]
        return sorted(entries, key=lambda entry: -entry.modified)[:limit]

    def problems(self) -> list[str]:
        found = (problem for index in self.indexes for problem in index.problems())
        return [f"{self.vault.name(path)}: {problem}" for path, problem in found]

    def find(self, name: str) -> list[str]:
        """The paths of the notes that a path, file name, title, alias or wikilink can mean."""
        return self._locate(name)[0]

    def _locate(self, name: str) -> tuple[list[str], str]:
        """With the heading, if the name is `NOTE#HEADING`. A note's own name may have a `#`."""
        name = name.strip()
        if name.startswith("[[") and name.endswith("]]"):
            return self._called(name[2:-2].partition("|")[0].partition("#")[0].strip()), ""
        marks = [cut for cut, letter in enumerate(name) if letter == "#"]
        for cut in (len(name), *reversed(marks[:5])):
            if paths := self._called(name[:cut].strip()):
                return paths, name[cut + 1 :].strip()
        return [], ""

    def _called(self, name: str) -> list[str]:
        if path := self._at_path(name):
            return [path]
        bare = name[:-3] if name.lower().endswith(".md") else name
        for index in self.indexes:
            if entries := index.called(bare):
                return [entry.path for entry in entries]
        return []

    def _at_path(self, name: str) -> str:
        vault = self.vault
        for base in (vault.personal, vault.shared, vault.project, *vault.others):
            for suffix in ("", *SUFFIXES):
                path = os.path.join(base, vault.context.expand_user(name) + suffix)
                if path.lower().endswith(SUFFIXES) and os.path.isfile(path):
                    path = vault.place(os.path.normpath(path))
                    if path and vault.may_read(path):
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
        near = ", ".join(hit.name for hit in self.by_keywords(name).notes(3))
        raise GuardError(f"there is no note `{name}`." + (f" The nearest: {near}" if near else ""))

    def get_part(self, name: str) -> tuple[Note, Passage | None]:
        """The note and, for `NOTE#HEADING`, that section of it."""
        note, heading = self.get(name), self._locate(name)[1]
        part = section(note, heading) if heading else None
        if heading and not part:
            from difflib import get_close_matches

            known = dict.fromkeys(found.headings[-1] for found in outline(note))
            near = ", ".join(get_close_matches(heading, known, 5, 0)) or "none"
            raise GuardError(f"{note.name} has no heading `{heading}`. The nearest: {near}")
        return note, part


def _is_little(changes: dict[str, int]) -> bool:
    return len(changes) <= _HOOK_NOTES and sum(changes.values()) <= _HOOK_BYTES


def update_indexes(
    context: Context, vault: str, project: str, others: list[str], model: str
) -> None:
    """The background job. The next prompt tells the person if the model does not work."""
    library = Library(Vault(context, vault, project, further=others, model=model))
    if library.model and library.model.needs_indexer():
        with library.model.falling_back():
            library.model.update(_quietly)
