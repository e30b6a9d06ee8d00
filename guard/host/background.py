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


def start(
    context: Context,
    job: Callable[Concatenate[Context, Arguments], object],
    /,
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> None:
    """Call a module's function in a detached process. Its arguments travel as JSON."""
    import subprocess
    import tempfile

    name = f"{job.__module__}.{job.__name__}"
    with tempfile.TemporaryFile() as request:
        request.write(
            jsontext.dumps([name, context.cwd, context.system_dir, args, kwargs]).encode()
        )
        request.seek(0)
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, os.path.dirname(paths.PACKAGE)],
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
