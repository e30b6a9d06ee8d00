"""Decides which call made each change, and whether a file holds work of the person's."""

from __future__ import annotations

from guard.core.wildcards import is_within
from guard.observe.calls import UNDO
from guard.observe.inventory import BY_JOB, HISTORY, PERSON, SAVED, Entry, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.observe.calls import Call
    from guard.timeline.journal import Timeline
    from guard.timeline.scan import Finding


class Authors:
    def __init__(self, timeline: Timeline, findings: list[Finding]) -> None:
        self._timeline = timeline
        self._calls = timeline.calls
        self._job_folders: dict[str, bool] = {}
        self._replaced = {f.old.content: (f.old.owner, f.old.flags) for f in findings if f.old}
        self.causes = {f: self._cause(f) for f in findings if f.is_news}

    def _cause(self, finding: Finding) -> Call | None:
        if not self._calls.around(finding.time, finding.time):
            return None
        old, path = finding.old, self._timeline.inventory.absolute(finding.path)
        follows_job = bool(old.flags & BY_JOB) if old else self._is_jobs_folder(finding.path)
        return self._calls.author(path, finding.time, is_new=not old, follows_job=follows_job)

    def _is_jobs_folder(self, path: str) -> bool:
        folder = split(path)[0]
        if folder not in self._job_folders:
            entry = self._timeline.inventory.entry(folder) if folder else None
            self._job_folders[folder] = bool(entry and entry.flags & BY_JOB)
        return self._job_folders[folder]

    def is_persons(self, entry: Entry | None, call: Call | None = None) -> bool:
        """Whether it holds unsaved work that is not certainly an agent's, or this call's."""
        if not entry or not entry.is_unsaved or (call and entry.owner == call.id):
            return False
        return self._calls.is_persons(entry.owner)

    def expect(self, finding: Finding) -> None:
        """Set the owner as far as it can be told before the file is read."""
        call, new = self.causes.get(finding), finding.new
        if new and call and not self.is_persons(finding.old, call):
            path = self._timeline.inventory.absolute(finding.path)
            is_brought = any(is_within(path, top) for top in call.plan.get("persons", ()))
            new.owner = PERSON if is_brought else call.id

    def settle(self, finding: Finding, *, is_changed: bool) -> None:
        """Content that was moved, stashed or restored stays whose it was."""
        call, old, new = self.causes.get(finding), finding.old, finding.new
        if not new:
            return
        if not is_changed:
            new.owner = old.owner if old else PERSON
            new.flags |= old.flags & BY_JOB if old else 0
        if not is_changed or not call:
            return
        if "job" in call.plan:
            new.flags |= BY_JOB
        if not new.is_unsaved or (new.owner == PERSON and call.agent != UNDO):
            return
        source = self._source(new)
        if call.agent == UNDO:
            new.owner = source[0] if source else PERSON
        elif source and not source[1] & (SAVED | HISTORY) and source[0] != call.id:
            new.owner = PERSON if self._calls.is_persons(source[0]) else call.id
        elif not source and self._was_moved_in(finding, call):
            new.owner = PERSON

    def _source(self, entry: Entry) -> tuple[int, int] | None:
        """The owner and the flags of the last file that lost this same content."""
        if not entry.size or not entry.content:
            return None
        query = "SELECT old_owner, old_flags FROM changes WHERE old_content = ? ORDER BY id DESC"
        found = self._replaced.get(entry.content)
        return found or next(
            iter(self._timeline.store.execute(f"{query} LIMIT 1", entry.content)), None
        )

    def _was_moved_in(self, finding: Finding, call: Call) -> bool:
        """An old date alone does not tell: an archive or `cp -p` gives one to a new file."""
        if not finding.status or finding.status.st_mtime >= call.started:
            return False
        from guard.host.birth import born

        path = self._timeline.inventory.absolute(finding.path)
        created = born(path)
        return created is None or not (created >= call.started or self._calls.author(path, created))
