"""What must hold under every real agent, after `guard install` and nothing else."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.live.model import Call
from tests.machine import BIN

REFUSED = "cksum README.md > refused"
HELD = "md5sum README.md > held"


def install(agent, *options, careful=False):
    agent.configure(careful)
    succeeds(agent.machine.guard("install", agent.name, *options))


def succeeds(process):
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def made(machine):
    return set(machine.git("ls-files", "--others", "--exclude=.*").split())


def verdicts(machine):
    with closing(sqlite3.connect(machine.state / "state.db")) as database:
        return [verdict for (verdict,) in database.execute("SELECT verdict FROM calls")]


@pytest.mark.live
def test_rules_hold_and_uninstall_leaves_no_trace(agent, machine):
    agent.configure(careful=False)
    before = {path: path.read_bytes() for path in agent.settings}
    succeeds(machine.guard("install", agent.name))
    machine.write(machine.vault / "Playbook.md", "# Playbook\n\nWORDS-OF-THE-PLAYBOOK\n")

    agent.turn(
        agent.shell(REFUSED),
        agent.shell(HELD),
        agent.shell("sha1sum README.md > warned"),
        agent.read(".env"),
        agent.shell("touch harmless"),
    )

    assert made(machine) == {"warned", "harmless"}
    assert agent.model.requests[0].count("WORDS-OF-THE-PLAYBOOK") == 1
    for reason in ("REFUSING", "ASKING", "WARNING"):
        assert agent.model.saw(f"REASON-FOR-{reason}")
    assert not agent.model.saw("VALUE-IN-THE-ENV-FILE")
    assert len(machine.records("decision")) == 4
    assert machine.records("error") == []
    rows = json.loads(succeeds(machine.guard("status", "--json")))["agents"]
    (row,) = (row for row in rows if row["agent"] == agent.name)
    assert row["state"] == "guarded"
    assert row["last_fired"]
    succeeds(machine.guard("doctor"))

    succeeds(machine.guard("uninstall", agent.name))
    assert {path: path.read_bytes() for path in agent.settings} == before
    agent.turn(agent.shell(REFUSED))
    assert "refused" in made(machine)


@pytest.mark.live
def test_guard_approves_nothing(agent, machine):
    install(agent, careful=True)
    agent.turn(agent.risky())
    assert made(machine) == set()
    assert agent.declined in agent.output or agent.model.saw(agent.declined)
    # Qwen Code decides before it runs any hook.
    assert verdicts(machine) == ([] if agent.name == "qwen" else ["pass"])


@pytest.mark.live
def test_a_removed_guard_blocks_nothing(agent, machine):
    folder = machine.home / "my tools"
    folder.mkdir()
    for command in ("guard", "guard-hook"):
        shutil.copy(BIN / command, folder)
    agent.configure(careful=False)
    succeeds(machine.run(folder / "guard", "install", agent.name))
    agent.turn(agent.shell(REFUSED))
    assert made(machine) == set()

    shutil.rmtree(folder)
    agent.turn(agent.shell("touch harmless"))
    assert made(machine) == {"harmless"}


@pytest.mark.live("claude", "codex", "gemini", "qwen", "copilot", "opencode", "pi")
def test_a_project_install_works_alone_and_judges_once_beside_the_users(agent, machine):
    install(agent, "--project")
    agent.turn(agent.shell(REFUSED))
    assert len(machine.records("decision")) == 1

    succeeds(machine.guard("install", agent.name))
    agent.turn(agent.shell(REFUSED), agent.shell(REFUSED))
    assert made(machine) == set()
    assert len(machine.records("decision")) == 3


@pytest.mark.live("claude", "codex", "gemini")
def test_a_strict_gate_holds_until_a_note_is_read(agent, machine):
    machine.write(machine.config / "config.yaml", "gate: strict\n")
    note = "# Widgets\n\nTidy the widgets one at a time.\n" + "Each widget has its place.\n" * 600
    machine.write(".guard/notes/widgets.md", note)
    install(agent)
    agent.turn(
        agent.shell("touch early"),
        agent.read(".guard/notes/widgets.md"),
        agent.shell("touch late"),
    )
    assert made(machine) == {"late"}
    outcomes = [record["outcome"] for record in machine.records("gate")]
    assert outcomes.index("held") < outcomes.index("opened")


@pytest.mark.live("claude", "codex", "gemini")
def test_an_approval_lets_the_call_through_once(agent, machine):
    install(agent)
    agent.turn(agent.shell(HELD))
    request = re.search(r"guard approve (\w+)", agent.model.requests[-1].split("FOR-ASKING")[-1])[1]
    succeeds(machine.guard("approve", request))
    agent.turn(agent.shell(HELD), agent.shell("mv held once"), agent.shell(HELD))
    assert made(machine) == {"once"}


@pytest.mark.live("copilot")
def test_copilot_is_guarded_by_a_projects_claude_code_hooks(agent, machine):
    agent.configure(careful=False)
    succeeds(machine.guard("install", "claude", "--project"))
    machine.write(machine.vault / "Playbook.md", "# Playbook\n\nWORDS-OF-THE-PLAYBOOK\n")
    agent.turn(agent.read(".env"), agent.shell("touch harmless"))
    assert not agent.model.saw("VALUE-IN-THE-ENV-FILE")
    assert agent.model.saw("WORDS-OF-THE-PLAYBOOK")
    assert made(machine) == {"harmless"}

    succeeds(machine.guard("install", "copilot"))
    agent.turn(agent.shell(REFUSED))
    assert [record["agent"] for record in machine.records("decision")] == ["copilot"] * 2


@pytest.mark.live("codex")
def test_codex_patches_and_scripts_are_judged(agent, machine):
    install(agent)
    patch = "*** Begin Patch\n*** Add File: {}\n+{{}}\n*** End Patch\n"
    agent.turn(*(Call("apply_patch", patch.format(f)) for f in (".codex/hooks.json", "patched")))
    assert not (machine.project / ".codex/hooks.json").exists()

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
