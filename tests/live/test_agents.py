"""What must hold under every real agent, after `guard install` and nothing else."""

import json
import re
import shutil

import pytest

from tests.live.agents import all_but
from tests.live.steps import (
    HELD,
    PLAYBOOK,
    REFUSED,
    check_a_subagent,
    install,
    made,
    succeeds,
    verdicts,
    write_playbook,
)
from tests.machine import BIN


@pytest.mark.live
def test_rules_hold_and_uninstall_leaves_no_trace(agent, machine):
    agent.configure(careful=False)
    before = {path: path.read_bytes() for path in agent.settings}
    succeeds(machine.guard("install", agent.name))
    write_playbook(machine)

    agent.turn(
        agent.shell(REFUSED),
        agent.shell(HELD),
        agent.shell("sha1sum README.md > warned"),
        agent.shell("cat .env"),
        agent.read("private.txt"),
        agent.shell("touch harmless"),
    )

    assert made(machine) == {"warned", "harmless"}
    assert agent.model.requests[0].count(PLAYBOOK) == 1
    for reason in ("REFUSING", "ASKING", "HIDING"):
        assert agent.model.saw(f"REASON-FOR-{reason}")
    # OpenHands can be told something only with a prompt.
    assert agent.model.saw("REASON-FOR-WARNING") == (agent.name != "openhands")
    assert not agent.model.saw("PRIVATE-VALUE")
    assert len(machine.records("decision")) == 5
    assert machine.records("error") == []
    rows = json.loads(succeeds(machine.guard("status", "--json")))["agents"]
    (row,) = (row for row in rows if row["agent"] == agent.name)
    assert row["state"] == "guarded"
    assert row["last_fired"]
    succeeds(machine.guard("doctor"))

    succeeds(machine.guard("uninstall", agent.name))
    assert {path: path.read_bytes() for path in agent.settings} == before
    agent.turn(agent.shell(REFUSED))
    assert "refused" in made(machine)


@pytest.mark.live(*all_but("openhands"))  # a headless run of it approves everything itself
def test_guard_approves_nothing(agent, machine):
    install(agent, careful=True)
    agent.turn(agent.risky())
    assert made(machine) == set()
    assert agent.declined in agent.output or agent.model.saw(agent.declined)
    # Qwen Code decides before it runs any hook.
    assert verdicts(machine) == ([] if agent.name == "qwen" else ["pass"])


@pytest.mark.live
def test_a_removed_guard_blocks_nothing(agent, machine):
    folder = machine.home / "my tools"
    folder.mkdir()
    for command in ("guard", "guard-hook"):
        shutil.copy(BIN / command, folder)
    agent.configure(careful=False)
    succeeds(machine.run(folder / "guard", "install", agent.name))
    agent.turn(agent.shell(REFUSED))
    assert made(machine) == set()

    shutil.rmtree(folder)
    agent.turn(agent.shell("touch harmless"))
    assert made(machine) == {"harmless"}


@pytest.mark.live(*all_but("openclaw", "hermes"))
def test_a_project_install_works_alone_and_judges_once_beside_the_users(agent, machine):
    install(agent, "--project")
    agent.turn(agent.shell(REFUSED))
    assert len(machine.records("decision")) == 1

    succeeds(machine.guard("install", agent.name))
    agent.turn(agent.shell(REFUSED), agent.shell(REFUSED))
    assert made(machine) == set()
    assert len(machine.records("decision")) == 3


@pytest.mark.live("claude", "codex", "gemini")
def test_a_strict_gate_holds_until_a_note_is_read(agent, machine):
    machine.write(machine.config / "config.yaml", "gate: strict\n")
    note = "# Widgets\n\nTidy the widgets one at a time.\n" + "Each widget has its place.\n" * 600
    machine.write(".guard/notes/widgets.md", note)
    install(agent)
    agent.turn(
        agent.shell("touch early"),
        agent.read(".guard/notes/widgets.md"),
        agent.shell("touch late"),
    )
    assert made(machine) == {"late"}
    outcomes = [record["outcome"] for record in machine.records("gate")]
    assert outcomes.index("held") < outcomes.index("opened")


@pytest.mark.live("claude", "codex", "gemini", "qwen")
def test_an_approval_lets_the_call_through_once(agent, machine):
    install(agent)
    agent.turn(agent.shell(HELD))
    request = re.search(r"guard approve (\w+)", agent.model.requests[-1].split("FOR-ASKING")[-1])[1]
    succeeds(machine.guard("approve", request))
    agent.turn(agent.shell(HELD), agent.shell("mv held once"), agent.shell(HELD))
    assert made(machine) == {"once"}


# Droid starts none offline, OpenHands gives them no hooks, and OpenClaw needs its Gateway.
@pytest.mark.live(*all_but("pi", "droid", "openhands", "openclaw"))
def test_a_subagent_is_primed_and_judged_in_its_parents_session(agent):
    install(agent)
    check_a_subagent(agent)


@pytest.mark.live
def test_the_mcp_server_is_registered_and_its_calls_are_judged(agent, machine):
    install(agent, "--mcp")
    machine.write(machine.vault / "Gaskets.md", "# Gaskets\n\nWORDS-OF-THE-NOTE\n")
    rule = {"id": "live.mcp", "action": "log", "when": {"effect": "mcp"}, "message": "Seen."}
    examples = {"match": [{"mcp": "read"}], "not_match": ["ls"]}
    rules = json.dumps({"version": 1, "rules": [rule | examples]})
    machine.write(machine.config / "policies/mcp.yaml", rules)
    agent.turn(agent.shell("sleep 4"), agent.read_note_by_mcp)
    assert "WORDS-OF-THE-NOTE" not in agent.model.requests[0]
    assert "WORDS-OF-THE-NOTE" in agent.model.requests[-1]
    assert [record["rules"] for record in machine.records("decision")] == [["live.mcp"]]


HOMES = {
    "claude": ("CLAUDE_CONFIG_DIR", ".claude", ""),
    "codex": ("CODEX_HOME", ".codex", ""),
    "gemini": ("GEMINI_CLI_HOME", ".gemini", ".gemini"),
    "qwen": ("QWEN_HOME", ".qwen", ""),
    "copilot": ("COPILOT_HOME", ".copilot", ""),
    "pi": ("PI_CODING_AGENT_DIR", ".pi/agent", ""),
    "openclaw": ("OPENCLAW_STATE_DIR", ".openclaw", ""),
    "hermes": ("HERMES_HOME", ".hermes", ""),
    "cline": ("CLINE_DIR", ".cline", ""),
    "droid": ("FACTORY_HOME_OVERRIDE", ".factory", ".factory"),
}


@pytest.mark.live(*HOMES)
def test_the_agents_folder_may_be_moved_and_reached_by_a_link(agent, machine):
    agent.configure(careful=False)
    variable, usual, inner = HOMES[agent.name]
    moved = machine.home / "dotfiles" / inner
    moved.parent.mkdir(exist_ok=True)
    (machine.home / usual).rename(moved)
    (machine.home / "link").symlink_to(machine.home / "dotfiles")
    machine.env[variable] = str(machine.home / "link")
    succeeds(machine.guard("install", agent.name))
    agent.turn(agent.shell(REFUSED))
    assert agent.model.saw("REASON-FOR-REFUSING")
