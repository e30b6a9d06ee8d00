"""Running `guard checkpoint` regularly, by a systemd user timer or a launchd agent."""

from __future__ import annotations

import os
import plistlib
import shlex
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from guard.core.errors import GuardError, describe
from guard.host import files
from guard.host.context import Context

_SHORTEST = 60
# Checkpoints never repeat each other, so each can look far enough back to cover a night's sleep.
_LOOK_BACK = 86400
_FOLDER_VARIABLES = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME")


@dataclass(frozen=True)
class Job:
    every: int
    argv: list[str]
    environment: dict[str, str]


class Scheduler(Protocol):
    paths: Sequence[str]
    start: Sequence[Sequence[str]]
    stop: Sequence[str]

    def contents(self, job: Job) -> Sequence[bytes]: ...


class Systemd:
    def __init__(self, context: Context) -> None:
        self.context = context
        unit = os.path.join(os.path.dirname(context.config_dir), "systemd/user/guard-checkpoint")
        control = ("systemctl", "--user")
        self.paths: Sequence[str] = (f"{unit}.service", f"{unit}.timer")
        self.start: Sequence[Sequence[str]] = (
            (*control, "daemon-reload"),
            (*control, "enable", "--now", "guard-checkpoint.timer"),
        )
        self.stop: Sequence[str] = (*control, "disable", "--now", "guard-checkpoint.timer")

    def contents(self, job: Job) -> Sequence[bytes]:
        unit = "[Unit]\nDescription=Add what coding agents did to guard's worklog\n\n"
        command = " ".join(_quoted(word).replace("$", "$$") for word in job.argv)
        variables = (f"Environment={_quoted(f'{k}={v}')}\n" for k, v in job.environment.items())
        service = f"{unit}[Service]\nType=oneshot\nExecStart={command}\n{''.join(variables)}"
        timer = (
            f"{unit}[Timer]\nOnActiveSec={job.every}s\nOnUnitActiveSec={job.every}s\n\n"
            "[Install]\nWantedBy=timers.target\n"
        )
        return os.fsencode(service), os.fsencode(timer)


def _quoted(word: str) -> str:
    for special, escaped in (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("%", "%%")):
        word = word.replace(special, escaped)
    return f'"{word}"'


class Launchd:
    _LABEL = "agent-compliance-guard.checkpoint"

    def __init__(self, context: Context) -> None:
        self.context = context
        plist = os.path.join(context.home, "Library/LaunchAgents", f"{self._LABEL}.plist")
        domain = f"gui/{os.getuid()}"
        self.paths: Sequence[str] = (plist,)
        self.start: Sequence[Sequence[str]] = (("launchctl", "bootstrap", domain, plist),)
        self.stop: Sequence[str] = ("launchctl", "bootout", f"{domain}/{self._LABEL}")

    def contents(self, job: Job) -> Sequence[bytes]:
        agent = {
            "Label": self._LABEL,
            "ProgramArguments": job.argv,
            "EnvironmentVariables": job.environment,
            "StartInterval": job.every,
            "ProcessType": "Background",
        }
        return (plistlib.dumps(agent),)


def native(context: Context) -> Scheduler:
    return Launchd(context) if sys.platform == "darwin" else Systemd(context)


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
