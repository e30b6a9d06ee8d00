"""The files of fetched packs, each in a folder that is named by the hash of its content."""

from __future__ import annotations

import hashlib
import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from guard.host import files

Content = Mapping[str, bytes]  # by path from the top of the pack, with `/`


def digest(content: Content) -> str:
    total = hashlib.sha256()
    for path in sorted(content):
        total.update(os.fsencode(path) + b"\0" + hashlib.sha256(content[path]).digest())
    return total.hexdigest()


def folder_of(store: str, sha256: str) -> str:
    return os.path.join(store, sha256[:24])


def read(store: str, sha256: str) -> Content:
    """Empty if the pack is not there. Hidden files are left out: file managers make those."""
    top = Path(folder_of(store, sha256))
    try:
        found = (path for path in top.rglob("*") if not path.is_dir() and path.name[0] != ".")
        return {path.relative_to(top).as_posix(): files.read_bytes(str(path)) for path in found}
    except OSError:
        return {}


def is_intact(store: str, sha256: str) -> bool:
    content = read(store, sha256)
    return bool(content) and digest(content) == sha256


def add(store: str, content: Content) -> str:
    """Put the whole pack in place at once, readable by all who can reach it. Returns its hash."""
    sha256 = digest(content)
    if is_intact(store, sha256):
        return sha256
    os.makedirs(store, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=store, prefix=".") as scratch:
        draft = Path(scratch, "pack")
        for name, data in content.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        for path in (Path(store), draft, *draft.rglob("*")):
            path.chmod(0o755 if path.is_dir() else 0o644)
        shutil.rmtree(folder_of(store, sha256), ignore_errors=True)
        draft.rename(folder_of(store, sha256))
    return sha256
