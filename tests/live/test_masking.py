"""A secret that a tool prints does not reach the model, and the rest of its output does."""

import secrets

import pytest

from tests.live.agents import all_but
from tests.live.relay import Relay
from tests.live.steps import install

CANNOT_MASK = ("droid", "openhands")
MASK = "[guard-masked:SERVICE_TOKEN]"


@pytest.fixture
def value(agent, machine):
    value = f"Zq7{secrets.token_hex(12)}"
    machine.write(".env", f"SERVICE_TOKEN={value}\n")
    for name in ("report", "broken"):  # each prints itself, which guard cannot foresee
        machine.write(name, f"#!/bin/cat\n{name}-before {value} {name}-after\n").chmod(0o755)
    return value


def arrived(agent, source):
    return f"{source}-before {MASK} {source}-after" in agent.model.requests[-1]


def outcomes(machine):
    return [record["outcome"] for record in machine.records("secret")]


@pytest.mark.live(*all_but(*CANNOT_MASK))
def test_shell_file_search_and_mcp_results_are_masked(agent, machine, value):
    Relay(agent, "--mcp").served.write_text(f"mcp-before {value} mcp-after")
    for name in ("file", "search"):
        machine.write(f"{name}.txt", f"{name}-before {value} {name}-after\n")
    can_mask_failure = agent.name != "qwen"
    agent.turn(
        agent.shell("./report; sleep 3"),  # an MCP server takes a moment to start
        *[agent.shell("./broken; ls missing")] * can_mask_failure,
        agent.shell("./report; seq 30000; ./report"),
        agent.read("file.txt"),
        agent.search("search-bef"),
        agent.read_note_by_mcp,
    )
    assert not agent.model.saw(value)
    sources = ["report", *["broken"] * can_mask_failure, "file", "search", "mcp"]
    assert [source for source in sources if arrived(agent, source)] == sources
    assert set(outcomes(machine)) == {"masked"}
    assert machine.records("error") == []


@pytest.mark.live("qwen", *CANNOT_MASK)
def test_a_secret_that_cannot_be_masked_is_reported(agent, machine, value):
    install(agent)
    agent.turn(agent.shell("./broken; ls missing" if agent.name == "qwen" else "./report"))
    assert agent.model.saw(value)
    assert outcomes(machine) == ["exposed"]


@pytest.mark.live("claude")
def test_a_masked_command_still_fails_and_needs_no_further_permission(agent, machine, value):
    install(agent, careful=True)
    agent.arguments[:0] = ["--allowedTools=Bash(./broken),Bash(exit 3)"]
    agent.turn(agent.shell("./broken; exit 3"), agent.shell("cat report missing"))
    assert not agent.model.saw(value)
    assert arrived(agent, "broken") and arrived(agent, "report")
    assert agent.model.saw("Exit code 3")
    assert agent.model.requests[-1].count('"is_error":true') == 2
