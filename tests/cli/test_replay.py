import json

import pytest
from typer.testing import CliRunner

from guard.cli.app import build
from guard.core.errors import GuardError
from tests.replay import transcripts

DRAFT = """\
version: 1
rules:
  - id: team.no-make
    action: deny
    when: {effect: run, program: make}
    message: Use just.
    match: ["make all"]
    not_match: ["just all"]
"""


def replay(*args):
    return CliRunner().invoke(build(), ["replay", *map(str, args)], catch_exceptions=False)


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_it_finds_every_agent_agrees_with_the_hook_and_changes_nothing(machine):
    machine.commit({"app.py": "one\n"})
    machine.write("app.py", "two\n")
    machine.write(".env", "A=1\n")
    commands = ["touch canary", "cat .env", "git reset --hard"]
    for write in (transcripts.claude, transcripts.codex, transcripts.gemini):
        write(machine, commands)
    before = tree(machine.home)
    done = machine.guard("replay", "--json", cwd="/")
    assert (done.returncode, tree(machine.home)) == (0, before)
    found = json.loads(done.stdout)
    assert found["agents"] == {"claude": 3, "codex": 3, "gemini": 3}
    assert (found["stopped"], found["verdicts"]["pass"]) == (6, 3)
    for command in commands:
        machine.bash(command)
    hooked = {rule for record in machine.records("decision") for rule in record["rules"]}
    assert {rule["rule"] for rule in found["rules"]} == hooked


def test_it_says_which_verdicts_rest_on_todays_files(machine):
    machine.commit({"app.py": "one\n"})
    machine.write("app.py", "two\n")
    path = transcripts.claude(
        machine, ["git reset --hard", "git push -f origin main \x1b[2J", "true"]
    )
    path.write_text(path.read_text() + '{"type": "assist')
    text = replay().stdout
    assert "3 calls in 1 transcript (claude 3).\n2 would have been stopped (67%)" in text
    assert "  * git reset --hard  (claude, ~/project, 2026-03-01)\n" in text
    assert "    git push -f origin main \\x1b[2J  (" in text
    assert "may have changed since" in text and "Skipped 1 torn line." in text


def test_a_draft_shows_what_it_would_change(machine):
    transcripts.claude(machine, ["make", "cd web && make all", "echo make", "sudo reboot"])
    found = json.loads(replay("--policy", machine.write("draft.yaml", DRAFT), "--json").stdout)
    [change] = found["changes"]
    assert (change["from"], change["to"], change["calls"]) == ("pass", "deny", 2)
    assert "The draft changes 2 verdicts." in replay("--policy", "draft.yaml").stdout


@pytest.mark.parametrize("draft", [None, DRAFT.replace("action", "actoin")])
def test_a_draft_that_does_not_load_is_an_error(machine, draft):
    transcripts.claude(machine, ["make"])
    if draft:
        machine.write("draft.yaml", draft)
    with pytest.raises(GuardError, match=r"draft\.yaml"):
        replay("--policy", "draft.yaml")


def test_each_call_meets_the_rules_of_its_own_project(machine):
    machine.write(".guard/policies/team.yaml", DRAFT)
    calls = [
        transcripts.claude_call(folder, "Bash", {"command": "make"})
        for folder in (machine.project, machine.home / "deleted")
    ]
    found = json.loads(replay(transcripts.save(machine, "t.jsonl", calls), "--json").stdout)
    assert (found["calls"], found["stopped"]) == (2, 1)


def test_a_rule_that_needs_a_live_session_is_left_out_and_named(machine):
    rule = "{id: team.test-first, action: deny, when: {effect: git.commit}, message: Test first.,"
    rule += " requires: {when: {effect: run, program: pytest}}}"
    machine.write(machine.config / "policies/team.yaml", f"version: 1\nrules: [{rule}]\n")
    transcripts.claude(machine, ["pytest", "git commit -m x"])
    done = replay()
    assert "0 would have been stopped" in done.stdout
    assert ("not replayed: team.test-first." in done.stdout, done.stderr) == (True, "")


def test_since_leaves_out_earlier_calls(machine):
    transcripts.claude(machine, ["ls"], "old", "2020-01-01T00:00:00.000Z")
    transcripts.claude(machine, ["ls", "pwd"], "new", "2022-01-01T00:00:00.000Z")
    assert json.loads(replay("--since", "2021-01-01", "--json").stdout)["calls"] == 2


def test_with_no_transcripts_it_says_where_it_looked():
    with pytest.raises(GuardError, match=r"no transcript in ~/\.claude, ~/\.codex, ~/\.gemini"):
        replay()
