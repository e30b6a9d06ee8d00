"""The skill, installs that an older guard wrote, and files in another of an agent's layouts."""

import json

import pytest
import yaml

from guard.host.context import Context
from guard.install import survey
from tests.machine import REPOSITORY


def row(agent):
    (wiring,), _ = survey.survey(Context.current(), [agent])
    return wiring.state, wiring.outdated


@pytest.mark.parametrize("agent", ["codex", "pi"])
def test_an_older_install_is_still_guarded_and_a_repair_completes_it(cli, warm, agent):
    spec = yaml.safe_load((REPOSITORY / f"harnesses/{agent}.yaml").read_text())
    del spec["install"]["skills"]
    if agent == "codex":
        del spec["install"]["hooks"]["events"]["Stop"]
    else:
        spec["install"]["plugin"][0]["sources"] = ["shims/bridge.js"]
    older = warm.write(
        warm.config / f"harnesses/{agent}.yaml", yaml.safe_dump(spec, sort_keys=False)
    )
    cli("install", agent)
    older.unlink()

    assert row(agent) == ("guarded", True)
    assert "Run: guard repair" in cli("doctor", agent)
    assert "guard-learn/SKILL.md" in cli("repair")
    assert row(agent) == ("guarded", False)
    cli("uninstall")
    assert not (warm.home / f".{agent}").exists()


def test_the_skill_comes_and_goes_unless_the_person_has_made_it_their_own(cli, machine):
    skill = machine.home / ".claude/skills/guard-learn/SKILL.md"
    cli("install", "claude")
    text = skill.read_text()
    assert text.startswith((REPOSITORY / "guard/learn/SKILL.md").read_text())
    assert yaml.safe_load(text.split("---")[1])["name"] == skill.parent.name
    cli("uninstall")
    assert not skill.parent.parent.exists()

    cli("install", "claude")
    skill.write_text("Mine.\n")
    cli("repair")
    assert row("claude") == ("guarded", False)
    cli("uninstall")
    assert skill.read_text() == "Mine.\n"


@pytest.mark.parametrize("above", [[], ["hooks"]])
def test_openhands_hooks_join_the_layout_that_the_file_has(cli, machine, above):
    theirs = {"pre_tool_use": [{"hooks": [{"command": "lint"}]}]}
    before = json.dumps({"hooks": theirs} if above else theirs)
    file = machine.write(machine.home / ".openhands/hooks.json", before)
    cli("install", "openhands")
    events = json.loads(file.read_text())
    events = events["hooks"] if above else events
    assert "hooks" not in events
    assert "PreToolUse" not in events
    assert "guard-hook" in json.dumps(events["pre_tool_use"][1])
    assert row("openhands") == ("guarded", False)
    cli("uninstall")
    assert file.read_text() == before


@pytest.mark.parametrize(
    ("agent", "path"),
    [("openhands", "project/.openhands/hooks.json"), ("droid", ".factory/hooks.json")],
)
def test_a_file_that_takes_the_place_of_guards_hooks_is_noticed(cli, machine, agent, path):
    cli("install", agent)
    machine.write(machine.home / path, '{"PreToolUse": [{"hooks": [{"command": "lint"}]}]}')
    assert row(agent) == ("stale", False)
