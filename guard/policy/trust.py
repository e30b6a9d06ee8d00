"""Which project files the person has allowed to loosen the policy, pinned to what they say."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable, Sequence

from guard.core.errors import GuardError
from guard.host import files
from guard.host.context import Context
from guard.host.yamlfile import Document
from guard.policy.loading import trust_file


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


def _meaning(document: Document) -> str:
    """The same whatever the comments and the layout."""
    return "data:" + _digest(json.dumps(document.data))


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


def is_trusted(context: Context, document: Document, text: str, *, write: bool = False) -> bool:
    """The first release pinned a file's text. Such a pin is renewed while it still holds."""
    pinned = _pinned(context).get(_key(document.path))
    if pinned != _digest(text):
        return pinned == _meaning(document)
    try:
        if write:
            pin(context, [document])
    except (GuardError, OSError):
        pass  # it is renewed another time
    return True


def pin(context: Context, documents: Iterable[Document], replacing: Sequence[str] = ()) -> None:
    """Trust these files as they now are, in place of whatever was trusted in those folders."""
    with files.Lock(trust_file(context) + ".lock"):
        prefixes = tuple(os.path.join(os.path.realpath(folder), "") for folder in replacing)
        kept = {
            path: old for path, old in _pinned(context).items() if not path.startswith(prefixes)
        }
        added = {_key(document.path): _meaning(document) for document in documents}
        stored = {"version": 1, "files": kept | added}
        files.write_atomic(trust_file(context), json.dumps(stored, indent=2).encode())
