"""A project's timeline: its restore points, and every change to a file between them.

A point stores no tree. It marks a place in the list of changes, and a file's state at that point
is the `old` side of its first change after the mark. So a point costs one row.
"""

from __future__ import annotations

import os
import time

from guard.core.wildcards import is_within
from guard.host import jsontext
from guard.observe.inventory import Inventory, signatures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    from guard.core.model import Json
    from guard.core.policy import Policy
    from guard.host.context import Context
    from guard.timeline.copies import Copies

    Kind = Literal["turn", "call", "snapshot", "loss", "undo"]

# A change's `cause` is a call, or 0. `holds` lists the files of a snapshot or a loss.
SCHEMA = """
CREATE TABLE points (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, kind TEXT, parent INTEGER, agent TEXT,
    session TEXT, label TEXT, time REAL, mark INTEGER, details TEXT);
CREATE INDEX points_by_session ON points (kind, session);
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, cause INTEGER, time REAL, path BLOB,
    old_mode INTEGER, old_content TEXT, old_size INTEGER, old_owner INTEGER, old_flags INTEGER,
    new_mode INTEGER, new_content TEXT, new_size INTEGER, new_flags INTEGER);
CREATE INDEX changes_by_cause ON changes (cause);
CREATE INDEX changes_by_path ON changes (path);
CREATE INDEX changes_by_content ON changes (old_content);
CREATE TABLE holds (
    point INTEGER, path BLOB, mode INTEGER, content TEXT, size INTEGER, persons INTEGER,
    after INTEGER, PRIMARY KEY (point, path)) WITHOUT ROWID;
CREATE TABLE gaps (path BLOB PRIMARY KEY, reason TEXT, told INTEGER) WITHOUT ROWID
"""
Version = tuple[int, str, int]  # the mode, the content and the size
ABSENT: Version = (0, "", 0)
# The mode of a change to a repository's HEAD and index. Its path is that of the repository.
REPOSITORY = 1
_PRUNINGS = 20  # the total is checked each time that a project has stored this fraction of it


class Point:
    """`parent` is a call's turn, or the call of a snapshot or a loss."""

    def __init__(
        self,
        id: int,
        name: str,
        kind: Kind,
        parent: int,
        agent: str,
        session: str,
        label: str,
        time: float,
        mark: int,
        details: str,
    ) -> None:
        self.id = id
        self.name = name
        self.kind = kind
        self.parent = parent
        self.agent = agent
        self.session = session
        self.label = label
        self.time = time
        self.mark = mark
        self.details: Json = jsontext.loads(details)


class Change:
    def __init__(self, row: tuple[Any, ...]) -> None:
        self.id: int = row[0]
        self.cause: int = row[1]
        self.time: float = row[2]
        self.path = os.fsdecode(row[3])
        self.old: Version = row[4:7]
        self.old_owner: int = row[7]
        self.old_flags: int = row[8]
        self.new: Version = row[9:12]
        self.new_flags: int = row[12]

    @property
    def is_repository(self) -> bool:
        return REPOSITORY in (self.old[0], self.new[0])


def net(changes: list[Change]) -> dict[str, Change]:
    """Each file's changes as one, from its first state to its last, unless those are the same."""
    merged: dict[str, Change] = {}
    for change in (change for change in changes if not change.is_repository):
        if first := merged.get(change.path):
            row = (first.id, change.cause, change.time, first.path, *first.old)
            change = Change((*row, first.old_owner, first.old_flags, *change.new, change.new_flags))
        merged[change.path] = change
    return {path: c for path, c in merged.items() if c.old != c.new or is_unread(c.old)}


def is_unread(version: Version) -> bool:
    """Whether it is a file whose content was never copied, or is no longer kept."""
    return version[0] & 0o170000 in (0o100000, 0o120000) and not version[1]


class Timeline:
    def __init__(self, inventory: Inventory, policy: Policy | None = None) -> None:
        self.inventory = inventory
        self.root = inventory.root
        self.store = inventory.store
        self.calls = inventory.calls
        self.context = self.store.context
        self._policy = policy
        self._copies: Copies | None = None
        self.store.declare(SCHEMA)

    @classmethod
    def open(cls, context: Context, root: str, *, read_only: bool = False) -> Timeline:
        return cls(Inventory(context, root, read_only=read_only))

    @property
    def policy(self) -> Policy:
        if not self._policy:
            from guard.policy.loading import load_policy

            self._policy = load_policy(self.context, self.root)
        return self._policy

    @property
    def is_watched(self) -> bool:
        """A home or a system folder is no project. It gets only snapshots of foreseen losses."""
        root, home = self.root, os.path.realpath(self.context.home)
        if root == os.path.dirname(root) or is_within(home, root):
            return False
        lists = ("vital_folders", "storage_folders", "temporary")
        return not any(root in self.policy.patterns(name) for name in lists)

    @property
    def copies(self) -> Copies:
        if not self._copies:
            from guard.timeline.copies import Copies

            self._copies = Copies(self.inventory.folder)
        return self._copies

    def count_copies(self) -> None:
        """Add what this process has stored to the tally that says when to prune."""
        if self._copies and self._copies.added:
            with self.store:
                self.inventory.set_fact(
                    "stored", self.inventory.fact("stored") + self._copies.added
                )
            self._copies.added = 0

    def is_due_for_pruning(self) -> bool:
        most: int = self.policy.settings["undo"]["total_mb"] << 20
        return bool(self.inventory.fact("stored") * _PRUNINGS > most)

    def add_point(
        self,
        kind: Kind,
        parent: int,
        agent: str,
        session: str,
        label: str,
        name: str = "",
        **details: object,
    ) -> Point:
        now = time.time()
        name = (
            name or f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime(now))}-{int(now % 1 * 1e6):06d}"
        )
        with self.store:
            query = "INSERT OR IGNORE INTO facts VALUES ('root', ?), ('since', ?)"
            self.store.execute(query, os.fsencode(self.root), now)
            self.store.execute(
                "INSERT INTO points VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, coalesce("
                "(SELECT seq FROM sqlite_sequence WHERE name = 'changes'), 0), ?)",
                *(name, kind, parent, agent, session, label, now, jsontext.dumps(details)),
            )
            return self.points("id = last_insert_rowid()")[0]

    def remove(self, point: Point) -> None:
        with self.store:
            for table, column in (("points", "id"), ("calls", "id"), ("holds", "point")):
                self.store.execute(f"DELETE FROM {table} WHERE {column} = ?", point.id)

    def update(self, point: Point, **details: object) -> None:
        point.details |= details
        query = "UPDATE points SET details = ? WHERE id = ?"
        self.store.execute(query, jsontext.dumps(point.details), point.id)

    def points(self, where: str = "1", *values: object, limit: int = -1) -> list[Point]:
        """Newest first."""
        query = f"SELECT * FROM points WHERE {where} ORDER BY id DESC LIMIT {limit}"
        return [Point(*row) for row in self.store.execute(query, *values)]

    def point(self, identifier: int) -> Point | None:
        return next(iter(self.points("id = ?", identifier)), None)

    def latest_turn(self, agent: str, session: str) -> Point | None:
        where = "kind = 'turn' AND session = ? AND agent = ?"
        return next(iter(self.points(where, session, agent, limit=1)), None)

    def changes(self, where: str, *values: object) -> list[Change]:
        """Oldest first."""
        query = f"SELECT * FROM changes WHERE {where} ORDER BY id"
        return [Change(row) for row in self.store.execute(query, *values)]

    def caused_by(self, point: Point) -> list[Change]:
        if point.kind == "turn":
            return self.changes("cause IN (SELECT id FROM calls WHERE turn = ?)", point.id)
        return self.changes("cause = ?", point.id)

    def snapshots_of(self, call: Point) -> list[Point]:
        return self.points(
            "id > ?1 AND id < ?1 + 100 AND parent = ?1 AND +kind = 'snapshot'", call.id
        )

    def hold(self, point: Point, files: dict[str, tuple[Version, bool]]) -> None:
        """Each absolute path with its version, and whether that is the person's work."""
        rows = [(point.id, os.fsencode(path), *v, persons) for path, (v, persons) in files.items()]
        self.store.execute_many("REPLACE INTO holds VALUES (?, ?, ?, ?, ?, ?, NULL)", rows)

    def held(self, point: Point) -> dict[str, Version]:
        query = "SELECT path, mode, content, size FROM holds WHERE point = ?"
        return {os.fsdecode(row[0]): row[1:] for row in self.store.execute(query, point.id)}

    def note_outcome(self, point: int) -> None:
        """Note how a call left the unwatched files that are held for it, to tell later changes."""
        rows = self.store.execute("SELECT path FROM holds WHERE point = ?", point)
        is_watched, relative = self.inventory.is_watched, self.inventory.relative
        paths = [path for (path,) in rows if not is_watched(relative(os.fsdecode(path)))]
        paths = [path for path in paths if not os.path.isdir(path)]
        if paths:
            marks = [
                (mark, point, p) for p, mark in zip(paths, signatures(b"", paths), strict=True)
            ]
            with self.store:
                self.store.execute_many(
                    "UPDATE holds SET after = ? WHERE point = ? AND path = ?", marks
                )

    def gaps(self, *, only_new: bool = False) -> dict[str, str]:
        """Each path that is not covered, with the reason."""
        query = "SELECT path, reason FROM gaps WHERE told <= ? AND reason != ''"
        rows = ((os.fsdecode(p), reason) for p, reason in self.store.execute(query, not only_new))
        return {p: reason for p, reason in rows if os.path.lexists(self.inventory.absolute(p))}

    def note_gap(self, path: str, reason: str) -> None:
        self.store.execute(
            "INSERT INTO gaps VALUES (?, ?, 0)"
            " ON CONFLICT (path) DO UPDATE SET reason = excluded.reason",
            *(os.fsencode(path), reason),
        )
