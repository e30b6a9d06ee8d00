"""The processes that are running on this machine."""

from __future__ import annotations

import os
import sys
import time

from guard.host import files, process

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from guard.host.context import Context

_SECONDS = 2.0


class Entry:
    def __init__(
        self, pid: int, parent: int, user: int, started: float, name: str, line: str
    ) -> None:
        self.pid = pid
        self.parent = parent
        self.user = user
        self.started = started  # Unix time
        self.name = name
        self.line = line  # its arguments, joined by spaces


def read(context: Context) -> dict[int, Entry]:
    """Empty where the processes cannot be listed."""
    try:
        entries = from_proc() if sys.platform == "linux" else from_ps(context)
        return {entry.pid: entry for entry in entries}
    except OSError:
        return {}


def may_signal(entry: Entry) -> bool:
    return sys.platform == "win32" or os.getuid() in (0, entry.user)


def from_proc() -> Iterator[Entry]:
    if sys.platform != "linux":
        return
    booted = time.time() - time.clock_gettime(time.CLOCK_BOOTTIME)
    ticks = os.sysconf("SC_CLK_TCK")
    for pid in filter(str.isdecimal, os.listdir("/proc")):
        try:
            status = os.fsdecode(files.read_bytes(f"/proc/{pid}/stat", 4096))
            line = os.fsdecode(files.read_bytes(f"/proc/{pid}/cmdline", 8192))
            user = os.stat(f"/proc/{pid}").st_uid
        except OSError:
            continue  # it has ended since
        name, _, rest = status.partition("(")[2].rpartition(")")
        if line and len(fields := rest.split()) > 19:  # kernel threads and zombies have no line
            started = booted + int(fields[19]) / ticks
            yield Entry(
                int(pid), int(fields[1]), user, started, name, line.replace("\0", " ").strip()
            )


def from_ps(context: Context) -> Iterator[Entry]:
    columns = [f"-o{column}=" for column in ("pid", "ppid", "uid", "etime", "args")]
    output = process.capture(["ps", "-Aww", *columns], context.env, context.time_left(_SECONDS))[1]
    now = time.time()
    for row in os.fsdecode(output).splitlines():
        if len(cells := row.split(None, 4)) == 5 and cells[0].isdecimal():
            pid, parent, user, elapsed, line = cells
            name = os.path.basename(line.partition(" -")[0].partition(" /")[0]).partition(" ")[0]
            yield Entry(int(pid), int(parent), int(user), now - _seconds(elapsed), name, line)


def _seconds(elapsed: str) -> int:
    """From `[[days-]hours:]minutes:seconds`."""
    parts = reversed(elapsed.replace("-", ":").split(":"))
    return sum(int(part) * unit for part, unit in zip(parts, (1, 60, 3600, 86400), strict=False))
