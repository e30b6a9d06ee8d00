"""When a file was created, which Python does not report on Linux."""

from __future__ import annotations

import os
import sys

from guard.host import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_AT_FDCWD, _AT_SYMLINK_NOFOLLOW, _STATX_BTIME = -100, 0x100, 0x800
_STATX_SIZE, _BTIME_OFFSET = 256, 80
_statx: list[Callable[..., int] | None] = []


def born(path: str) -> float | None:
    """None where the system or the file system keeps no such time."""
    if sys.platform == "win32":
        status = os.lstat(paths.native(path))
        return float(getattr(status, "st_birthtime", status.st_ctime))
    if sys.platform != "linux":
        return getattr(os.lstat(path), "st_birthtime", None)
    import ctypes
    import struct

    if not _statx:  # loading it anew would take most of the time, over many files
        _statx.append(getattr(ctypes.CDLL(None), "statx", None))
    statx = _statx[0]
    result = ctypes.create_string_buffer(_STATX_SIZE)
    if not statx or statx(_AT_FDCWD, os.fsencode(path), _AT_SYMLINK_NOFOLLOW, _STATX_BTIME, result):
        return None
    seconds, nanoseconds = struct.unpack_from("qI", result, _BTIME_OFFSET)
    is_known = struct.unpack_from("I", result)[0] & _STATX_BTIME
    return float(seconds + nanoseconds / 1e9) if is_known else None
