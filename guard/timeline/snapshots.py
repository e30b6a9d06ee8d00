"""The store of snapshots: one folder each, with a manifest and a copy of every file."""

from __future__ import annotations

import json
import os
import stat
import time

from guard.core.errors import GuardError
from guard.host import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from guard.core.model import Json
    from guard.core.types import UndoSettings
    from guard.host.context import Context

FORMAT = 1
MEGABYTE = 1 << 20
_MANIFEST = "manifest.json"
_MOST_SNAPSHOTS = 1000
_COPY_SECONDS = 3.0
_ABANDONED_SECONDS = 3600


def folder(context: Context, identifier: str = "") -> str:
    return os.path.join(context.state_dir, "snapshots", identifier)


def check_size(size: int, limit: float) -> None:
    if size > limit:
        raise GuardError(f"it is over the {limit / MEGABYTE:g} MB of `undo.snapshot_mb`")


class Draft:
    """A snapshot being written. It gets its name only when whole, so a crash leaves no half."""

    def __init__(
        self, context: Context, limit_bytes: float, seconds: float = _COPY_SECONDS
    ) -> None:
        self.context = context
        self._limit = limit_bytes
        self._deadline = time.monotonic() + seconds
        self._entries: list[Json] = []
        self._packs: list[Json] = []
        self._size = 0
        files.make_private_dir(context.state_dir)
        files.make_private_dir(folder(context))
        self.path = folder(context, f".draft-{os.urandom(4).hex()}")
        os.mkdir(self.path, 0o700)

    def __enter__(self) -> Draft:
        return self

    def __exit__(self, *_: object) -> None:
        _remove(self.context, self.path)

    def _grow(self, size: int) -> None:
        self._size += size
        check_size(self._size, self._limit)
        if time.monotonic() > self._deadline:
            raise GuardError("copying it takes too long")

    def add_paths(self, wanted: Iterable[str]) -> None:
        found = [(path, os.lstat(path)) for path in sorted(set(wanted)) if os.path.lexists(path)]
        self._grow(sum(status.st_size for _, status in found if stat.S_ISREG(status.st_mode)))
        for path, status in found:
            entry: Json = {"path": path, "mode": stat.S_IMODE(status.st_mode)}
            if stat.S_ISLNK(status.st_mode):
                entry["link"] = os.readlink(path)
            elif stat.S_ISREG(status.st_mode):
                entry |= {"data": str(len(self._entries)), "modified": status.st_mtime_ns}
                entry["size"], entry["crc32"] = copy_file(path, f"{self.path}/{entry['data']}")
                self._grow(0)
            elif not stat.S_ISDIR(status.st_mode):
                continue
            self._entries.append(entry)

    def add_pack(self, repository: str, pack: bytes, commands: list[str]) -> None:
        """Git objects, and the commands that give them their names again."""
        self._grow(len(pack))
        name = f"{len(self._packs)}.pack"
        files.write_atomic(os.path.join(self.path, name), pack, durable=False)
        self._packs.append({"repository": repository, "data": name, "commands": commands})

    def publish(self, **about: str) -> str:
        """The snapshot's id: that of the newest one, if it already holds the very same."""
        content = {"entries": self._entries, "packs": self._packs}
        newest = next(iter(identifiers(self.context)), "")
        if newest and content.items() <= _manifest_or_empty(self.context, newest).items():
            return newest
        now = time.time()
        identifier = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime(now))}-{int(now % 1 * 1e6):06d}"
        manifest = {"version": FORMAT, "id": identifier, "time": now, "size": self._size}
        data = json.dumps(manifest | about | content).encode()
        files.write_atomic(os.path.join(self.path, _MANIFEST), data, durable=False)
        os.rename(self.path, folder(self.context, identifier))
        return identifier


def copy_file(source: str, destination: str) -> tuple[int, int]:
    """Copy to a new private file, and return the size and checksum of what was copied."""
    import zlib

    size = checksum = 0
    with (
        open(os.open(source, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW), "rb") as reader,
        open(os.open(destination, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as writer,
    ):
        while chunk := reader.read(MEGABYTE):
            size, checksum = size + writer.write(chunk), zlib.crc32(chunk, checksum)
    return size, checksum


def _names(context: Context) -> list[str]:
    try:
        return sorted(os.listdir(folder(context)), reverse=True)
    except (FileNotFoundError, NotADirectoryError):
        return []


def identifiers(context: Context) -> list[str]:
    """Newest first."""
    return [name for name in _names(context) if not name.startswith(".")]


def manifest(context: Context, identifier: str) -> Json:
    try:
        found: Json = json.loads(
            files.read_bytes(os.path.join(folder(context, identifier), _MANIFEST))
        )
        is_newer = found["version"] > FORMAT
    except (OSError, ValueError, KeyError, TypeError):
        raise GuardError(
            f"the snapshot {identifier} is damaged: see {folder(context, identifier)}"
        ) from None
    if is_newer:
        raise GuardError(f"the snapshot {identifier} was taken by a newer guard. Upgrade guard.")
    return found


def _manifest_or_empty(context: Context, identifier: str) -> Json:
    try:
        return manifest(context, identifier)
    except GuardError:
        return {}


def prune(context: Context, settings: UndoSettings) -> None:
    """Remove the oldest snapshots until the rest fit the caps on age and size."""
    now, room = time.time(), settings["total_mb"] * MEGABYTE
    oldest = time.strftime("%Y%m%d-%H%M%S", time.gmtime(now - settings["days"] * 86400))
    for index, identifier in enumerate(identifiers(context)):
        room -= _manifest_or_empty(context, identifier).get("size", 0)
        if identifier < oldest or index >= _MOST_SNAPSHOTS or (index and room < 0):
            _remove(context, folder(context, identifier))
    for path in (folder(context, name) for name in _names(context) if name.startswith(".")):
        try:
            if now - os.stat(path).st_mtime > _ABANDONED_SECONDS:
                _remove(context, path)
        except FileNotFoundError:
            pass  # another hook has just published it


def _remove(context: Context, path: str) -> None:
    """Renamed first, so that a snapshot is either whole or gone."""
    doomed = folder(context, f".removed-{os.urandom(4).hex()}")
    try:
        os.rename(path, doomed)
        for name in os.listdir(doomed):
            os.unlink(os.path.join(doomed, name))
        os.rmdir(doomed)
    except FileNotFoundError:
        pass
