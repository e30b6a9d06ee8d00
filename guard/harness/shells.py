"""Where an agent's long-lived shell is, for an agent that says so only after each command."""

from __future__ import annotations

import os

from guard.core.errors import GuardError
from guard.host import files, jsontext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Event
    from guard.host.context import Context

_SESSIONS_KEPT = 100


def follow(context: Context, event: Event, reported: str) -> None:
    """Start the event's commands where the last one ended, and note where this one did."""
    commands = [action for action in event.call.actions if "shell" in action] if event.call else []
    if not commands:
        return
    path, key = os.path.join(context.state_dir, "shells.json"), f"{event.agent} {event.session}"
    folder = _read(path).get(key)
    if folder and os.path.isdir(folder):
        for action in commands:
            action.setdefault("cwd", folder)
    if reported and reported != (folder or event.cwd):
        try:
            with files.Lock(f"{path}.lock", timeout=0.5):
                others = [item for item in _read(path).items() if item[0] != key]
                folders = dict(others[-_SESSIONS_KEPT:]) | {key: reported}
                files.write_atomic(path, jsontext.dumps(folders).encode(), durable=False)
        except (OSError, GuardError):
            pass  # the stages report a state that cannot be written


def _read(path: str) -> dict[str, str]:
    try:
        return {key: str(folder) for key, folder in jsontext.loads(files.read_text(path)).items()}
    except (OSError, ValueError, AttributeError):
        return {}
