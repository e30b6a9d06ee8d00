"""A rule's whole life, through real processes and three agents."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

EVENTS = {
    "claude": ("UserPromptSubmit", "PreToolUse", "PostToolUse", "Bash"),
    "codex": ("UserPromptSubmit", "PreToolUse", "PostToolUse", "Bash"),
    "gemini": ("BeforeAgent", "BeforeTool", "AfterTool", "run_shell_command"),
}
RULE = "learned.npm-install"


def send(machine, agent, event, **fields):
    payload = {"hook_event_name": event, "session_id": agent, "cwd": str(machine.project)}
    done = machine.hook(agent, payload | fields)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def attempt(machine, agent, command, *, new_turn=True):
    """Whether the call was denied, and all that the hooks answered."""
    turn, before, after, tool = EVENTS[agent]
    if new_turn:
        send(machine, agent, turn, prompt="carry on")
    call = {"tool_name": tool, "tool_input": {"command": command}, "tool_use_id": uuid.uuid4().hex}
    said = send(machine, agent, before, **call)
    if '"deny"' in said:
        return True, said
    return False, said + send(machine, agent, after, tool_response={"llmContent": "Done"}, **call)


def listed(machine):
    return next(r for r in json.loads(machine.guard("policy", "--json").stdout) if r["id"] == RULE)


def test_a_mistake_climbs_the_ladder_under_three_agents_and_is_demoted(machine, warm):
    learned = machine.guard("learn", "npm install left-pad", "--message", "Use pnpm")
    assert learned.returncode == 0, learned.stderr

    for agent in EVENTS:
        denied, said = attempt(machine, agent, "cd web && npm i react")
        assert not denied and "Use pnpm" in said
        assert ("from soft to hard" in said) == (agent == "gemini")
        if agent == "claude":
            assert not attempt(machine, agent, "npm install react", new_turn=False)[0]
    assert len(machine.records("evidence")) == 3

    for agent in EVENTS:
        denied, said = attempt(machine, agent, "npm add zod")
        assert denied and "Use pnpm" in said
        assert ("from hard to verify" in said) == (agent == "codex")

    note = machine.vault / "lessons/npm-install.md"
    held, said = attempt(machine, "gemini", "pnpm add zod", new_turn=False)
    assert held and str(note) in said
    assert not attempt(machine, "gemini", f"cat {note}", new_turn=False)[0]
    assert not attempt(machine, "gemini", "pnpm add zod", new_turn=False)[0]
    assert f"[{RULE}]" in machine.claude("SessionStart", session="new", source="startup").context
    assert listed(machine).items() >= {"level": "verify", "action": "deny", "hits": 7}.items()

    assert machine.bash(f"guard policy demote {RULE}").decision == "deny"
    for level in ("hard", "soft"):
        assert machine.guard("policy", "demote", RULE).stdout == f"{RULE} is now {level}.\n"
    assert not attempt(machine, "gemini", "npm install")[0]
    moves = [record["to"] for record in machine.records("escalation")]
    assert moves == ["hard", "verify", "hard", "soft"]


@pytest.mark.slow
def test_sixteen_parallel_learns_lose_no_rule(machine, warm):
    def learn(number):
        return machine.guard("learn", f"acme{number} deploy", "-m", "Ask first").returncode

    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(learn, range(16))) == {0}
    saved = yaml.safe_load((machine.config / "policies/learned.yaml").read_text())["rules"]
    assert sorted(rule["when"]["program"] for rule in saved) == sorted(
        f"acme{n}" for n in range(16)
    )
    assert len(list(machine.vault.glob("lessons/*.md"))) == len(machine.records("control")) == 16


def test_parallel_hooks_neither_pass_a_limit_nor_lose_evidence(machine, teach):
    teach(command="acme deploy", limit=3, per="day", action="ask")
    machine.bash("ls")
    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(lambda n: machine.bash("acme deploy", session=f"s{n}"), range(16)))
    assert sum(reply.decision == "pass" for reply in replies) == 3
    assert len(machine.records("evidence")) == 13
    assert json.loads(machine.guard("escalate", "--json").stdout)[0]["turns"] == 13
    assert [record["to"] for record in machine.records("escalation")].count("hard") == 1
