"""A loss that guard cannot foresee is announced, and the turn can be taken back."""

import json
import py_compile
import sys
from pathlib import Path

import pytest

from tests.live.model import PROMPT
from tests.live.steps import install, succeeds
from tests.machine import BIN
from tests.timeline.agent import index, tree

# It is committed only in compiled form, which guard cannot read.
HELPER = """
import pathlib, subprocess
subprocess.run(["git", "reset", "-q", "--hard"], check=True)
pathlib.Path("notes.txt").unlink()
pathlib.Path("made.txt").write_text("by the agent")
"""
TIDY = f"{sys.executable} helper.pyc"


@pytest.fixture
def before(agent, machine):
    source = machine.write(machine.home / "helper.py", HELPER)
    compiled = Path(py_compile.compile(source, f"{source}c", doraise=True))
    machine.commit({"helper.pyc": compiled.read_bytes()})
    machine.write("README.md", "A project.\nA staged line.\n")
    machine.git("add", "README.md")
    machine.write("README.md", "A project.\nA staged line.\nAn edited line.\n")
    machine.write("notes.txt", "The only copy.\n").chmod(0o640)
    install(agent)
    return tree(machine.project), index(machine)


@pytest.mark.live("claude", "codex")
def test_the_agent_is_told_and_the_turn_is_taken_back(agent, machine, before):
    agent.turn(agent.shell(TIDY), agent.shell("git add made.txt"))

    (loss,) = machine.records("loss")
    assert machine.records("decision") == machine.records("error") == []
    assert agent.model.saw("unsaved work in README.md and notes.txt vanished")
    assert agent.model.saw(f"guard undo {loss['snapshot']}")
    (turn,) = json.loads(succeeds(machine.guard("undo", "--list", "--json")))["points"]
    assert PROMPT in turn["label"] and turn["agent"] == agent.name
    assert [point["kind"] for point in turn["within"]] == ["call", "loss", "call"]

    succeeds(machine.guard("undo", "--turn"))
    assert (tree(machine.project), index(machine)) == before


@pytest.mark.live("claude", "codex")
def test_the_agent_can_bring_it_back_itself(agent, machine, before):
    agent.turn(agent.shell(TIDY), agent.shell(f"{BIN}/guard undo"))

    files = tree(machine.project)
    assert files.pop("made.txt") and (files, index(machine)) == before
    assert len(machine.records("loss")) == 1
