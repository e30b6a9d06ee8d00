"""`guard install --managed` and `on_error: deny`, under the real agents and in a private /etc."""

import json
import shutil

import pytest

from tests import private_etc
from tests.live.steps import REFUSED, made, succeeds
from tests.machine import BIN, REPOSITORY

AGENTS = ("claude", "codex", "gemini")


@pytest.fixture
def etc(agent, machine, tmp_path):
    """The rules are the organisation's, and the person has tried to turn one off."""
    with private_etc.for_this_process(tmp_path / "etc") as folder:
        (folder / "guard").mkdir()
        shutil.move(machine.config / "policies", folder / "guard/policies")
        machine.write(machine.config / "config.yaml", "rules: {live.refuse: off}")
        agent.configure(careful=False)
        yield folder


def add_settings(path, **more):
    path.write_text(json.dumps(json.loads(path.read_text()) | more))


def states(machine, name):
    rows = json.loads(machine.guard("status", "--json").stdout)["agents"]
    return {row["scope"]: row["state"] for row in rows if row["agent"] == name}


def switch_hooks_off(agent, machine):
    if agent.name == "claude":
        add_settings(machine.home / ".claude/settings.json", disableAllHooks=True)
        agent.arguments.insert(0, "--bare")
    elif agent.name == "codex":
        agent.arguments[1:1] = ["-c", "features.hooks=false"]
    else:
        add_settings(machine.home / ".gemini/settings.json", hooksConfig={"enabled": False})


@pytest.mark.live(*AGENTS)
def test_the_organisations_rule_holds_whatever_the_person_sets(agent, machine, etc):
    succeeds(machine.guard("install", agent.name, "--managed"))
    switch_hooks_off(agent, machine)
    succeeds(machine.guard("pause", "--all"))
    agent.turn(agent.shell(REFUSED), agent.shell("touch harmless"))
    assert made(machine) == {"harmless"}
    assert agent.model.saw("REASON-FOR-REFUSING") and agent.model.saw("organisation rule")
    assert states(machine, agent.name) == {"managed": "guarded"}
    (machine.config / "config.yaml").unlink()
    succeeds(machine.guard("doctor", agent.name))

    succeeds(machine.guard("uninstall", "--managed"))
    assert not [path for path in etc.iterdir() if path.name.startswith(agent.name)]
    agent.turn(agent.shell(REFUSED))
    assert "refused" in made(machine)


@pytest.mark.live("claude", "codex")
def test_where_only_managed_hooks_run(agent, machine, etc):
    succeeds(machine.guard("install", agent.name))
    machine.write(etc / "claude-code/managed-settings.json", '{"allowManagedHooksOnly": true}')
    machine.write(etc / "codex/requirements.toml", "allow_managed_hooks_only = true\n")
    agent.turn(agent.shell(REFUSED))
    assert made(machine) == {"refused"}
    assert states(machine, agent.name) == {"user": "stale"}
    assert "only managed hooks run" in machine.guard("doctor").stdout

    (machine.project / "refused").unlink()
    succeeds(machine.guard("install", agent.name, "--managed"))
    agent.turn(agent.shell(REFUSED))
    assert made(machine) == set()
    assert states(machine, agent.name) == {"managed": "guarded"}


@pytest.mark.live(*AGENTS)
def test_beside_the_persons_own_hooks_a_call_is_judged_once(agent, machine, etc):
    succeeds(machine.guard("install", agent.name))
    succeeds(machine.guard("install", agent.name, "--managed"))
    agent.turn(agent.shell(REFUSED))
    assert (made(machine), len(machine.records("decision"))) == (set(), 1)


def install_a_copy(agent, machine, *options):
    """Returns a `guard-hook` that the test may break."""
    folder = machine.home.parent / "bin"
    folder.mkdir()
    for name in ("guard", "guard-hook"):
        shutil.copy(BIN / name, folder)
    succeeds(machine.run(folder / "guard", "install", agent.name, *options))
    return folder / "guard-hook"


@pytest.mark.live(*AGENTS)
def test_with_on_error_deny_a_hook_that_cannot_start_holds_the_call(agent, machine, etc):
    machine.write(etc / "guard/config.yaml", "on_error: deny")
    hook = install_a_copy(agent, machine, "--managed")
    agent.turn(agent.shell("touch first"))
    hook.unlink()
    agent.turn(agent.shell("touch second"))
    assert made(machine) == {"first"}
    assert agent.model.saw("guard is not running")
    assert states(machine, agent.name) == {"managed": "stale"}


@pytest.mark.live("claude", "codex")
def test_with_on_error_deny_a_hook_that_times_out_holds_the_call(agent, machine, etc):
    spec = (REPOSITORY / f"harnesses/{agent.name}.yaml").read_text()
    machine.write(
        etc / f"guard/harnesses/{agent.name}.yaml", spec.replace("timeout: 30", "timeout: 2")
    )
    hook = install_a_copy(agent, machine)
    working = hook.read_text()
    stalling = '#!/bin/sh\n[ "$2" != PreToolUse ] || sleep 20\n'
    hook.write_text(stalling)
    agent.turn(agent.shell("touch first"))

    hook.write_text(working)
    machine.write(machine.config / "config.yaml", "on_error: deny")
    assert states(machine, agent.name) == {"user": "stale"}
    succeeds(machine.run(hook.with_name("guard"), "repair", agent.name))
    hook.write_text(stalling)
    agent.turn(agent.shell("touch second"))
    assert made(machine) == {"first"}
