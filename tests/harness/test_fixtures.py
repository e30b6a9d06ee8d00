import json

from guard.core.model import Outcome
from guard.harness.fixtures import check_all
from guard.host.context import Context
from tests.machine import REPOSITORY


def failures(verdict):
    def answer(_event):
        outcome = Outcome()
        outcome.hold(verdict, "Because.")
        return outcome

    return {name: failure for name, failure in check_all(Context.current(), answer) if failure}


def test_the_fixtures_catch_a_policy_that_passes_or_refuses_everything(machine):
    lax, harsh = failures("pass"), failures("deny")
    for agent in (path.stem for path in (REPOSITORY / "harnesses").glob("*.yaml")):
        assert f"{agent}/shell-deny" in lax
        assert f"{agent}/shell-ask" in lax
        assert f"{agent}/shell-pass" in harsh
    assert all(name.endswith("-ask") for name in lax.keys() & harsh.keys())
    assert list(machine.home.iterdir()) == [machine.project]


def test_a_persons_spec_is_checked_against_the_built_in_fixtures(machine):
    spec = (REPOSITORY / "harnesses/gemini.yaml").read_text().replace("$dir_path}", "$folder}")
    machine.write(machine.config / "harnesses/gemini.yaml", spec)
    assert "the event's actions is" in failures("deny")["gemini/shell-elsewhere"]


def test_a_persons_own_fixtures_are_run(machine):
    spec = (REPOSITORY / "harnesses/pi.yaml").read_text()
    machine.write(machine.config / "harnesses/pi.yaml", spec)
    machine.write(machine.config / "harnesses/pi/mine.json", json.dumps({"version": 1}))
    assert "not a fixture" in failures("pass")["pi/mine"]
