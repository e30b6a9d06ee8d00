"""From the bytes of a file's two versions to a `change` effect."""

from __future__ import annotations

from guard.core import limits
from guard.core.changes import change, unread_change
from guard.core.holes import neutralize
from guard.host import files, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Effect


def as_effect(path: str, status: str, old: bytes | None, new: bytes | None) -> Effect:
    """None is a version that cannot be had."""
    path, before, after = paths.portable(path), _text(old), _text(new)
    if before is None or after is None:
        return unread_change(path, status)
    return change(
        path, None if status == "created" else before, None if status == "deleted" else after
    )


def _text(content: bytes | None) -> str | None:
    if content is None or len(content) > limits.SIZE:
        return None
    text = files.decode(content)
    return None if "\0" in text else neutralize(text)
