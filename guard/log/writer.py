"""Appending to the compliance log."""

from __future__ import annotations

import json
import os
import stat
import time

from guard.core.errors import GuardError
from guard.host import clock, files
from guard.log import layout, origin
from guard.secrets.mask import mask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from guard.host.context import Context

ROTATE_AT = 16 << 20
_LOCK_WAIT = 0.2
_RECORD_LIMIT = 64 << 10
# The characters of a string and the items of a list or mapping that are kept, tried in turn.
_ALLOWANCES = ((8000, 100), (1000, 30), (200, 12))
_DEPTH_LIMIT = 12
# Fields by which records are found and joined.
_LABELS = frozenset(
    (
        *("agent", "session", "cwd", "project", "revision", "tool", "kind", "verdict"),
        *("rule", "rules", "action", "control", "decision", "approval", "snapshot"),
        *("user", "host", "remote"),
    )
)


def append(context: Context, kind: str, **fields: object) -> str:
    """Mask and append one record, and return its id."""
    identifier = os.urandom(6).hex()
    bulk = {key: fields.pop(key) for key in layout.BULK if key in fields}
    whose = origin.fields(context, fields.get("project") or fields.get("cwd"))
    body = _encode({"kind": kind, **whose, **fields, **bulk})
    try:
        with files.Lock(layout.lock(context), _LOCK_WAIT):
            if _write(context, identifier, body) >= ROTATE_AT:
                layout.rotate(context)
    except GuardError:
        # One appending write lands whole even without the lock. Only rotation has to wait.
        _write(context, identifier, body)
    return identifier


def masked(record: dict[str, object]) -> dict[str, object]:
    most_items = _ALLOWANCES[0][1]
    return mask({key: _shorten(item, 0, most_items) for key, item in record.items()}, _LABELS)


def _encode(record: dict[str, object]) -> str:
    # Strings are cut only after masking: half of a secret would no longer be recognized.
    record = masked(record)
    for characters, items in _ALLOWANCES:
        short = {key: _shorten(item, characters, items) for key, item in record.items()}
        text = json.dumps(short, separators=(",", ":"))
        if len(text) <= _RECORD_LIMIT:
            break
    return text


def _shorten(value: Any, characters: int, items: int, depth: int = 0) -> Any:
    """`value` as plain JSON within the allowance. With 0 `characters`, strings stay whole."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float) and value - value == 0:  # JSON has no NaN or infinity
        return value
    if isinstance(value, dict | list | tuple | set | frozenset) and depth > _DEPTH_LIMIT:
        return "[left out]"
    if isinstance(value, dict):
        pairs = list(value.items())[:items]
        return {
            _shorten(str(key), characters, items): _shorten(item, characters, items, depth + 1)
            for key, item in pairs
        }
    if isinstance(value, list | tuple | set | frozenset):
        return [_shorten(item, characters, items, depth + 1) for item in list(value)[:items]]
    text, half = str(value), characters // 2
    if not characters or len(text) <= characters:
        return text
    return f"{text[:half]}[{len(text) - 2 * half} characters left out]{text[-half:]}"


def _write(context: Context, identifier: str, body: str) -> int:
    """Returns the size that the file had."""
    path = layout.current(context)
    descriptor = files.open_descriptor(path, os.O_RDWR | os.O_APPEND | os.O_CREAT)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise OSError(0, "not a regular file", path)
        size = status.st_size
        os.lseek(descriptor, max(size - 1, 0), os.SEEK_SET)
        torn = size and os.read(descriptor, 1) != b"\n"
        head = f'{{"v":{layout.FORMAT},"id":"{identifier}","time":"{clock.stamp(time.time())}",'
        line = b"\n" * torn + f"{head}{body[1:]}\n".encode()
        if os.write(descriptor, line) < len(line):
            raise OSError(0, "the disk is full, so a record was cut short", path)
    except OSError as error:
        error.filename = path
        raise
    finally:
        os.close(descriptor)
    return size
