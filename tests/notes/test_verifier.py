import json
import time

import pytest

from tests.notes.agent import primed_agent
from tests.notes.sample import TASK, fill

TERRAFORM = "infra/Terraform state lock.md"
COFFEE = "office/Coffee.md"
REQUIRE = "gate: strict\nverifier: {mode: require}\n"


@pytest.fixture(autouse=True)
def vault(warm):
    fill(warm)


def at_work(machine, config, task=TASK):
    agent = primed_agent(machine, config)
    agent.prompt(task)
    return agent


def model(script):
    return f"model: {{command: {json.dumps(['sh', '-c', script])}}}\n"


def verdicts(machine):
    return [(record["verdict"], record["decided_by"]) for record in machine.records("consult")]


def test_by_default_it_warns_and_names_better_notes(machine):
    agent = at_work(machine, "gate: strict")
    agent.prompt("yes please")
    warning = agent.read(COFFEE).said
    assert "off-topic" in warning
    assert TERRAFORM in warning
    assert not agent.is_held()
    assert agent.read(TERRAFORM).said == ""
    assert verdicts(machine) == [("off-topic", "keywords"), ("relevant", "guard")]


def test_a_note_read_in_parts_gets_one_warning_a_turn(machine):
    agent = at_work(machine, "")
    assert ["off-topic" in agent.read(COFFEE).said for _ in range(2)] == [True, False]
    agent.prompt(TASK)
    assert "off-topic" in agent.read(COFFEE).said


def test_require_closes_the_gate_until_a_fitting_note_is_read(machine):
    agent = at_work(machine, REQUIRE)
    agent.read(COFFEE)
    assert agent.is_held()
    agent.read(TERRAFORM)
    agent.read(COFFEE)
    assert not agent.is_held()


def test_an_echo_or_the_index_proves_nothing_but_the_cap_holds(machine):
    agent = at_work(machine, REQUIRE)
    agent.shell(f"guard notes search {TASK}")
    assert agent.is_held()
    agent.read("index.md")
    assert agent.is_held()
    agent.read(COFFEE)
    assert not agent.is_held()


def test_a_search_is_enough_when_no_note_fits(machine):
    agent = at_work(machine, REQUIRE, "write a haiku about autumn")
    agent.shell("guard notes search haiku")
    assert not agent.is_held()


def test_the_model_decides_only_the_middle_and_hears_of_earlier_misses(machine):
    fill(machine, {"Doors.md": "The lock of the office door sticks. State your name."})
    script = """cat >> ~/asked; echo '{"relevant": false}'"""
    agent = at_work(machine, REQUIRE + model(script), TASK + " in dynamodb, force unlock it")
    agent.read(COFFEE)
    agent.read("Doors.md")
    assert verdicts(machine) == [("off-topic", "keywords"), ("off-topic", "model")]
    assert agent.is_held()
    asked = (machine.home / "asked").read_text()
    assert (asked.count('"task"'), COFFEE in asked) == (1, True)


def test_a_model_that_fails_counts_as_relevant_and_is_logged(machine):
    agent = at_work(machine, REQUIRE + model("echo Perhaps"), "my latte tastes of chalk")
    agent.read(COFFEE)
    assert not agent.is_held()
    assert verdicts(machine) == [("relevant", "model-error")]
    assert "Perhaps" in machine.records("error")[0]["message"]


def test_in_warn_mode_the_agent_does_not_wait_and_hears_with_a_later_call(machine):
    script = """until [ -e ~/go ]; do sleep 0.05; done; echo '{"relevant": false}'"""
    agent = at_work(machine, model(script), "my latte tastes of chalk")
    assert agent.read(COFFEE).said == ""
    machine.write(machine.home / "go")
    give_up = time.monotonic() + 60
    while not verdicts(machine) and time.monotonic() < give_up:
        time.sleep(0.05)
    assert verdicts(machine) == [("off-topic", "model")]
    assert "off-topic" in agent.shell("ls").said
    assert agent.shell("ls").said == ""


def test_a_verifier_that_fails_opens_the_gate(machine, monkeypatch):
    agent = at_work(machine, REQUIRE)
    monkeypatch.setenv("GUARD_VERIFY_HIGH", "most")
    agent.may_fail = True
    assert "GUARD_VERIFY_HIGH" in "".join(agent.read(COFFEE).notices)
    assert not agent.is_held()
