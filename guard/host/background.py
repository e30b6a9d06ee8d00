"""Work that no hook may wait for, done by a process that ends when the work does."""

from __future__ import annotations

import json
import os
import sys

from guard.host import paths

# Run with -P and from the root folder, so that no module is loaded from the agent's repository.
_PROGRAM = "import sys; sys.path.append(sys.argv[1]); import guard.host.background as b; b.main()"
_JOBS = {
    "index": ("guard.notes.library", "update_indexes"),
    "verify": ("guard.notes.stages.review", "ask_later"),
}


def start(job: str, **arguments: object) -> None:
    import subprocess
    import tempfile

    with tempfile.TemporaryFile() as request:
        request.write(json.dumps([job, arguments]).encode())
        request.seek(0)
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, os.path.dirname(paths.PACKAGE)],
            stdin=request,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd="/",
            start_new_session=True,
        )
    process.returncode = 0  # it outlives this process on purpose, so Popen need not warn


def main() -> None:
    import importlib

    from guard.core.errors import describe
    from guard.log import writer

    job, arguments = json.load(sys.stdin)
    module, function = _JOBS[job]
    os.nice(10)
    try:
        getattr(importlib.import_module(module), function)(**arguments)
    except Exception as error:
        writer.append("error", stage=f"background.{job}", message=describe(error))
