"""`kill -9` at any moment loses no earlier point.

A hook or an undo is run again and again, and kills itself one step later each time. A step is
whatever writes: a statement of SQL, a rename, a new file. So no moment is left to chance.
"""

import itertools
import json
import shutil
import signal
import sqlite3
import sys

import pytest

from tests.timeline.agent import Agent, index, tree, undo

_DYING = """
import importlib, itertools, os, sys
from guard.state.store import Store

steps, last = itertools.count(1), int(sys.argv.pop(1))

def step():
    if next(steps) == last:
        os.kill(os.getpid(), 9)

def counted(run):
    def counting(store, sql, *values):
        if "timeline" in store._path and not sql.startswith(("SELECT", "PRAGMA", "BEGIN")):
            step()
        return run(store, sql, *values)
    return counting

Store.execute, Store.execute_many = counted(Store.execute), counted(Store.execute_many)
writes = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod")
sys.addaudithook(lambda event, _: event in writes and step())
importlib.import_module(sys.argv.pop(1)).main()
"""


def deaths(machine, argv, stdin, stride):
    """Yields after each death. Every attempt starts from the same project and the same state."""
    saved = machine.home.parent / "saved"
    shutil.copytree(machine.state, saved)
    for last in itertools.count(1, stride):
        shutil.rmtree(machine.state)
        shutil.copytree(saved, machine.state)
        done = machine.run(sys.executable, "-c", _DYING, last, *argv, stdin=stdin)
        if done.returncode != -signal.SIGKILL:
            assert (done.returncode, done.stderr) == (0, "") and last > 20
            return
        database = sqlite3.connect(next(machine.state.glob("timeline/*/timeline.db")))
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        database.close()
        yield


SCRIPT = "rm -r docs notes.txt; mkdir new; echo 1 | tee new/a src/app.py; git add -A"


@pytest.mark.parametrize("stride", [13, pytest.param(1, marks=pytest.mark.slow)])
def test_killing_a_hook(agent, dirty, stride):
    before = tree(dirty.project), index(dirty)
    call = {"tool_name": "Bash", "tool_input": {"command": "unknown-tool"}, "tool_use_id": "1"}
    agent.event("PreToolUse", **call)
    dirty.run("sh", "-ec", SCRIPT)
    payload = {"hook_event_name": "PostToolUse", "session_id": "s1", "cwd": str(dirty.project)}
    for _ in deaths(dirty, ["guard.hook", "claude"], json.dumps(payload | call), stride):
        undo("--turn")
        assert (tree(dirty.project), index(dirty)) == before
        dirty.run("sh", "-ec", SCRIPT)


@pytest.mark.slow
def test_killing_an_undo(dirty):
    before = tree(dirty.project), index(dirty)
    Agent(dirty).sh(SCRIPT)
    after = tree(dirty.project)
    for _ in deaths(dirty, ["guard.cli.app", "undo", "--turn"], "", 1):
        (dirty.project / ".git/index.lock").unlink(missing_ok=True)  # as after a killed git
        assert "left alone" not in undo("--turn")
        assert (tree(dirty.project), index(dirty)) == before
        dirty.run("sh", "-ec", SCRIPT)
        assert tree(dirty.project) == after
