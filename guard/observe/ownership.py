"""Tells the agent's own work from the person's, without looking at the tree on every call.

A file is the agent's if it last changed while one of the agent's calls was running, and held
nothing of the person's before. What the person has unsaved is noted by a survey of the
repository, and again for each file that a call is about to write or move.
"""

from __future__ import annotations

import os

from guard.core.wildcards import is_within
from guard.host import jsontext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from guard.state.sessions import Session

# A path that ends in `/` stands for all that the folder held. `saved` is set once git has the work.
SCHEMA = """
CREATE TABLE persons_work (
    session INTEGER, path TEXT, saved INTEGER, PRIMARY KEY (session, path)) WITHOUT ROWID
"""
_SURVEYS = "ownership.surveys"
_BELOW = "session = ? AND substr(path, 1, length(?2)) = ?2"


class Ownership:
    def __init__(self, session: Session) -> None:
        session.store.declare(SCHEMA)
        self._session = session
        self._store = session.store
        # When each repository's unsaved files were last listed; 0 if git did not answer.
        self.surveys: dict[str, float] = session.get(_SURVEYS, {})

    def owns(self, path: str) -> bool:
        changed = _changed(path)
        if not self._changed_by_agent(path, changed) or self._is_noted([path]):
            return False
        if self._surveyed(path):
            return True
        from guard.host.birth import born

        created = born(path)
        return created is not None and self._changed_by_agent(path, created)

    def has_read(self, path: str) -> bool:
        """Whether a call has read the file since anyone but the agent last changed it."""
        changed = _changed(path)
        since = self._session.started if self._changed_by_agent(path, changed) else changed
        return any(path in memo.get("read", ()) for memo in self._memos(since, float("inf")))

    def is_persons(self, path: str) -> bool:
        """Whether the path held unsaved work of the person's at some time in this session."""
        return self._is_noted([path], ever=True) or not (self._surveyed(path) or self.owns(path))

    def was_running(self, second: float) -> bool:
        """Whether a program of the agent's was running in that whole-numbered second."""
        return second > self._session.started and any(
            memo.get("ran_programs") for memo in self._memos(second, second + 1)
        )

    def record_survey(self, root: str, unsaved: Iterable[str] | None, now: float) -> None:
        """Note all that is unsaved in a repository and is not the agent's, if that is known."""
        with self._store:
            if unsaved is not None:
                persons = [path for path in unsaved if path.endswith("/") or not self.owns(path)]
                query = f"UPDATE persons_work SET saved = 1 WHERE {_BELOW}"
                self._store.execute(query, self._session.id, f"{root}/")
                self.note(persons)
                # The survey says nothing of the repositories inside this one.
                self.surveys = {r: t for r, t in self.surveys.items() if not is_within(r, root)}
            self.surveys[root] = 0 if unsaved is None else now
            self._session.set(_SURVEYS, self.surveys)

    def before_change(self, path: str, becomes: str = "") -> None:
        """Keep track of the person's work in a path that is about to be written or moved."""
        if not os.path.isdir(path):
            if self._is_noted([path]):
                self.note([becomes] if becomes else [])
            elif _changed(path) > self._surveyed(path) and not self.owns(path):
                self.note([becomes or path])
        elif becomes:
            query = f"SELECT 1 FROM persons_work WHERE {_BELOW} AND NOT saved"
            if self._store.execute(query, self._session.id, f"{path}/") or not self._surveyed(path):
                self.note([f"{becomes}/"])

    def note(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._store.execute(
                "REPLACE INTO persons_work VALUES (?, ?, 0)", self._session.id, path
            )

    def _surveyed(self, path: str) -> float:
        """When a survey would have listed the file by name had it been unsaved, or else 0."""
        folders: list[str] = []
        while path != "/" and not path.endswith("/.git"):
            path = os.path.dirname(path)
            if path in self.surveys or os.path.lexists(f"{path}/.git"):
                return 0 if self._is_noted(folders) else self.surveys.get(path, 0)
            folders.append(f"{path}/")
        return 0

    def _memos(self, start: float, end: float) -> list[dict[str, list[str]]]:
        rows = self._store.execute(
            "SELECT memo FROM calls WHERE session = ? AND started <= ? AND ended >= ?",
            *(self._session.id, end, start),
        )
        return [jsontext.loads(memo) for (memo,) in rows]

    def _changed_by_agent(self, path: str, time: float) -> bool:
        """The name alone is compared too, since the file's folder may have moved since."""
        name = os.path.basename(path)
        return any(
            memo.get("ran_programs")
            or any(
                is_within(path, top) or top.endswith(f"/{name}") for top in memo.get("changed", ())
            )
            for memo in self._memos(time, time)
        )

    def _is_noted(self, paths: list[str], *, ever: bool = False) -> bool:
        slots = ", ".join("?" * len(paths))
        query = f"SELECT 1 FROM persons_work WHERE session = ? AND saved <= ? AND path IN ({slots})"
        return bool(paths and self._store.execute(query, self._session.id, ever, *paths))


def _changed(path: str) -> float:
    try:
        return os.lstat(path).st_ctime
    except OSError:
        return 0
