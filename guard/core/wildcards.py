"""Wildcard matching that compiles no regular expression and cannot backtrack far."""

from __future__ import annotations


def starred(pattern: str, text: str) -> bool:
    """Match a pattern in which only `*` is special."""
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    position, end = len(first), len(text) - len(last)
    if position > end or not text.startswith(first) or not text.endswith(last):
        return False
    for piece in middle:
        position = text.find(piece, position, end)
        if position < 0:
            return False
        position += len(piece)
    return True


def is_glob(text: str) -> bool:
    return "*" in text or "?" in text or ("[" in text and "]" in text)


def glob(pattern: str, text: str) -> bool:
    """Match as the shell does, with `*`, `?` and `[...]`."""
    if "?" not in pattern and "[" not in pattern:
        return starred(pattern, text)
    from fnmatch import fnmatchcase

    return fnmatchcase(text, pattern.replace("[^", "[!"))


def escape(text: str) -> str:
    return text.replace("[", "[[]").replace("*", "[*]").replace("?", "[?]")


def comparable(path: str) -> str:
    """An absolute path in the portable form, if it came in that of Windows."""
    if path[1:3] in (":\\", ":/") or path[:2] == "\\\\":
        from guard.core import drives

        return drives.portable(path)
    return path


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies below it."""
    if path[:1] != "/" or folder[:1] != "/":
        path, folder = comparable(path), comparable(folder)
    return path == folder or path.startswith(folder.rstrip("/") + "/")
