"""The end of a turn, and the skill."""

import json

import pytest

from guard.harness import adapter, registry
from guard.host.context import Context
from tests.live.agents import all_but
from tests.live.model import DONE, PROMPT, STOP, Call
from tests.live.relay import Relay
from tests.live.steps import install
from tests.live.terminal import Terminal

SAY_NO_LAST_MESSAGE = ("copilot", "droid", "openhands")


def events(agent, relay):
    context = Context.current()
    spec = registry.load_spec(context, agent.name)
    return [adapter.parse_event(context, spec, payload, name) for name, payload in relay.sent()]


@pytest.mark.live
def test_a_turn_ends_once_and_the_skill_is_offered(agent, machine):
    relay = Relay(agent)
    agent.turn(agent.shell("touch harmless"))
    (end,) = (event for event in events(agent, relay) if event.kind == "turn_end")
    (call,) = (event for event in events(agent, relay) if event.kind == "before_tool")
    assert (end.session, end.cwd) == (call.session, str(machine.project))
    assert end.last_message.strip() == ("" if agent.name in SAY_NO_LAST_MESSAGE else DONE)
    assert "guard-learn" in agent.model.requests[0]
    assert machine.records("error") == []


@pytest.fixture
def work(agent, machine):
    """The script of an agent that changes src/ by a program, and stops before it has tested."""
    rule = {
        "id": "live.test-first",
        "action": "deny",
        "when": {"effect": "finish", "changed": "src/"},
        "requires": {"when": {"effect": "run", "program": "check"}, "since": "edit"},
        "message": "REASON-FOR-SENDING-BACK",
    }
    machine.write(
        machine.config / "policies/finish.yaml", json.dumps({"version": 1, "rules": [rule]})
    )
    machine.commit({"src/app.txt": "one\n", ".gitignore": "checked\n"})
    machine.write("generate", "#!/bin/sed -nf\nw src/app.txt\n").chmod(0o755)
    machine.write("check", "#!/bin/sh\ntouch checked\n").chmod(0o755)
    return [agent.shell("./generate README.md"), STOP, agent.shell("./check")]


def was_sent_back_once(agent):
    told = [request.count("REASON-FOR-SENDING-BACK") for request in agent.model.requests]
    return (agent.machine.project / "checked").exists() and told[-3] == 0 < told[-2] == told[-1]


@pytest.mark.live(*all_but("opencode", "kilo", "openclaw"))
def test_an_agent_that_stops_untested_is_sent_back_and_then_let_go(agent, machine, work):
    relay = Relay(agent)
    if agent.name == "cline":
        agent.run_unattended()
    if agent.name == "hermes":  # it asks only in a turn that has used one of its file tools
        work.insert(0, Call("write_file", {"path": "plan.md", "content": "A plan.\n"}))
    agent.turn(*work)
    assert was_sent_back_once(agent)
    kinds = [event.kind for event in events(agent, relay)]
    assert kinds.count("turn_end") == 2
    assert "turn_start" not in kinds[kinds.index("turn_end") :]
    assert machine.records("error") == []


@pytest.mark.live("opencode", "kilo")
def test_it_is_sent_back_in_a_terminal(agent, work):
    relay = Relay(agent)
    agent.model.script = work
    with Terminal(agent, "--prompt", PROMPT) as terminal:
        terminal.wait_until(lambda: [name for name, _ in relay.sent()].count("session.idle") == 2)
    assert was_sent_back_once(agent)
    assert [event.kind for event in events(agent, relay)].count("turn_start") == 1


@pytest.mark.live("opencode", "openclaw", "hermes")
def test_where_it_cannot_be_sent_back_the_reason_opens_its_next_turn(agent, work):
    install(agent)
    agent.turn(work[0])
    assert not agent.model.saw("REASON-FOR-SENDING-BACK")
    agent.arguments += ["--continue"] * (agent.name != "openclaw")
    agent.turn()
    assert "REASON-FOR-SENDING-BACK" in agent.model.requests[0]
