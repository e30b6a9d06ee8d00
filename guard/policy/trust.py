"""Which project files the person has allowed to loosen the policy, pinned to their content."""

from __future__ import annotations

import hashlib
import json
import os

from guard.host import files
from guard.host.context import Context
from guard.policy.loading import trust_file


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


def _key(path: str) -> str:
    """A link from another project to a trusted file is not that file."""
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)


def _pinned(context: Context) -> dict[str, str]:
    """A damaged store trusts nothing, which the policy then reports entry by entry."""
    try:
        return dict(json.loads(files.read_bytes(trust_file(context)))["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def is_trusted(context: Context, path: str, text: str) -> bool:
    return _pinned(context).get(_key(path)) == _digest(text)


def pin(context: Context, texts: dict[str, str], folder: str) -> None:
    """Trust these files as they now are, in place of whatever was trusted in `folder`."""
    with files.Lock(trust_file(context) + ".lock"):
        prefix = os.path.realpath(folder) + "/"
        kept = {
            path: pinned for path, pinned in _pinned(context).items() if not path.startswith(prefix)
        }
        added = {_key(path): _digest(text) for path, text in texts.items()}
        stored = {"version": 1, "files": kept | added}
        files.write_atomic(trust_file(context), json.dumps(stored, indent=2).encode())
