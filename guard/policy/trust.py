"""Which project files the person has allowed to loosen the policy, pinned to their content."""

from __future__ import annotations

import hashlib
import json
import os

from guard.host import files, paths


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


def _key(path: str) -> str:
    """A link from another project to a trusted file is not that file."""
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)


def _pinned() -> dict[str, str]:
    """A damaged store trusts nothing, which the policy then reports entry by entry."""
    try:
        return dict(json.loads(files.read_bytes(paths.trust_file()))["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def is_trusted(path: str, text: str) -> bool:
    return _pinned().get(_key(path)) == _digest(text)


def pin(texts: dict[str, str], folder: str) -> None:
    """Trust these files as they now are, in place of whatever was trusted in `folder`."""
    with files.Lock(paths.trust_file() + ".lock"):
        prefix = os.path.realpath(folder) + "/"
        kept = {path: pinned for path, pinned in _pinned().items() if not path.startswith(prefix)}
        added = {_key(path): _digest(text) for path, text in texts.items()}
        stored = {"version": 1, "files": kept | added}
        files.write_atomic(paths.trust_file(), json.dumps(stored, indent=2).encode())
