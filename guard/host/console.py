"""The standard streams."""

from __future__ import annotations

import io
import sys


def use_utf8() -> None:
    """Windows gives a pipe the old code page, in which most text cannot be written."""
    if sys.platform == "win32":
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
