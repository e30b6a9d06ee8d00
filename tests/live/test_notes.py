"""The notes, under real agents."""

import re

import pytest

from tests.live.model import DONE
from tests.live.steps import install, succeeds


@pytest.mark.live("claude", "codex")
def test_the_closing_words_reach_the_next_session(agent):
    install(agent)
    agent.turn(agent.shell("touch first"))
    agent.turn()
    assert agent.model.saw(f"It concluded: {DONE}")


@pytest.mark.live("claude")
def test_the_memory_folder_is_where_the_agent_says(agent):
    machine = agent.machine
    install(agent)
    agent.turn()
    (folder,) = set(re.findall(rf"{machine.home}/[\w./-]+/memory\b", agent.model.requests[0]))
    note = machine.write(f"{folder}/kiln.md", "Heat the kiln slowly.")
    machine.write(machine.config / "config.yaml", "note_sources: [claude]")
    assert str(note) in succeeds(machine.guard("notes", "search", "kiln"))
