"""Puts a snapshot back, after taking one of whatever that overwrites."""

from __future__ import annotations

import filecmp
import math
import os
import shutil
import stat
import zlib
from dataclasses import dataclass, field
from typing import Any

from guard.core.errors import GuardError
from guard.host.context import Context
from guard.observe.git import GitRepository
from guard.timeline import snapshots

Json = dict[str, Any]


@dataclass
class Restored:
    changed: list[str] = field(default_factory=list)
    unchanged: int = 0
    safety: str = ""  # the snapshot of what was overwritten
    commands: list[tuple[str, str]] = field(default_factory=list)  # a repository, a git command


def find(context: Context, wanted: str | None) -> str:
    """The newest snapshot, or the one whose id is or ends with `wanted`."""
    identifiers = snapshots.identifiers(context)
    if wanted is None and not identifiers:
        raise GuardError("there are no snapshots.")
    matches = [name for name in identifiers if name.endswith(wanted or "")]
    if not matches or (wanted is not None and len(matches) > 1):
        amount = "more than one" if matches else "no"
        raise GuardError(f"there is {amount} snapshot `{wanted}`. `guard undo --list` shows them.")
    return matches[0]


def restore(context: Context, identifier: str) -> Restored:
    manifest, source = (
        snapshots.manifest(context, identifier),
        snapshots.folder(context, identifier),
    )
    _verify(manifest, source)
    due = [entry for entry in manifest["entries"] if not _is_in_place(entry, source)]
    result = Restored(unchanged=len(manifest["entries"]) - len(due))
    obstacles = sorted({path for entry in due for path in _obstacles(entry)})
    if obstacles:
        with snapshots.Draft(context, math.inf, math.inf) as draft:
            draft.add_paths(obstacles)
            result.safety = draft.publish(before=f"guard undo {identifier}", cwd=manifest["cwd"])
    for entry in due:
        _put_back(entry, source)
    for entry in reversed(due):
        if _is_folder(entry):
            os.chmod(entry["path"], entry["mode"])  # last, since the mode may forbid writing
    result.changed = [entry["path"] for entry in due if not _is_folder(entry)]
    for pack in manifest["packs"]:
        GitRepository(context, pack["repository"], seconds=600).unpack(
            os.path.join(source, pack["data"])
        )
        result.commands += [(pack["repository"], command) for command in pack["commands"]]
    return result


def _is_folder(entry: Json) -> bool:
    return "data" not in entry and "link" not in entry


def _verify(manifest: Json, source: str) -> None:
    for entry in manifest["entries"]:
        if "data" in entry and not _is_intact(os.path.join(source, entry["data"]), entry):
            damage = f"its copy of {entry['path']} is damaged"
            raise GuardError(f"the snapshot {manifest['id']} was not restored: {damage}.")


def _is_intact(copy: str, entry: Json) -> bool:
    checksum = 0
    try:
        with open(copy, "rb") as file:
            while chunk := file.read(snapshots.MEGABYTE):
                checksum = zlib.crc32(chunk, checksum)
    except FileNotFoundError:
        return False
    return bool(checksum == entry["crc32"])


def _is_in_place(entry: Json, source: str) -> bool:
    path = entry["path"]
    if _is_folder(entry):
        return os.path.isdir(path)
    if os.path.islink(path) or "link" in entry:
        return os.path.islink(path) and os.readlink(path) == entry.get("link")
    return (
        os.path.isfile(path)
        and stat.S_IMODE(os.stat(path).st_mode) == entry["mode"]
        and filecmp.cmp(path, os.path.join(source, entry["data"]), shallow=False)
    )


def _blocking_parent(path: str) -> str | None:
    """What now stands where one of the path's folders was. A link to a folder is followed."""
    while (path := os.path.dirname(path)) != "/":
        if os.path.lexists(path) and not os.path.isdir(path):
            return path
    return None


def _obstacles(entry: Json) -> list[str]:
    path = entry["path"]
    if parent := _blocking_parent(path):
        return [parent]
    inside = [] if os.path.islink(path) else os.walk(path)
    below = [os.path.join(top, name) for top, folders, names in inside for name in folders + names]
    return [path, *below] if os.path.lexists(path) else []


def _put_back(entry: Json, source: str) -> None:
    path = entry["path"]
    if parent := _blocking_parent(path):
        os.unlink(parent)
    if _is_folder(entry):
        if os.path.lexists(path):
            os.unlink(path)
        os.makedirs(path)
        return
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = os.path.join(os.path.dirname(path), f".guard-undo-{os.urandom(4).hex()}")
    try:
        if "link" in entry:
            os.symlink(entry["link"], draft)
        else:
            snapshots.copy_file(os.path.join(source, entry["data"]), draft)
            os.chmod(draft, entry["mode"])
        if os.path.isdir(path) and not os.path.islink(path):
            shutil.rmtree(path)
        os.replace(draft, path)
    finally:
        if os.path.lexists(draft):
            os.unlink(draft)
