import json
import re

import pytest

from guard.core.errors import GuardError
from guard.core.model import Outcome
from guard.harness import adapter, registry
from guard.host.context import Context
from tests.machine import REPOSITORY

MANUAL = (REPOSITORY / "docs/agents.md").read_text()
ACME = re.search(r"```yaml\n(version: 1\nname: acme\n.*?)```", MANUAL, re.DOTALL)[1]


def own(machine, name, text):
    return machine.write(machine.config / f"harnesses/{name}.yaml", text)


def test_the_manuals_spec_installs_and_refuses(machine):
    own(machine, "acme", ACME)
    assert machine.guard("install", "acme").returncode == 0
    assert "ok       acme" in machine.guard("doctor").stdout
    call = {"event": "before", "tool": "sh", "args": {"line": "cat .env"}}
    machine.write(".env", "TOKEN=1")
    assert json.loads(machine.hook("acme", call).stdout).keys() == {"block", "why"}


def test_the_manual_lists_every_agent_with_its_tested_version():
    specs, problems = registry.load_all(Context.current())
    assert problems == []
    for spec in specs:
        assert f"| `{spec['name']}` | {spec['tested'] or 'not verified live'} |" in MANUAL


def test_an_edit_is_seen_at_once(machine):
    own(machine, "acme", ACME)
    assert registry.load_spec(Context.current(), "acme")["title"] == "Acme"
    own(machine, "acme", ACME.replace("title: Acme", "title: Acme 2"))
    assert registry.load_spec(Context.current(), "acme")["title"] == "Acme 2"


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("tools:", "tool:", r"acme.yaml:\d+: unknown key `tool`. Did you mean `tools`"),
        ("block: true", "block: allow", "never approves"),
        ("$reason", "$why", r"`\$why` is not one of"),
        ("can: [deny]", "can: [deny, ask]", "can `ask`, but has no such reply"),
        ("name: acme", "name: other", "acme.yaml:2: `name` should be `acme`"),
        ("{shell: $line", "{patch: $line, shell: $line", "only one of"),
        ("command: $command", "command: guard", r"must be `\$command`"),
    ],
)
def test_a_mistake_is_told_with_its_line(machine, old, new, problem):
    assert old in ACME
    own(machine, "acme", ACME.replace(old, new))
    with pytest.raises(GuardError, match=problem):
        registry.load_spec(Context.current(), "acme")
    specs, problems = registry.load_all(Context.current())
    assert len(specs) == len(list((REPOSITORY / "harnesses").glob("*.yaml")))
    assert problems


def test_a_broken_copy_of_a_built_in_spec_does_not_turn_it_off(machine):
    own(machine, "claude", "events: [")
    spec = registry.load_spec(Context.current(), "claude")
    event = adapter.read_event(Context.current(), spec, {"hook_event_name": "SessionStart"})
    assert "harnesses/claude.yaml:" in adapter.render(Context.current(), spec, event, Outcome())[0]


def test_an_unknown_agent_gets_a_suggestion():
    with pytest.raises(GuardError, match="Did you mean `claude`"):
        registry.load_spec(Context.current(), "cluade")


def test_loading_can_leave_the_cache_alone(machine):
    registry.load_all(Context.current(), write_cache=False)
    assert not machine.cache.exists()
