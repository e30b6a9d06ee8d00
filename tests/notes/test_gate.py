import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from guard.core.model import Abilities, Event
from guard.host.context import Context
from guard.notes.library import Library
from guard.notes.stages import gate
from guard.notes.vault import Vault
from guard.policy.loading import load_policy
from guard.run import Run
from guard.state import pause
from guard.worklog import writing
from tests.notes.agent import Agent, primed_agent
from tests.notes.sample import NOTES, TASK, fill

TERRAFORM = "infra/Terraform state lock.md"
RULE = """
version: 1
rules:
  - id: team.runbook
    action: consult
    when: {effect: run, program: shipit}
    message: Shipping has a runbook.
    notes: [Stuck apply]
    match: [shipit]
    not_match: [ls]
"""


@pytest.fixture(autouse=True)
def vault(warm):
    fill(warm)


@pytest.fixture
def strict(machine):
    agent = primed_agent(machine, "gate: strict\nvault_servers: [Obsidian]")
    agent.prompt(TASK)
    return agent


def gate_log(machine):
    return [(record["outcome"], record["why"]) for record in machine.records("gate")]


def test_a_match_is_handed_over_once_until_it_changes_or_the_context_is_compacted(machine):
    agent = primed_agent(machine)
    assert "DynamoDB" in agent.prompt(TASK).said
    assert not agent.is_held()
    assert "DynamoDB" not in agent.prompt(TASK).said
    machine.write(machine.vault / TERRAFORM, NOTES[TERRAFORM] + "Then tell Ops.")
    assert "tell Ops" in agent.prompt(TASK).said
    agent.start("compact")
    assert "DynamoDB" in agent.prompt("yes, go on").said


@pytest.mark.parametrize("prompt", ["write a haiku about autumn", "yes", ""])
def test_with_no_match_the_gate_is_open_and_silent(machine, prompt):
    agent = primed_agent(machine)
    assert agent.prompt(prompt).said == ""
    assert not agent.is_held()


def test_worklogs_are_found_by_a_search_but_never_offered(machine):
    earlier = Agent(machine, session="earlier")
    earlier.call({"effect": "write", "path": "zebra/quagga.py", "content": ""}, wait=0)
    vault = Vault(Context.current(), None, str(machine.project))
    written = vault.name(writing.add(vault, 0).path)
    assert [hit.name for hit in Library(vault).search("zebra quagga", 5)] == [written]

    agent = Agent(machine)
    assert "Worklog" not in agent.start().said
    assert agent.prompt("zebra quagga").said == ""
    assert not agent.is_held()


def test_off_hands_over_nothing(machine):
    agent = primed_agent(machine, "gate: off")
    assert agent.prompt(TASK).said == agent.read("office/Coffee.md").said == ""


@pytest.mark.parametrize(
    "action",
    [
        {"effect": "read", "path": "VAULT/backend/Money.md"},
        {"effect": "read", "path": "VAULT", "recursive": True, "pattern": "lock"},
        {"shell": "cd VAULT && cat backend/Money.md 2>/dev/null | head"},
        {"shell": "cat ~/link/backend/Money.md"},
        {"shell": "grep -ri lock VAULT"},
        {"shell": "rg lock VAULT/infra"},
        {"shell": "cat VAULT/*/*.md"},
        {"shell": "guard notes search --limit 3 'state lock'"},
        {"shell": "guard notes show 'Stuck apply' --json"},
        {"mcp": "search", "server": "guard", "arguments": {"query": "lock"}},
        {"mcp": "read", "server": "guard", "arguments": {"note": "Money"}},
        {"mcp": "get_file_contents", "server": "obsidian", "arguments": {"filepath": "x"}},
    ],
    ids=str,
)
def test_any_route_is_a_consult(machine, strict, action):
    (machine.home / "link").symlink_to(machine.vault)
    for key in action.keys() & {"shell", "path"}:
        action = action | {key: action[key].replace("VAULT", str(machine.vault))}
    assert strict.call(action).verdict == "pass"
    assert not strict.is_held()
    assert gate_log(machine) == [("opened", "consulted")]


def test_what_is_no_consult_leaves_the_gate_shut(machine, strict):
    assert strict.read(TERRAFORM, succeeded=False).verdict == "pass"
    assert not strict.is_held("guard notes show 'No such note'")
    assert not strict.is_held(f"ls {machine.vault}")
    assert not strict.is_held(f"wc -l {machine.vault}/backend/Money.md")
    assert not strict.is_held(role="question")
    assert not strict.is_held(role="discovery")
    assert strict.is_held("echo guard notes search lock")
    assert strict.is_held(f"cat {machine.vault}/backend/Money.md && touch a.txt")


def test_two_holds_then_it_opens_and_a_batch_counts_once(machine, strict):
    assert all(strict.is_held(f"touch {name}", wait=0.01) for name in "abc")
    assert strict.is_held()
    assert not strict.is_held()
    assert not strict.is_held()
    assert gate_log(machine)[3:] == [("held", "strict"), ("opened", "the limit of two holds")]


def test_only_a_new_task_from_a_person_shuts_the_gate_again(strict):
    strict.read(TERRAFORM)
    for prompt in ("yes, go on", "ok, try that with sudo", "好的继续"):
        strict.prompt(prompt)
        assert not strict.is_held()
    strict.prompt("the build has finished compiling everything", human=False)
    assert not strict.is_held()
    strict.prompt("ok, now the invoice amounts")
    assert strict.is_held("ls")


def test_each_subagent_has_its_own_gate(machine, strict):
    strict.read(TERRAFORM)
    helper = Agent(machine, subagent="a1")
    assert TERRAFORM in helper.shell("ls").reasons[0]
    assert not strict.is_held()
    helper.read(TERRAFORM)
    assert not helper.is_held()


def test_the_gate_opens_when_there_is_nothing_to_read(machine, strict):
    shutil.rmtree(machine.vault)
    assert not strict.is_held()
    assert gate_log(machine) == [("opened", "there are no notes")]


def test_the_model_command_meets_no_gate(machine, strict, monkeypatch):
    monkeypatch.setenv("GUARD_NESTED", "1")
    assert not strict.is_held()
    machine.env["GUARD_NESTED"] = "1"
    assert machine.claude("SessionStart").json == {}
    assert machine.claude("UserPromptSubmit", prompt=TASK).json == {}


def test_a_pause_lifts_the_gate(strict):
    pause.begin(Context.current(), 600, everything=False)
    assert not strict.is_held()
    assert strict.read("office/Coffee.md").said == ""


def test_require_shuts_the_gate_until_those_notes_are_read(machine):
    agent = primed_agent(machine)
    event = Event("after_tool", cwd=str(machine.project), can=Abilities(), **agent.identity)
    run = Run(Context.current(), event, load_policy(Context.current(), event.cwd))
    gate.require(run, ["Money"])
    assert "backend/Money.md" in agent.shell("touch a.txt").reasons[0]
    agent.read("backend/Money.md")
    gate.require(run, ["Money"])
    assert not agent.is_held()


def test_a_consult_rule_holds_once_with_its_note(machine):
    machine.write(machine.config / "policies/team.yaml", RULE)
    agent = primed_agent(machine, "gate: off")
    held = agent.shell("shipit")
    assert (held.verdict, "DynamoDB" in held.said) == ("consult", True)
    assert agent.shell("shipit").said == ""
    agent.start("compact")
    assert agent.is_held("shipit")


def test_a_consult_rule_tells_the_person_of_a_missing_note(machine):
    machine.write(machine.config / "policies/team.yaml", RULE.replace("Stuck apply", "Gone"))
    agent = primed_agent(machine)
    assert "names `Gone`" in "".join(agent.shell("shipit").notices)
    assert not agent.is_held("shipit")


def test_with_unusable_state_nothing_is_held_and_the_note_still_arrives(machine):
    machine.write(machine.config / "policies/team.yaml", RULE)
    machine.write(machine.config / "config.yaml", "gate: strict")
    (machine.state / "state.db").mkdir(parents=True)
    outcome = Agent(machine).shell("shipit")
    assert outcome.reasons == []
    assert "DynamoDB" in outcome.said
    assert "Friday" in Agent(machine).start().said


def test_a_strict_turn_through_real_hooks(machine):
    machine.write(machine.config / "config.yaml", "gate: strict")
    assert "Friday" in machine.claude("SessionStart", source="startup").context
    machine.claude("UserPromptSubmit", prompt=TASK)
    held = machine.bash("ls")
    assert (held.decision, TERRAFORM in held.reason) == ("deny", True)

    def read(name):
        return machine.use_tool("Read", {"file_path": str(machine.vault / name)})[0].decision

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(read, NOTES)) == {"pass"}
    assert machine.bash("ls").decision == "pass"
    assert sorted(record["note"] for record in machine.records("consult")) == sorted(NOTES)
    assert gate_log(machine) == [("held", "strict"), ("opened", "consulted")]


def test_an_ordinary_call_loads_nothing_of_the_search(machine):
    call = {"tool_name": "Read", "tool_input": {"file_path": "README.md"}, "session_id": "s"}
    for event in ("PreToolUse", "PostToolUse"):
        payload = call | {"hook_event_name": event, "cwd": str(machine.project)}
        machine.hook("claude", payload)
        imports = machine.hook("claude", payload, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        assert "guard.pipeline" in imports
        assert "guard.notes.index" not in imports
