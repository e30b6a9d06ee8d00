"""The corrections that guard has heard, and what became of each."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from guard.core.errors import GuardError
from guard.policy.sources import personal_folder
from guard.state.store import Store

if TYPE_CHECKING:
    from guard.host.context import Context

SCHEMA = """
CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT, repository TEXT, at REAL, words TEXT, everywhere INTEGER,
    state TEXT, rules TEXT)
"""
_PENDING_SECONDS = 30 * 86400
# `learned` and `noted` wait for the person's review, and `settled` has had it.
State = Literal["pending", "learned", "noted", "settled"]


@dataclass
class Entry:
    id: int
    at: float
    words: str
    everywhere: bool
    state: State
    rules: list[str]


class Journal:
    """Those of one repository, whichever of its worktrees they were said in."""

    def __init__(self, context: Context, project: str, store: Store | None = None) -> None:
        self._store = store or Store(context)
        self._store.declare(SCHEMA)
        self._now = context.now
        self._repository = personal_folder(project) or project

    def add(self, words: str, *, everywhere: bool) -> Entry:
        """A pending correction. The same words are not left pending twice."""
        with self._store:
            self._store.execute(
                "DELETE FROM corrections WHERE state = 'pending'"
                " AND (at < ? OR (repository = ? AND words = ?))",
                *(self._now - _PENDING_SECONDS, self._repository, words),
            )
            self._store.execute(
                "INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?, 'pending', '')",
                *(self._repository, self._now, words, everywhere),
            )
            number = self._store.execute("SELECT last_insert_rowid()")[0][0]
        return Entry(number, self._now, words, everywhere, "pending", [])

    def entries(self) -> list[Entry]:
        rows = self._store.execute(
            "SELECT id, at, words, everywhere, state, rules FROM corrections"
            " WHERE repository = ? OR everywhere ORDER BY id",
            self._repository,
        )
        return [
            Entry(n, at, words, bool(wide), state, rules.split())
            for n, at, words, wide, state, rules in rows
        ]

    def get(self, number: int) -> Entry:
        for entry in self.entries():
            if entry.id == number:
                return entry
        raise GuardError(
            f"this repository has no correction {number}. `guard learn --review` shows them."
        )

    def update(self, entry: Entry, state: State, rules: list[str] | None = None) -> None:
        entry.state, entry.rules = state, list(dict.fromkeys([*entry.rules, *(rules or ())]))
        query = "UPDATE corrections SET state = ?, rules = ? WHERE id = ?"
        self._store.execute(query, state, " ".join(entry.rules), entry.id)
