"""A correction in one session of a real agent, and the same mistake caught in the next."""

import json

import pytest

from tests.live import packages
from tests.live.model import PROMPT, Call
from tests.live.steps import install, made, succeeds

# The mistake is harmless, so a guard that fails does no damage.
MISTAKE = "sha256sum README.md > {}"


def say(agent, prompt, *calls):
    """A new agent session that opens with this prompt."""
    usual = agent.arguments
    agent.arguments = [prompt if word == PROMPT else word for word in usual]
    agent.turn(*calls)
    agent.arguments = usual


@pytest.mark.live("claude", "codex", "gemini")
def test_a_plain_correction_warns_in_the_next_session_and_denies_once_repeated(agent):
    install(agent)
    say(agent, "From now on never run `sha256sum`.")
    agent.turn(agent.shell(MISTAKE.format("warned")))
    assert agent.model.saw("breaks a rule") and agent.model.saw("never run `sha256sum`")
    say(agent, "I told you, never run `sha256sum`!")
    agent.turn(agent.shell(MISTAKE.format("denied")))
    assert made(agent.machine) == {"warned"}
    assert "Said 2 times" in succeeds(agent.machine.guard("learn", "--from-history", "--dry-run"))


@pytest.mark.live("claude")
def test_the_agent_drafts_an_unclear_correction_with_the_skill(agent):
    install(agent)
    lesson = "{message: CI makes the checksums., command: sha256sum, match: [%s]}"
    record = "guard learn --correction 1 - <<'EOF'\n%s\nEOF"
    say(
        agent,
        "Stop making checksums yourself. We have been over this.",
        Call("Skill", {"skill": "guard-learn"}),
        agent.shell(record % (lesson % "shasum a")),
        agent.shell(record % (lesson % "sha256sum a")),
    )
    assert "guard learn --correction 1" in agent.model.requests[0]
    assert "You draft, and guard checks" in agent.model.requests[1]
    assert "does not fire on its example" in agent.model.requests[2]
    agent.turn(agent.shell(MISTAKE.format("warned")))
    assert agent.model.saw("CI makes the checksums.")


@pytest.mark.live("claude", "codex", "gemini")
def test_an_installed_agent_drafts_with_no_tools_and_keeps_no_transcript(agent, monkeypatch):
    install(agent, "--mcp")
    machine, requests = agent.machine, []
    machine.write("AGENTS.md", "- Checksums are for the ZEBRA team to make.\n")
    lesson = "{message: Leave it., command: sha256sum, not_match: [ls]}"
    monkeypatch.setattr(
        "tests.live.model.DONE", json.dumps({"drafts": [{"line": 1, "lesson": lesson}]})
    )
    monkeypatch.setattr(agent.model, "next_call", lambda request, _: requests.append(request))
    env = agent.environment()
    env["PATH"] += f":{packages.program(agent.name).parent}"
    shown = succeeds(machine.guard("learn", "--from-file", "--with", agent.name, "--yes", env=env))
    assert "AGENTS.md:1 (drafted by the model)" in shown and "1 saved" in shown

    built_in = ["apply_patch", "tool_search"] * (agent.name == "codex")
    offered = [tool for request in requests for tool in request.get("tools", ())]
    names = [
        tool.get("name") or tool.get("type") or tool["functionDeclarations"] for tool in offered
    ]
    assert requests and list(filter(None, names)) == built_in
    assert "guard" not in json.dumps(offered)
    assert agent.name != "claude" or "haiku" in requests[0]["model"]
    own = (path for path in (machine.home / f".{agent.name}").rglob("*") if path.is_file())
    assert [path for path in own if b"ZEBRA" in path.read_bytes()] == []
