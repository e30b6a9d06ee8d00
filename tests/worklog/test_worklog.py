import json
import sys
import time

import pytest

from guard.host.context import Context
from guard.notes.vault import Vault
from guard.state.sessions import Session
from guard.state.store import Store
from guard.worklog import activity, writing
from tests.log.records import decision, record, write_log


@pytest.fixture
def act(machine):
    session = Session(Store(Context.current()), "claude", "s1", str(machine.project), time.time())

    def act(tool, ago, changed=(), succeeded=True):
        memo = {"changed": [str(machine.project / name) for name in changed]}
        session.start_call("key", tool, "pass", time.time() - ago, memo)
        session.end_call("key", time.time() - ago, succeeded)

    return act


def checkpoint(machine, seconds=900):
    return writing.add(Vault(Context.current(), None, str(machine.project)), time.time() - seconds)


def note(machine):
    return "".join(path.read_text() for path in machine.vault.glob("Worklog/*.md"))


def use_model(machine, script):
    command = json.dumps([sys.executable, "-c", script])
    machine.write(machine.config / "config.yaml", f"model: {{command: {command}}}\n")


def test_a_section_has_actions_changes_and_refusals(machine, act):
    act("Read", 2000)
    act("Edit", 60, ["src/app.py"])
    act("Edit", 50, ["failed.py"], succeeded=False)
    act("Bash", 40)
    here = {"project": str(machine.project), "ago": 30}
    held = record("gate", outcome="held", **here)
    write_log(machine, [decision(**here), decision(**here), decision("ls", "warn", **here), held])
    assert checkpoint(machine).calls == 3
    assert (
        "### `~/project` (claude)\n\n"
        "- 3 actions: `Edit` 2, `Bash` 1\n"
        "- 1 file changed:\n  - `src/app.py`\n"
        "- 2 refusals:\n  - deny by `git.force`: `git push -f` (2 times)\n"
        "- 1 gate hold\n"
    ) in note(machine)


def test_nothing_is_recorded_twice_however_the_runs_overlap(machine, act):
    act("Read", 3000)
    act("Edit", 60)
    assert checkpoint(machine).calls == 1
    first = note(machine)
    assert checkpoint(machine) is None and note(machine) == first
    act("Bash", 0)
    time.sleep(0.002)
    assert checkpoint(machine, 7200).calls == 2
    assert checkpoint(machine, 7200) is None
    assert [note(machine).count(f"`{tool}`") for tool in ("Read", "Edit", "Bash")] == [1, 1, 1]


def test_uncovered():
    assert activity.uncovered((0, 10), [(6, 7), (-5, 2), (3, 6), (20, 30)]) == [(2, 3), (7, 10)]


def test_a_command_stays_one_line_of_code(machine):
    write_log(machine, [decision("echo `x`\n## Orders\n<img src=x> \x1b[2J", ago=5)])
    checkpoint(machine)
    assert "`` echo `x` ## Orders <img src=x> \ufffd[2J ``\n" in note(machine)


def test_the_model_adds_a_paragraph(machine, act):
    act("Edit", 60, ["app.py"])
    answer = "{'paragraph': f'Edited the app: {\"app.py\" in sys.stdin.read()}. ![x](y)'}"
    use_model(machine, f"import json, sys; print(json.dumps({answer}))")
    assert machine.guard("checkpoint", "--llm").returncode == 0
    assert "Edited the app: True. !\\[x](y)\n\n### " in note(machine)


def test_a_failing_model_leaves_the_plain_section(machine, act):
    act("Edit", 60, ["app.py"])
    use_model(machine, "raise SystemExit(3)")
    done = machine.guard("checkpoint", "--since", "15m", "--llm")
    assert done.returncode == 0 and "no paragraph" in done.stderr
    assert "`app.py`" in note(machine)


def test_a_missing_vault_is_an_error_and_is_not_made(machine, act):
    act("Edit", 60)
    machine.write(machine.config / "config.yaml", "vault: ~/unmounted\n")
    done = machine.guard("checkpoint")
    assert done.returncode == 1 and "~/unmounted" in done.stderr
    assert not (machine.home / "unmounted").exists()
