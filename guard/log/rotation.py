"""Dropping the records that are past the retention setting."""

from __future__ import annotations

import json
import os
import time

from guard.core.errors import GuardError
from guard.host import clock, files
from guard.host.context import Context
from guard.log import layout

_DAY = 86400


def prune(context: Context, retention_days: int, keep_from: float = float("inf")) -> None:
    """Drop records older than both; 0 days keeps all. When none is due, two lines are read."""
    if not retention_days:
        return
    cutoff = max(min(time.time() - retention_days * _DAY, keep_from), _DAY)
    # A day's grace, so that a file is rewritten once a day and not at every agent session.
    overdue = clock.stamp(cutoff - _DAY)
    oldest = [layout.archive(context, number) for number in layout.archive_numbers(context)[:1]]
    oldest.append(layout.current(context))
    if not any(_starts_before(path, overdue) for path in oldest):
        return
    try:
        with files.Lock(layout.lock(context), timeout=0.2):
            if _starts_before(layout.current(context), overdue):
                layout.rotate(context)
            for number in layout.archive_numbers(context):
                if _trim(layout.archive(context, number), clock.stamp(cutoff)):
                    break
    except GuardError:
        pass  # the log is busy, and the next agent session will prune it


def _time_of(line: bytes) -> str:
    try:
        return str(json.loads(line)["time"])
    except (ValueError, TypeError, KeyError, RecursionError):
        return ""


def _starts_before(path: str, stamp: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return next(filter(None, map(_time_of, file)), stamp) < stamp


def _trim(path: str, cutoff: str) -> bool:
    """Remove what precedes the first record that is due to be kept. False if there is none."""
    with open(path, "rb") as file:
        if clock.stamp(os.fstat(file.fileno()).st_mtime) >= cutoff:
            for line in file:
                if _time_of(line) >= cutoff:
                    if file.tell() > len(line):
                        files.write_atomic(path, line + file.read())
                    return True
    os.unlink(path)
    return False
