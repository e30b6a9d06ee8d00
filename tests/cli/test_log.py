import csv
import io
import json
import subprocess

import pytest
from typer.testing import CliRunner

from guard.cli.app import build
from guard.core.errors import GuardError
from guard.host.context import Context
from guard.log import writer
from tests.log.records import DAY, decision, record, write_log
from tests.machine import BIN

HOSTILE = "=cmd|' /C calc'!A0 \x1b]0;title\x07\x1b[2J\x9b31m\r\u202e"


def log(*args):
    return CliRunner().invoke(build(), ["log", *args], catch_exceptions=False)


@pytest.fixture
def history(machine):
    return write_log(
        machine,
        [
            decision("git push -f", ago=3 * DAY, id="a" * 12),
            decision("rm -rf src", "ask", "files.delete", 7300, id="b" * 12, agent="codex"),
            decision("npm ci", "warn", "team.pnpm", 60, id="c" * 12, project="/srv/blog", cwd="/"),
            record("gate", 30, id="d" * 12, outcome="held", why="strict"),
        ],
    )


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "abcd"),
        ("-n 2", "cd"),
        ("--since 2h", "cd"),
        ("--since 1d --until 1h", "b"),
        ("--since 2001-01-01", "abcd"),
        ("--rule git.force", "a"),
        ("--rule files.* --rule team.*", "bc"),
        ("--rule git", ""),
        ("--agent codex", "b"),
        ("--verdict deny --verdict ask", "ab"),
        ("--kind gate", "d"),
        ("--project blog", "c"),
        ("--project /srv/shop/", "ab"),
        ("--project /srv/sho", ""),
        ("--agent claude --verdict ask", ""),
    ],
)
def test_filters(history, options, expected):
    lines = log("--json", *options.split()).stdout.splitlines()
    assert "".join(json.loads(line)["id"][0] for line in lines) == expected


def test_gate_holds_are_counted_apart_from_refusals(history):
    assert "4 records: 2 refusals, 1 warning, 1 gate hold." in log().stdout


def test_only_the_latest_are_shown_unless_more_is_asked(machine):
    write_log(machine, [decision(f"step {n}") for n in range(50)])
    shown = log().stdout
    assert "step 19" not in shown and "step 20" in shown and "The latest 30" in shown
    assert "50 records" in log("--since", "1h").stdout


def test_an_empty_log_says_so_and_creates_nothing(machine):
    assert log().stdout == "The log is empty.\n"
    assert not machine.state.exists()


def test_bad_options_name_their_cause(machine):
    assert "`block` is not one of" in log("--verdict", "block").stderr
    done = machine.guard("log", "--since", "lately")
    assert done.returncode == 1 and done.stderr.startswith("guard: `lately` is not a time.")


def test_the_story_has_the_call_the_rule_as_it_stood_and_what_followed(machine):
    asked = decision("rm -rf src", "ask", "files.delete", 60, approval="k7q2", snapshot="s-91")
    approved = record("control", 30, control="approve", approval="k7q2")
    allowed = record("control", 20, control="allowed", decision=asked["id"])
    other = record("control", 10, control="approve", approval="k7q22")
    write_log(machine, [asked, approved, allowed, other])
    story = log(asked["id"][:6]).stdout
    for part in ("rm -rf src", "run program=rm", "when: {effect: run}", "guard undo s-91"):
        assert part in story
    assert approved["id"] in story and allowed["id"] in story and other["id"] not in story
    assert json.loads(log(asked["id"], "--json").stdout) == asked | {"related": [approved, allowed]}


def test_a_held_call_and_its_evidence_lead_to_each_other(machine):
    evidence = record("evidence", 2, rule="learned.a", held=True, call="npm i")
    denied = decision("npm i", evidence=[evidence["id"]])
    write_log(machine, [evidence, denied])
    assert "evidence  npm i (held)" in log(denied["id"]).stdout
    assert denied["id"] in log(evidence["id"]).stdout


def test_a_day_can_be_named(machine):
    old, new = write_log(machine, [decision(ago=3 * DAY), decision()])
    shown = log("--since", "yesterday").stdout
    assert new["id"] in shown and old["id"] not in shown


def test_an_id_must_name_one_record(machine):
    write_log(machine, [decision(id="abcd00000001"), decision(id="abcd00000002")])
    with pytest.raises(GuardError, match="start of several ids"):
        log("abcd")
    with pytest.raises(GuardError, match="no record `ffff`"):
        log("ffff")


@pytest.mark.parametrize("options", [[], ["--json"], ["--csv"], ["a" * 12], ["a" * 12, "--json"]])
def test_commands_cannot_drive_the_terminal(machine, options):
    write_log(machine, [decision(HOSTILE, id="a" * 12, agent=HOSTILE, message=HOSTILE)])
    done = CliRunner().invoke(build(), ["log", *options], color=False)
    output = done.stdout_bytes.decode().replace("\r\n", "\n")
    assert "calc" in output and "2J" in output and not set(output) & set("\x1b\x07\x9b\r\u202e")


def test_csv_cells_are_never_formulas(machine):
    commands = [HOSTILE, "+1", "-1", "@SUM(A1)", "\t=1", 'echo "a,b"\nls']
    write_log(machine, [decision(command) for command in commands])
    cells = [row["text"] for row in csv.DictReader(io.StringIO(log("--csv").stdout))]
    assert [cell[0] for cell in cells[:-1]] == ["'"] * 5
    assert cells[-1] == commands[-1]


def test_follow_prints_matching_records_as_they_come(machine):
    first = writer.append(Context.current(), "error")
    argv = [BIN / "guard", "log", "--follow", "--json", "--kind", "error"]
    with subprocess.Popen(argv, env=machine.env, stdout=subprocess.PIPE) as process:
        try:
            assert json.loads(process.stdout.readline())["id"] == first
            writer.append(Context.current(), "gate")
            second = writer.append(Context.current(), "error")
            assert json.loads(process.stdout.readline())["id"] == second
        finally:
            process.terminate()
