"""The folders and the deadline of an event."""

import json
import os
import pwd
import shutil
import sys

import pytest

from guard.core.errors import GuardError
from guard.host.context import Context
from tests.machine import Reply

STUCK_GATE = """
import guard.notes.stages.gate as gate
def check(run):
    left = signal.getitimer(signal.ITIMER_REAL)[0]
    signal.setitimer(signal.ITIMER_REAL, left / 50)  # the same alarm, only sooner
    time.sleep(600)
gate.check = check
"""
LATE_START = """
from guard.pipeline import runner
process = runner.process
runner.process = lambda context, *rest: process(context.renewed(-1), *rest)
"""


def no_such_user(_uid):
    raise KeyError


def test_a_context_cannot_change():
    context = Context({"HOME": "/home/dev"}, "/")
    with pytest.raises(AttributeError):
        context.home = "/"
    with pytest.raises(TypeError):
        context.env["HOME"] = "/"


@pytest.mark.parametrize("home", [{}, {"HOME": ""}, {"HOME": "~"}])
def test_with_no_home_files_go_to_a_private_temporary_folder(tmp_path, monkeypatch, home):
    monkeypatch.setattr(pwd, "getpwuid", no_such_user)
    env = home | {"TMPDIR": str(tmp_path)}
    context = Context(env, "/")
    assert not context.has_home
    assert context.state_dir == f"{tmp_path}/guard-{os.getuid()}/.local/state/guard"
    os.chmod(context.home, 0o777)
    with pytest.raises(GuardError, match="not a private folder"):
        Context(env, "/")


def hook_after(machine, preparation, command):
    script = f"import signal, time, guard.hook\n{preparation}\nguard.hook.main()"
    call = {"tool_name": "Bash", "tool_input": {"command": command}}
    event = json.dumps({"hook_event_name": "PreToolUse", "cwd": str(machine.project), **call})
    return Reply(machine.run(sys.executable, "-c", script, "claude", stdin=event))


def test_the_deadline_covers_a_stage_other_than_the_rules(warm):
    reply = hook_after(warm, STUCK_GATE, "cat .env")
    assert reply.decision == "deny" and "ran out of time" in reply.notice


def test_a_call_that_there_is_no_time_left_for_is_not_let_through(warm):
    reply = hook_after(warm, LATE_START, "ls")
    assert reply.decision == "ask" and "ran out of time" in reply.reason


def test_git_that_reads_no_settings_from_the_environment_runs_nothing(dirty):
    """Git before 2.31 ignores GIT_CONFIG_COUNT."""
    old = f'#!/bin/sh\nunset GIT_CONFIG_COUNT\nexec {shutil.which("git")} "$@"\n'
    dirty.write(dirty.home / "bin/git", old).chmod(0o755)
    program = dirty.write(dirty.home / "program", f"#!/bin/sh\ntouch {dirty.home}/canary\n")
    program.chmod(0o755)
    dirty.git("config", "core.fsmonitor", program)
    dirty.env["PATH"] = f"{dirty.home}/bin:{dirty.env['PATH']}"
    dirty.write("src/util.py", "v\n")  # of the same size, so that git must read it
    for name in ("plain", "a=b"):
        dirty.write(".git/info/attributes", f"* filter={name}\n")
        with (dirty.project / ".git/config").open("a") as config:
            config.write(f'[filter "{name}"]\nclean = {program}\n')
        assert dirty.bash("git reset --hard").decision == "ask"
        assert not (dirty.home / "canary").exists()
