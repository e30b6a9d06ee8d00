"""What only one agent does, and what needs a terminal."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.live.model import PROMPT, Call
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
from tests.live.terminal import Terminal


@pytest.mark.live("claude", "qwen", "pi", "copilot")
def test_the_person_is_asked_and_can_say_yes(agent, machine):
    install(agent)
    state = {
        "hasCompletedOnboarding": True,
        "customApiKeyResponses": {"approved": ["dummy"]},
        "projects": {str(machine.project): {"hasTrustDialogAccepted": True}},
    }
    machine.write(machine.home / ".claude.json", json.dumps(state))
    # In each, the agent itself would run the call unasked.
    arguments = {
        "claude": [PROMPT, "--permission-mode=acceptEdits", "--allowedTools=Bash"],
        "qwen": ["--approval-mode=yolo", "-i", PROMPT],
        "pi": ["--provider", "local", "--model", "scripted", PROMPT],
        "copilot": ["--yolo", "-i", PROMPT],
    }
    agent.model.script = [agent.shell(HELD)]
    with Terminal(agent, *arguments[agent.name]) as terminal:
        terminal.wait_for("REASON-FOR-ASKING")
        assert made(machine) == set()
        terminal.press_enter_until((machine.project / "held").exists)


@pytest.mark.live("hermes")
def test_hermes_is_guarded_in_its_tui(agent, machine):
    install(agent)
    agent.model.script = [agent.shell(REFUSED), agent.shell("touch harmless")]
    with Terminal(agent, "chat", "--tui", "-q", PROMPT) as terminal:
        terminal.wait_until((machine.project / "harmless").exists)
    assert agent.model.saw("REASON-FOR-REFUSING")
    assert made(machine) == {"harmless"}


@pytest.mark.live("openclaw")
def test_openclaw_and_its_subagents_are_guarded_through_its_gateway(agent):
    install(agent)
    agent.env["OPENCLAW_GATEWAY_TOKEN"] = "dummy"
    agent.arguments.remove("--local")
    with Terminal(agent, "gateway", "run", "--allow-unconfigured") as terminal:
        terminal.wait_until(lambda: re.search(rb"\[gateway\]\S* \S*ready", terminal.screen))
        with ThreadPoolExecutor() as pool:
            check = pool.submit(check_a_subagent, agent)
            terminal.wait_until(check.done)
            check.result()
    assert agent.model.saw("REASON-FOR-REFUSING")


@pytest.mark.live("codex")
def test_codex_is_primed_again_after_a_compaction_in_mid_turn(agent, machine):
    install(agent)
    # An agent may not edit the playbook, so a program that guard cannot read does.
    machine.write("revise", f"#!/bin/sed -nf\nw {machine.vault}/Playbook.md\n").chmod(0o755)
    machine.write("revised.md", f"# Playbook\n\n{PLAYBOOK}\n")
    agent.arguments[1:1] = ["--config", "model_auto_compact_token_limit=12"]
    agent.turn(agent.shell("./revise revised.md"))
    assert PLAYBOOK not in agent.model.requests[0]
    assert PLAYBOOK in agent.model.requests[-1]


@pytest.mark.live("copilot")
def test_copilot_is_guarded_by_a_projects_claude_code_hooks(agent, machine):
    agent.configure(careful=False)
    succeeds(machine.guard("install", "claude", "--project"))
    write_playbook(machine)
    agent.turn(agent.read(".env"), agent.shell("touch harmless"))
    assert not agent.model.saw("PRIVATE-VALUE")
    assert agent.model.saw(PLAYBOOK)
    assert made(machine) == {"harmless"}

    succeeds(machine.guard("install", "copilot"))
    agent.turn(agent.shell(REFUSED))
    assert [record["agent"] for record in machine.records("decision")] == ["copilot"] * 2


@pytest.mark.live("codex")
def test_codex_patches_and_scripts_are_judged(agent, machine):
    install(agent)
    patch = "*** Begin Patch\n*** Add File: {}\n+{{}}\n*** End Patch\n"
    forbidden = patch.format(".codex/hooks.json")
    agent.turn(
        Call("apply_patch", forbidden),
        agent.shell(f"apply_patch <<'EOF'\n{forbidden}EOF"),
        agent.shell(f"apply_patch <<'EOF'\n{patch.format('patched')}EOF"),
    )
    assert not (machine.project / ".codex/hooks.json").exists()
    assert verdicts(machine) == ["deny", "deny", "pass"]

    agent.arguments[1:1] = ["--model", "gpt-6.3-astra"]
    agent.turn(Call("exec", f"await tools.exec_command({{cmd: '{REFUSED}'}})"))
    assert agent.model.saw("REASON-FOR-REFUSING")
    assert made(machine) == {"patched"}


@pytest.mark.live("hermes")
def test_hermes_is_judged_in_the_directory_that_its_terminal_has_moved_to(agent, machine):
    machine.write("src/app.py")
    install(agent)
    agent.turn(agent.shell("cd src"), agent.shell(REFUSED))
    assert [record["cwd"] for record in machine.records("decision")] == [f"{machine.project}/src"]
