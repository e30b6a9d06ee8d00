"""The search index of one folder of notes: a SQLite file in the cache, updated note by note."""

from __future__ import annotations

import os
import sqlite3
import time
import zlib
from array import array
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from guard import __version__
from guard.core.errors import GuardError
from guard.host import files
from guard.notes.note import Note
from guard.notes.terms import terms
from guard.notes.vault import Vault
from guard.secrets.mask import mask

FORMAT = 1
FULL_WEIGHT = 255

# A term's postings are two parallel arrays, so that a search reads one row for each term.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS notes (
    id INTEGER PRIMARY KEY, path BLOB UNIQUE, stamp TEXT, modified REAL, title TEXT,
    is_index INTEGER, names TEXT, expires TEXT, listed INTEGER, problem TEXT);
CREATE INDEX IF NOT EXISTS notes_by_path ON notes (path, stamp);
CREATE TABLE IF NOT EXISTS contents (id INTEGER PRIMARY KEY, terms TEXT);
CREATE TABLE IF NOT EXISTS terms (term TEXT PRIMARY KEY, ids BLOB, weights BLOB);
"""
_CURRENT = "listed AND (expires = '' OR expires >= date('now', 'localtime'))"
_BATCH = 1000
_HEADING_COUNT = 3  # a word of the title, a tag or an alias counts as this many in the text
_SATURATION = 1.2  # BM25's k1
_SHORT_NOTE = 50  # terms; in a longer note, each mention counts for less


class Entry(NamedTuple):
    path: str
    title: str
    modified: float


class IndexDamaged(GuardError):
    pass


def weigh(note: Note) -> dict[str, int]:
    """How much the note is about each of its terms, from 1 to `FULL_WEIGHT`."""
    body = terms(mask(note.body))
    dilution = max(1.0, len(body) / _SHORT_NOTE) ** 0.5
    counts = {term: count / dilution for term, count in Counter(body).items()}
    heading = " ".join([*note.names, *note.tags])
    context = f"{os.path.dirname(note.name).removeprefix('.guard/notes')} {note.summary}"
    for text, count in ((heading, _HEADING_COUNT), (context, 1)):
        for term in set(terms(mask(text))):
            counts[term] = counts.get(term, 0) + count
    full = FULL_WEIGHT / 2 if note.is_index else FULL_WEIGHT
    return {term: max(1, round(full * n / (n + _SATURATION))) for term, n in counts.items()}


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_ctime_ns}"


class Index:
    def __init__(self, vault: Vault, folder: str) -> None:
        self._vault = vault
        self.folder = folder
        key = zlib.crc32(os.fsencode(f"{__version__} {folder}"))
        self.file = os.path.join(vault.context.cache_dir, f"notes-{FORMAT}-{key:08x}.db")
        self.on_disk = True
        self._open()

    def _open(self) -> None:
        try:
            files.make_private_dir(os.path.dirname(self.file))
            os.close(os.open(self.file, os.O_RDWR | os.O_CREAT, 0o600))
            self._connect(self.file)
        except (OSError, sqlite3.OperationalError):
            self.use_memory()
        except sqlite3.DatabaseError:
            self._discard()
            if os.path.exists(self.file):
                self.use_memory()
            else:
                self._open()

    def _connect(self, target: str) -> None:
        self._db = sqlite3.connect(target, timeout=1, isolation_level=None)
        # With a write-ahead log, a search never waits for the indexer.
        self._db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; {_SCHEMA}")

    def use_memory(self) -> None:
        """A cache that cannot be written costs only time."""
        self.on_disk = False
        self._connect(":memory:")

    def _discard(self) -> None:
        for suffix in ("", "-wal", "-shm"):
            with suppress(OSError):
                os.unlink(self.file + suffix)

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self._db.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            self._discard()
            raise IndexDamaged("the index of notes was damaged, and starts anew") from None

    def _rows_in(self, sql: str, values: Iterable[object]) -> list[Any]:
        """`sql` ends with `IN`."""
        wanted, rows = list(values), []
        for start in range(0, len(wanted), 900):
            chunk = wanted[start : start + 900]
            rows += self._rows(f"{sql} ({','.join('?' * len(chunk))})", *chunk)
        return rows

    def changes(self, seconds: float = float("inf")) -> dict[str, int] | None:
        """The size of each file that differs from the index, or None if time ran out."""
        deadline = time.monotonic() + seconds
        rows = self._rows("SELECT path, stamp FROM notes")
        known = {path.decode(errors="surrogateescape"): stamp for path, stamp in rows}
        changed = {}
        for path, status in self._vault.walk(self.folder):
            if known.pop(path, None) != _stamp(status):
                changed[path] = status.st_size
            if time.monotonic() > deadline:
                return None
        return changed | dict.fromkeys(known, -1)

    def update(self, changes: dict[str, int], progress: Callable[[int, int], None]) -> None:
        pending = list(changes.items())
        for start in range(0, len(pending), _BATCH):
            progress(start, len(pending))
            batch = pending[start : start + _BATCH]
            self._replace({path: self._read(path) if size >= 0 else None for path, size in batch})
        progress(len(pending), len(pending))

    def _read(self, path: str) -> tuple[tuple[object, ...], dict[str, int]] | None:
        """A note's row and its weights. The stamp is taken first, so no later edit is missed."""
        try:
            status = os.stat(path)
        except OSError:
            return None
        try:
            note = Note.read(path, self._vault.name(path))
            listed, problem = not note.archived, note.problem
        except OSError as error:
            note, listed, problem = Note(path, "", ""), False, f"{error.strerror}."
        names = "\n".join(["", *note.names, ""]).casefold()
        title, names, problem = (
            mask(text).encode(errors="replace").decode() for text in (note.title, names, problem)
        )
        row = (title, note.is_index, names, note.expires, listed, problem)
        return (_stamp(status), status.st_mtime, *row), weigh(note) if listed else {}

    def _replace(self, notes: dict[str, tuple[tuple[object, ...], dict[str, int]] | None]) -> None:
        removed: dict[str, set[int]] = {}
        added: dict[str, dict[int, int]] = {}
        self._rows("BEGIN IMMEDIATE")
        with self._db:
            for path, parsed in notes.items():
                key = path.encode(errors="surrogateescape")
                find = "SELECT id, terms FROM notes JOIN contents USING (id) WHERE path = ?"
                for number, old_terms in self._rows(find, key):
                    self._rows("DELETE FROM notes WHERE id = ?", number)
                    self._rows("DELETE FROM contents WHERE id = ?", number)
                    for term in old_terms.split():
                        removed.setdefault(term, set()).add(number)
                if parsed:
                    row, weights = parsed
                    self._rows(f"INSERT INTO notes VALUES (NULL, ?{', ?' * len(row)})", key, *row)
                    number = self._rows("SELECT last_insert_rowid()")[0][0]
                    self._rows("INSERT INTO contents VALUES (?, ?)", number, " ".join(weights))
                    for term, weight in weights.items():
                        added.setdefault(term, {})[number] = weight
            self._repost(removed, added)

    def _repost(self, removed: dict[str, set[int]], added: dict[str, dict[int, int]]) -> None:
        touched = removed.keys() | added.keys()
        before = self.postings(touched)
        for term in touched:
            ids, old_weights = before.get(term) or (array("I"), b"")
            weights = bytearray(old_weights)
            for number in removed.get(term, ()):
                with suppress(ValueError):
                    position = ids.index(number)
                    del ids[position], weights[position]
            ids.extend(added.get(term, ()))
            weights.extend(added.get(term, {}).values())
            if ids:
                self._rows("REPLACE INTO terms VALUES (?, ?, ?)", term, ids.tobytes(), weights)
            else:
                self._rows("DELETE FROM terms WHERE term = ?", term)

    def count(self) -> int:
        return int(self._rows(f"SELECT count(*) FROM notes WHERE {_CURRENT}")[0][0])

    def frequencies(self, wanted: Collection[str]) -> list[tuple[str, int]]:
        """In how many notes each of the terms is, leaving out those that are in none."""
        return self._rows_in("SELECT term, length(weights) FROM terms WHERE term IN", wanted)

    def terms_starting(self, prefix: str) -> list[str]:
        sql = "SELECT term FROM terms WHERE term >= ? AND term < ? LIMIT 100"
        return [term for (term,) in self._rows(sql, prefix, prefix + "\U0010ffff")]

    def postings(self, wanted: Collection[str]) -> dict[str, tuple[array[int], bytes]]:
        rows = self._rows_in("SELECT term, ids, weights FROM terms WHERE term IN", wanted)
        return {term: (array("I", ids), weights) for term, ids, weights in rows}

    def entry(self, number: int, *, advice_only: bool) -> Entry | None:
        found = self._entries("AND id = ? AND NOT (is_index AND ?)", number, advice_only)
        return next(iter(found), None)

    def recent(self, limit: int) -> list[Entry]:
        return self._entries("AND NOT is_index ORDER BY modified DESC, path LIMIT ?", limit)

    def called(self, name: str) -> list[Entry]:
        """The notes with this file name, title or alias."""
        line = f"\n{name.casefold()}\n".encode(errors="replace").decode()
        return self._entries("AND instr(names, ?) ORDER BY length(path), path", line)

    def problems(self) -> list[tuple[str, str]]:
        rows = self._rows("SELECT path, problem FROM notes WHERE problem != '' ORDER BY path")
        return [(path.decode(errors="surrogateescape"), problem) for path, problem in rows]

    def _entries(self, clause: str, *parameters: object) -> list[Entry]:
        sql = f"SELECT path, title, modified FROM notes WHERE {_CURRENT} {clause}"
        rows = self._rows(sql, *parameters)
        return [Entry(path.decode(errors="surrogateescape"), *rest) for path, *rest in rows]
