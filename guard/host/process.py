"""Runs a program for its output, within a time limit and without importing `subprocess`."""

from __future__ import annotations

import os
import select
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

_SIGKILL = 9


def capture(
    argv: Sequence[str], env: Mapping[str, str], timeout: float, stdin: str = os.devnull
) -> tuple[int, bytes]:
    """The exit status and the output. Raises OSError, or TimeoutError after killing the program."""
    reading, writing = os.pipe()
    streams = [
        (os.POSIX_SPAWN_OPEN, 0, stdin, os.O_RDONLY, 0),
        (os.POSIX_SPAWN_DUP2, writing, 1),
        (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
    ]
    try:
        try:
            process = os.posix_spawnp(argv[0], list(argv), env, file_actions=streams, setpgroup=0)
        finally:
            os.close(writing)
        try:
            output = _drain(reading, time.monotonic() + timeout)
        except BaseException:
            os.killpg(process, _SIGKILL)
            raise
        finally:
            status = os.waitpid(process, 0)[1]
    finally:
        os.close(reading)
    return os.waitstatus_to_exitcode(status), output


def _drain(descriptor: int, deadline: float) -> bytes:
    chunks: list[bytes] = []
    while select.select([descriptor], [], [], max(0, deadline - time.monotonic()))[0]:
        if not (chunk := os.read(descriptor, 1 << 16)):
            return b"".join(chunks)
        chunks.append(chunk)
    raise TimeoutError
