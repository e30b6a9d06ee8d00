"""The end of a turn, and the skill."""

import pytest

from guard.harness import adapter, registry
from guard.host.context import Context
from tests.live.model import DONE
from tests.live.relay import Relay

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
