"""Where an administrator's hook and a person's both run, the administrator's answers.

It never stands back, since the other may be an older guard that knows no organisation. It marks
its agent session, and the other hook stands back while that mark is fresh.
"""

from __future__ import annotations

import os
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Event
    from guard.host.context import Context

_FRESH_SECONDS = 3600


def stands_back(context: Context, folder: str, event: Event, route: str) -> bool:
    name = f"{event.agent} {event.session}".encode(errors="replace")
    mark = os.path.join(folder, f"{zlib.crc32(name):08x}{zlib.adler32(name):08x}")
    try:
        if not route.endswith("@managed"):
            return context.now - os.stat(mark).st_mtime < _FRESH_SECONDS
        if os.path.exists(mark):
            os.utime(mark)
        elif event.session:
            _mark(context, folder, mark)
    except OSError:
        pass  # then both answer
    return False


def _mark(context: Context, folder: str, mark: str) -> None:
    from guard.host import files

    files.make_private_dir(context.state_dir)
    files.write_atomic(mark, b"", durable=False)
    for entry in list(os.scandir(folder)):
        if context.now - entry.stat().st_mtime > _FRESH_SECONDS:
            os.unlink(entry.path)
