"""The background job: it finishes a large copy, and looks at every file of a large project."""

from __future__ import annotations

import os
import time

from guard.host import jsontext
from guard.observe.inventory import PENDING, Entry, join, signature
from guard.timeline import look, prune, recording
from guard.timeline.journal import Timeline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.host.context import Context

_SECONDS = 600.0
_LAST_CALL = "SELECT id, ended FROM calls ORDER BY id DESC LIMIT 1"


def run(context: Context, root: str) -> None:
    if not os.path.isdir(root):
        return
    timeline = Timeline.open(context, root)
    try:
        with look.Lock(timeline, 1, look.JOB):
            seen = None
            while seen != (seen := timeline.store.execute(_LAST_CALL)):
                _go_round(timeline)
    except look.Busy:
        return
    if timeline.is_due_for_pruning():
        prune.after_growth(timeline)


def _go_round(timeline: Timeline) -> None:
    timeline.inventory.is_current = False
    look.at_everything(timeline, _SECONDS)
    query = "SELECT path, entries FROM folders WHERE pending"
    folders = {os.fsdecode(path): text for path, text in timeline.store.execute(query)}
    if not folders:
        return
    # The copying is done before the lock is taken, so that no hook waits for it.
    copied: dict[tuple[str, int], str] = {}
    for folder, text in folders.items():
        for name, row in jsontext.loads(text).items():
            if Entry(*row).flags & PENDING:
                copied |= _copy(timeline, join(folder, name))
    with look.Lock(timeline, _SECONDS):
        recording.record(timeline, set(folders), _SECONDS, copied, time.monotonic() + _SECONDS)


def _copy(timeline: Timeline, path: str) -> dict[tuple[str, int], str]:
    absolute = timeline.inventory.absolute(path)
    try:
        status = os.lstat(absolute)
        return {(path, signature(status)): timeline.copies.add_file(absolute, status)}
    except OSError:
        return {}  # the look that follows meets the same error, and says so
