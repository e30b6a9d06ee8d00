"""Notices that an agent had no way to show. Each waits for a reply that can carry it.

Under an agent that has no such reply at all, the person meets them in `guard status`.
"""

from __future__ import annotations

import os
import sys

from guard.core.errors import GuardError
from guard.host import files, jsontext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.host.context import Context

_SECONDS_KEPT = 24 * 3600
_MOST = 20


def _path(context: Context, agent: str) -> str:
    return os.path.join(context.state_dir, "notices", f"{agent}.json")


def _read(context: Context, agent: str) -> dict[str, float]:
    try:
        times = jsontext.loads(files.read_text(_path(context, agent)))
        return {text: time for text, time in times.items() if context.now - time < _SECONDS_KEPT}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def waiting(context: Context, agent: str) -> list[str]:
    return list(_read(context, agent))


def keep(context: Context, agent: str, notices: list[str]) -> None:
    print(*notices, sep="\n", file=sys.stderr)  # many agents show or log it
    path = _path(context, agent)
    try:
        with files.Lock(f"{path}.lock", timeout=0.5):
            times = _read(context, agent) | dict.fromkeys(notices, context.now)
            text = jsontext.dumps(dict(list(times.items())[-_MOST:]))
            files.write_atomic(path, text.encode(), durable=False)
    except (OSError, GuardError):
        pass  # the notice may be that the state cannot be written


def take(context: Context, agent: str) -> list[str]:
    path, notices = _path(context, agent), []
    if os.path.exists(path):
        try:
            with files.Lock(f"{path}.lock", timeout=0.5):
                notices = waiting(context, agent)
                os.unlink(path)
        except (OSError, GuardError):
            pass
    return notices
