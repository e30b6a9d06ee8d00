"""Paths as Windows programs take them."""

from __future__ import annotations

import posixpath

from guard.core import drives, holes
from guard.core.wildcards import glob, is_glob, is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from guard.analysis.command import Command, Place
    from guard.core.facts import Facts


def portable(path: str, place: Place) -> str:
    """`path` in the portable form. It is relative if it was."""
    converted = drives.portable(path, place.cwd)
    if place.facts and not path.startswith("/") and drives.drive_of(converted):
        return _from_outside(converted, place.facts)
    return converted


def _from_outside(path: str, facts: Facts) -> str:
    """Where a drive's path leads if guard does not run on Windows: WSL mounts drives in /mnt."""
    home = facts.places["~"]
    if drives.drive_of(home):
        return path
    if facts.kind(f"/mnt{drives.drive_of(path)}"):
        return f"/mnt{path}"
    # With no drive to look at, the user's profile is best judged as their home.
    profile = f"/c/users/{posixpath.basename(home).lower()}"
    return home + path[len(profile) :] if is_within(path.lower(), profile) else path


def is_named(name: str, patterns: Sequence[str]) -> bool:
    """Case is ignored, and `*.*` also fits a name with no dot."""
    return any(pattern == "*.*" or glob(pattern.lower(), name.lower()) for pattern in patterns)


def expand(command: Command, path: str) -> list[str]:
    """What a path with wildcards names. A dot does not hide a file on Windows."""
    path = portable(path, command.place)
    if not is_glob(path) or command.analysis.origin(path):
        return [path]
    from guard.analysis import globs

    pattern = path[:-2] if path.endswith("*.*") else path
    return globs.expand(command.analysis, command.place, pattern, path, hidden=True, any_case=True)


def is_visible(command: Command, path: str) -> bool:
    """Whether the disk can say what is at this absolute path."""
    drive = drives.drive_of(path)
    is_elsewhere = command.place.host or (drive and not command.analysis.facts.kind(drive))
    return not (is_elsewhere or holes.has_hole(path))


def exists(command: Command, path: str, kind: str = "") -> bool | None:
    """None where an earlier program may have made or removed it."""
    analysis = command.analysis
    if not analysis.disk_known or not is_visible(command, command.place.absolute(path)):
        return None
    found = [analysis.kind(command.place.absolute(each)) for each in expand(command, path)]
    return kind in found if kind else any(found)
