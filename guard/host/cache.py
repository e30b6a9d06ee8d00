"""Compiled forms of YAML files, so that the hook imports neither yaml nor pydantic."""

from __future__ import annotations

import marshal
import os
import sys
import zlib

from guard import __version__
from guard.host import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, TypeVar

    from guard.host.context import Context

    T = TypeVar("T")

_FORMAT = 1


def fingerprint(sources: Iterable[str]) -> list[Any]:
    """A value that changes whenever one of the files does, or guard itself."""
    marks: list[Any] = [_FORMAT, __version__, sys.hexversion]
    for source in sources:
        try:
            status = os.stat(source)
        except OSError:
            marks += [source] if os.path.islink(source) else []
        else:
            changed = status.st_mtime_ns if sys.platform == "win32" else status.st_ctime_ns
            marks.append((source, status.st_size, status.st_ino, changed))
    return marks


def path_of(context: Context, name: str, key: str = "") -> str:
    suffix = f"-{zlib.crc32(os.fsencode(key)):08x}" if key else ""
    return os.path.join(context.cache_dir, f"{name}{suffix}.bin")


def load(path: str) -> Any:
    """What `save` stored, or None if it is missing or damaged."""
    try:
        data = memoryview(files.read_bytes(path))
        if zlib.crc32(data[4:]).to_bytes(4) == data[:4]:
            return marshal.loads(data[4:])
    except (OSError, ValueError, EOFError, TypeError):
        pass
    return None


def save(path: str, value: Any) -> None:
    data = marshal.dumps(value)
    files.write_atomic(path, zlib.crc32(data).to_bytes(4) + data, durable=False)


def cached(path: str, sources: Iterable[str], build: Callable[[], T], *, write: bool) -> T:
    """`build()`, made again only when a source has changed. An unwritable cache costs only time."""
    marks = fingerprint(sources)
    entry = load(path)
    if entry is None or entry[0] != marks:
        entry = (marks, build())
        try:
            if write:
                save(path, entry)
        except OSError:
            pass
    value: T = entry[1]
    return value
