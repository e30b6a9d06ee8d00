"""Work that no hook may wait for, done by a process that ends when the work does."""

from __future__ import annotations

import os
import sys

from guard.host import jsontext, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Concatenate, ParamSpec

    from guard.host.context import Context

    Arguments = ParamSpec("Arguments")

# Run with -P and from the root folder, so that no module is loaded from the agent's repository.
_PROGRAM = "import sys; sys.path.append(sys.argv[1]); import guard.job; guard.job.main()"
_FITS_A_PIPE = 4096


def start(
    context: Context,
    job: Callable[Concatenate[Context, Arguments], object],
    /,
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> None:
    """Call a module's function in a detached process. Its arguments travel as JSON."""
    name = f"{job.__module__}.{job.__name__}"
    data = jsontext.dumps([name, context.cwd, context.system_dir, args, kwargs]).encode()
    argv = [sys.executable, "-P", "-c", _PROGRAM, os.path.dirname(paths.PACKAGE)]
    if len(data) > _FITS_A_PIPE or not _spawn(context, argv, data):
        _popen(context, argv, data)


def _spawn(context: Context, argv: list[str], data: bytes) -> bool:
    """Importing `subprocess` takes as long as starting Python. False where this cannot be done."""
    if sys.platform == "win32":
        return False
    reading, writing = os.pipe()
    streams = [
        (os.POSIX_SPAWN_DUP2, reading, 0),
        *((os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)),
    ]
    try:
        os.write(writing, data)
        from_root = ["/bin/sh", "-c", 'cd / && exec "$@"', "sh", *argv]
        os.posix_spawn(
            from_root[0], from_root, dict(context.env), file_actions=streams, setsid=True
        )
    except (OSError, NotImplementedError):
        return False
    finally:
        os.close(reading)
        os.close(writing)
    return True


def _popen(context: Context, argv: list[str], data: bytes) -> None:
    import subprocess
    import tempfile

    with tempfile.TemporaryFile() as request:
        request.write(data)
        request.seek(0)
        process = subprocess.Popen(
            argv,
            stdin=request,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd="/",
            env=context.env,
            start_new_session=True,
            creationflags=_windows_flags(),
        )
    process.returncode = 0  # it outlives this process on purpose, so Popen need not warn


def _windows_flags() -> int:
    if sys.platform == "win32":
        from guard.host import windows

        return windows.DETACHED
    return 0


def yield_to_others() -> None:
    """Lower this job's priority. On Windows it was started with a low one."""
    if sys.platform != "win32":
        os.nice(10)
