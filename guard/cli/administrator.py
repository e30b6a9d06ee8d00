"""Writing the files that every user of the machine reads."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator

from guard.core.errors import GuardError, describe

# An administrator's own umask may be one that hides a new folder, and the policy in it, from all.
FOR_EVERYONE = 0o022


@contextlib.contextmanager
def as_administrator() -> Iterator[None]:
    previous = os.umask(FOR_EVERYONE)
    try:
        yield
    except PermissionError as error:
        raise GuardError(f"{describe(error)}. Run this as an administrator.") from None
    finally:
        os.umask(previous)
