"""Tells the processes that the agent started from all others."""

from __future__ import annotations

import os

from guard.host import process_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from guard.core.facts import Process
    from guard.host.context import Context
    from guard.host.process_table import Entry
    from guard.state.sessions import Session

_TICK = 0.02  # a process's start is rounded down to a tick of the clock
_LATE = 1.0  # what a call puts in the background may begin just after the call has ended


def running(context: Context, session: Session | None) -> list[Process]:
    """Those that a signal from the agent would reach, without the hook and the shell around it."""
    table = process_table.read(context)
    above = list(_lineage(table, os.getpid()))
    hook = {os.getpid(), *(entry.pid for entry in above[:2] if "guard-hook" in entry.line)}
    starters = {0, 1, *(entry.pid for entry in above)}

    def is_own(entry: Entry) -> bool:
        """It, or a parent, began during a call, below the agent or as an orphan."""
        during_call = False
        for each in _lineage(table, entry.pid) if session else ():
            if each.pid in starters:
                break
            if session and _was_in_a_call(session, each.started):
                during_call = True
            elif during_call:
                return False  # an older process started it, such as the person's own shell
        return during_call

    reachable = (e for e in table.values() if e.pid not in hook and process_table.may_signal(e))
    return [(entry.name, entry.line, is_own(entry)) for entry in reachable]


def _was_in_a_call(session: Session, when: float) -> bool:
    query = "SELECT 1 FROM calls WHERE session = ? AND started <= ? AND ended >= ? LIMIT 1"
    return bool(session.store.execute(query, session.id, when + _TICK, when - _LATE))


def _lineage(table: dict[int, Entry], pid: int) -> Iterator[Entry]:
    """A process and its parents."""
    for _ in table:
        if pid not in table:
            return
        yield table[pid]
        pid = table[pid].parent
