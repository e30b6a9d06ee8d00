"""Killing by pattern, against real processes that these tests start and end."""

import subprocess
import sys
import time
import uuid

import pytest

from guard.host import process_table
from guard.host.context import Context

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="no process table is read there")


@pytest.fixture
def start():
    """Starts a process that waits, and gives a word that only its command line has."""
    started = []

    def start_one():
        mark = f"canary-{uuid.uuid4().hex}"
        argv = ["sh", "-c", "echo up; read line", mark]
        started.append(subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        started[-1].stdout.readline()
        return mark

    yield start_one
    for process in started:
        process.communicate()


def test_the_agent_may_stop_what_it_started_and_nothing_else(warm, start):
    persons, own = start(), []
    warm.claude("SessionStart", source="startup")
    warm.use_tool("Bash", {"command": "./serve &"}, lambda: own.append(start()))

    assert warm.bash(f"pkill -f {own[0]}").decision == "pass"
    reply = warm.bash(f"ps aux | grep {persons} | awk '{{print $2}}' | xargs kill")
    assert reply.decision == "ask"
    assert "did not start (sh)" in reply.reason and "machine.kill-others" in reply.reason
    assert warm.bash(f"pkill -f '{own[0]}|{persons}'").decision == "ask"
    assert warm.bash(f"pkill -f {own[0]}", session="another").decision == "ask"


@pytest.mark.skipif(sys.platform != "linux", reason="compares ps with /proc")
def test_ps_and_proc_agree(start):
    before, mark = time.time(), start()
    tables = process_table.from_ps(Context.current()), process_table.from_proc()
    [by_ps], [by_proc] = ([entry for entry in table if mark in entry.line] for table in tables)
    assert vars(by_ps) | {"started": 0} == vars(by_proc) | {"started": 0}
    assert before - 2 < by_proc.started < time.time() + 2
