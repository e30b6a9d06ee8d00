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
# What dry runs have built, so that a program that makes many does not build it for each.
_unwritten: dict[str, bytes] = {}


def fingerprint(sources: Iterable[str]) -> list[Any]:
    """A value that changes whenever one of the files does, or guard itself."""
    marks: list[Any] = [_FORMAT, __version__, sys.hexversion]
    for source in sources:
        try:
            status = os.stat(source)
        except OSError:
            marks += [source] if os.path.islink(source) else []
        else:
            marks.append((source, status.st_size, status.st_ino, files.changed_ns(status)))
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


def save(path: str, value: Any, mode: int = 0o600) -> None:
    data = marshal.dumps(value)
    files.write_atomic(path, zlib.crc32(data).to_bytes(4) + data, mode, durable=False)


def cached(
    context: Context, path: str, sources: Iterable[str], build: Callable[[], T], *, write: bool
) -> T:
    """`build()`, made again only when a source has changed. An unwritable cache costs only time."""
    marks = fingerprint(sources)
    entry: Any = load(path)
    if not write and path in _unwritten and (entry is None or entry[0] != marks):
        entry = marshal.loads(_unwritten[path])
    if entry is None or entry[0] != marks:
        shipped = load(os.path.join(shipped_dir(context), os.path.basename(path)))
        entry = (marks, shipped[1] if shipped and shipped[0] == _content(marks) else build())
        try:
            if write:
                save(path, entry)
            else:
                _unwritten[path] = marshal.dumps(list(entry))
        except OSError:
            pass
    value: T = entry[1]
    return value


def shipped_dir(context: Context) -> str:
    """Entries that come with an image, for homes in which nothing can be kept."""
    return os.path.join(context.system_dir, "compiled")


def ship(context: Context) -> None:
    """Copy the cache there. Inodes and times change with each image, so it goes by content."""
    for name in os.listdir(context.cache_dir):
        marks, value = load(os.path.join(context.cache_dir, name))
        save(os.path.join(shipped_dir(context), name), (_content(marks), value), 0o644)


def _content(marks: list[Any]) -> str:
    import hashlib

    digest = hashlib.sha256()
    for mark in marks:
        path, data = mark[0] if isinstance(mark, tuple) else "", b""
        try:
            data = (
                repr(sorted(os.listdir(path))).encode()
                if os.path.isdir(path)
                else files.read_bytes(path, 8 << 20)
            )
        except OSError:
            pass
        digest.update(repr((path or mark, len(data))).encode() + data)
    return digest.hexdigest()
