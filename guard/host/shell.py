"""Command lines for the shell in which an agent runs its hooks."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Sequence

from guard.core.errors import GuardError

# Whether `||`, single quotes and `NAME=value program` can be counted on.
IS_POSIX = sys.platform != "win32"


def join(argv: Sequence[str], *, for_cmd: bool = False) -> str:
    if sys.platform == "win32":
        from guard.host import windows

        program = argv[0] if _is_plain(argv[0]) else windows.in_short_folder(argv[0])
        return join_for_windows([program, *argv[1:]], for_cmd=for_cmd)
    return shlex.join(argv)


def join_for_windows(argv: Sequence[str], *, for_cmd: bool = False) -> str:
    """A line with no quotes means the same in PowerShell, cmd and Git Bash.

    If the program needs quotes, Git Bash takes either way to write them. PowerShell prints a line
    that starts with a quote, so there the drive stays outside: `C:"/Program Files/a.exe"`.
    """
    program = argv[0].replace("\\", "/")
    if unsafe := set(program) & set('$%`"'):
        raise GuardError(f"{argv[0]} has {min(unsafe)} in its path. Install guard somewhere else")
    if not _is_plain(program):
        program = f'"{program}"' if for_cmd else f'{program[:2]}"{program[2:]}"'
    return " ".join([program, *argv[1:]])


def _is_plain(path: str) -> bool:
    return all(character.isalnum() or character in ":/\\._-~" for character in path)


def invocation(line: str) -> list[str]:
    """The words that run a line which `join` has made."""
    return ["/bin/sh", "-c", line] if IS_POSIX else shlex.split(line)
