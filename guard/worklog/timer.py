"""Running `guard checkpoint` regularly, by systemd, launchd or Task Scheduler."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence

from guard.core.errors import GuardError, describe
from guard.host import files
from guard.host.context import Context
from guard.host.schedulers import Job, Scheduler

_SHORTEST = 60
# Checkpoints never repeat each other, so each can look far enough back to cover a night's sleep.
_LOOK_BACK = 86400
_FOLDER_VARIABLES = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME")


def install(context: Context, scheduler: Scheduler, every: int, *, llm: bool) -> None:
    if every < _SHORTEST:
        raise GuardError("a timer runs at most once a minute. Give --every 1m or more.")
    since = f"{(every + _LOOK_BACK) // 60}m"
    argv = [sys.executable, "-P", "-m", "guard", "checkpoint", "--since", since]
    names = (*_FOLDER_VARIABLES, "PATH") if llm else _FOLDER_VARIABLES
    environment = {name: context.env[name] for name in names if context.env.get(name)}
    job = Job(every, [*argv, "--llm"] if llm else argv, environment)
    replacing = any(map(os.path.exists, scheduler.paths))
    for path, content in zip(scheduler.paths, scheduler.contents(job), strict=True):
        files.write_atomic(path, content, 0o644)
    if replacing:
        _run(scheduler.stop)  # it may never have started, and starting it tells of any real fault
    for command in scheduler.start:
        if problem := _run(command):
            written = " and ".join(map(context.abbreviate, scheduler.paths))
            retry = " && ".join(map(shlex.join, scheduler.start))
            raise GuardError(
                f"wrote {written}, but the timer is not running ({problem}). Start it with: {retry}"
            )


def uninstall(scheduler: Scheduler) -> tuple[list[str], str]:
    """The files removed, and why the scheduler could not be told, if it could not."""
    present = list(filter(os.path.lexists, scheduler.paths))
    problem = _run(scheduler.stop) if present else ""
    for path in present:
        os.unlink(path)
    return present, problem


def _run(command: Sequence[str]) -> str:
    """What went wrong, if anything did."""
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=30, errors="replace"
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return describe(error)
    if done.returncode:
        return f"{command[0]}: {done.stderr.strip() or f'exit status {done.returncode}'}"
    return ""
