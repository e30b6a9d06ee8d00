"""The names of the files in a tar or zip archive."""

from __future__ import annotations

import os
import tarfile
import time
import zipfile

_SECONDS = 1.0


def members(path: str) -> list[str]:
    """As many as can be read in a second. A damaged archive gives those before the damage."""
    names: list[str] = []
    deadline = time.monotonic() + _SECONDS
    try:
        if not os.path.isfile(path):
            return []
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as zipped:
                return zipped.namelist()
        with tarfile.open(path) as archive:
            while time.monotonic() < deadline and (member := archive.next()):
                names.append(member.name)
    except Exception:  # each format and compression has errors of its own
        pass
    return names
