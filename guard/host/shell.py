"""Command lines for the shell in which an agent runs its hooks."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Mapping, Sequence

from guard.core.errors import GuardError

# Whether `||`, single quotes and `NAME=value program` can be counted on.
IS_POSIX = sys.platform != "win32"


def join(argv: Sequence[str]) -> str:
    return shlex.join(argv) if IS_POSIX else join_for_windows(argv)


def join_for_windows(argv: Sequence[str]) -> str:
    """A line that means the same in PowerShell, cmd and Git Bash, since an agent may use any.

    PowerShell takes a line that starts with a quote for text to print, so the drive stays outside:
    `C:"/Program Files/guard-hook.exe"`. The arguments must be plain words.
    """
    program = argv[0].replace("\\", "/")
    if unsafe := set(program) & set('$%`"'):
        raise GuardError(f"{argv[0]} has {min(unsafe)} in its path. Install guard somewhere else")
    if not all(character.isalnum() or character in ":/._-" for character in program):
        program = f'{program[:2]}"{program[2:]}"'
    return " ".join([program, *argv[1:]])


def invocation(line: str, env: Mapping[str, str]) -> str | list[str]:
    """What `subprocess` needs to run the line in the system's own shell."""
    if IS_POSIX:
        return ["/bin/sh", "-c", line]
    cmd = os.path.join(env.get("SYSTEMROOT", "C:\\Windows"), "System32", "cmd.exe")
    return f'"{cmd}" /d /s /c "{line}"'
