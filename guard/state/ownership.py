"""Tells the agent's own work from the person's, without looking at the tree on every call.

A file is the agent's if it last changed while one of the agent's calls was running, and held
nothing of the person's before. What the person had unsaved is noted when a turn starts, and
again for each file that a call is about to write or move.
"""

from __future__ import annotations

import json
import os

from guard.wildcards import is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from guard.state.sessions import Session

SCHEMA = """
CREATE TABLE persons_work (session INTEGER, path TEXT, PRIMARY KEY (session, path)) WITHOUT ROWID
"""
_SURVEY = "ownership.survey"


class Ownership:
    def __init__(self, session: Session) -> None:
        session.store.declare(SCHEMA)
        self._session = session
        # The repository whose unsaved files were last listed, and when.
        self._root, self._surveyed = session.get(_SURVEY, ("", 0))

    def owns(self, path: str) -> bool:
        try:
            status = os.lstat(path)
        except OSError:
            return False
        if not self._changed_by_agent(path, status.st_ctime) or self._is_noted([path]):
            return False
        if self._survey_covers(path):
            return True
        from guard.host.birth import born

        created = born(path, status)
        return created is not None and self._changed_by_agent(path, created)

    def has_read(self, path: str) -> bool:
        """Whether a call has read the file since anyone but the agent last changed it."""
        try:
            changed = os.lstat(path).st_ctime
        except OSError:
            return False
        since = self._session.started if self._changed_by_agent(path, changed) else changed
        return any(path in memo.get("read", ()) for memo in self._memos(since, float("inf")))

    def is_persons(self, path: str) -> bool:
        """Whether the path held unsaved work of the person's at some time in this session."""
        return self._is_noted([path]) or not self._survey_covers(path)

    def was_running(self, second: float) -> bool:
        """Whether a program of the agent's was running in that whole-numbered second."""
        return second > self._session.started and any(
            memo.get("ran_programs") for memo in self._memos(second, second + 1)
        )

    def survey(self, root: str, unsaved: Iterable[str], now: float) -> None:
        """Note all that is unsaved in a repository and is not the agent's. Folders end in `/`."""
        with self._session.store:
            self._note([path for path in unsaved if path.endswith("/") or not self.owns(path)])
            self._session.set(_SURVEY, (root, now))

    def before_change(self, path: str, becomes: str = "") -> None:
        """Keep track of the person's work in a file that is about to be written or moved."""
        try:
            changed = os.lstat(path).st_ctime
        except OSError:
            return
        was_saved = changed < self._surveyed and self._survey_covers(path)
        if (was_saved and not becomes) or self.owns(path):
            return
        self._note([becomes + "/" if becomes and os.path.isdir(path) else becomes or path])

    def _survey_covers(self, path: str) -> bool:
        """Whether the survey would have listed the file by name, had it been unsaved."""
        if not self._root or not is_within(path, self._root):
            return False
        parts = path[len(self._root) :].split("/")
        folders = [self._root + "/".join(parts[:end]) for end in range(2, len(parts))]
        is_nested = ".git" in parts or any(os.path.lexists(f"{f}/.git") for f in folders)
        return not is_nested and not self._is_noted([f"{folder}/" for folder in folders])

    def _memos(self, start: float, end: float) -> list[dict[str, list[str]]]:
        rows = self._session.store.execute(
            "SELECT memo FROM calls WHERE session = ? AND started <= ? AND ended >= ?",
            *(self._session.id, end, start),
        )
        return [json.loads(memo) for (memo,) in rows]

    def _changed_by_agent(self, path: str, time: float) -> bool:
        return any(
            memo.get("ran_programs") or any(is_within(path, top) for top in memo.get("changed", ()))
            for memo in self._memos(time, time)
        )

    def _is_noted(self, paths: list[str]) -> bool:
        slots = ", ".join("?" * len(paths))
        query = f"SELECT 1 FROM persons_work WHERE session = ? AND path IN ({slots})"
        return bool(paths and self._session.store.execute(query, self._session.id, *paths))

    def _note(self, paths: list[str]) -> None:
        for path in paths:
            self._session.store.execute(
                "INSERT OR IGNORE INTO persons_work VALUES (?, ?)", self._session.id, path
            )
