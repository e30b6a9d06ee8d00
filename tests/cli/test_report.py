import re

import pytest
from typer.testing import CliRunner

from guard.cli.app import build
from guard.core.errors import GuardError
from tests.log.records import DAY, decision, write_log

TEAM_RULES = """\
version: 1
rules:
  - {id: team.generated, action: ask, when: {effect: write, path: "*.gen.ts"}, message: No.}
  - {id: team.make, action: ask, when: {effect: run, program: make}, message: No.}
  - {id: team.push, action: ask, when: {effect: git.push}, message: No.}
"""


def report(*args):
    return CliRunner().invoke(build(), ["report", *args], catch_exceptions=False).stdout


def allow_twice(machine, command):
    machine.write(machine.config / "policies/team.yaml", TEAM_RULES)
    for _ in range(2):
        assert machine.use_tool("Bash", {"command": command})[0].decision == "ask"


@pytest.mark.parametrize(
    ("case", "neighbour"),
    [
        ("echo 1 > 'app/[id], x/a.gen.ts'", "echo 1 > 'app/i, x/a.gen.ts'"),
        ("cd docs && make", "cd src && make"),
        ("git push origin preview", "git push origin other"),
    ],
)
def test_a_suggested_line_exempts_its_case_and_not_its_neighbour(machine, warm, case, neighbour):
    machine.commit({"docs/a": "", "src/a": ""})
    allow_twice(machine, case)
    [line] = re.findall(r"^  (rules: .*)$", report(), re.MULTILINE)
    machine.write(machine.config / "config.yaml", line)
    exempt = machine.bash(case)
    assert (exempt.decision, exempt.notice, machine.bash(neighbour).decision) == ("pass", "", "ask")
    assert "now covers it" in report()


def test_a_suggestion_keeps_what_the_config_already_says(machine, warm):
    config = machine.write(
        machine.config / "config.yaml", "rules:\n  team.make: {exempt: [/srv]}\n"
    )
    allow_twice(machine, "cd /opt && make")
    entry = report().partition("make this its entry under `rules`")[2].splitlines()[1]
    config.write_text(f"rules:\n{entry}\n")
    assert machine.bash("cd /srv && make; cd /opt && make").decision == "pass"


def test_a_refusal_that_the_person_approves_is_one_override(machine, warm):
    machine.write(".env", "A=1\n")
    approval = re.search(r"guard approve (\w+)", machine.bash("cat .env").reason)[1]
    assert machine.guard("approve", approval).returncode == 0
    assert machine.bash("cat .env").decision == "pass"
    digest = machine.guard("report").stdout
    assert "guard stopped 1 of 2 calls (50%)." in digest
    assert "1 overridden by you" in digest and "rules:" not in digest
    story = machine.guard("log", machine.records("decision")[0]["id"]).stdout
    assert all(part in story for part in ("Denied", "approve", "consume", "(approved) cat .env"))


def test_a_learned_rule_is_shown_at_its_level(machine, warm):
    rules = TEAM_RULES.replace("team.make, action: ask", "team.make, ladder: true, action: warn")
    machine.write(machine.config / "policies/team.yaml", rules)
    assert "  team.make: soft." in report()
    for session in ("a", "b", "c"):
        machine.use_tool("Bash", {"command": "make"}, session=session)
    assert "  team.make: hard. Broken in 3 turns" in report("--html", "out.html")
    assert '<li aria-current="step">hard</li>' in (machine.project / "out.html").read_text()


def test_a_rule_that_the_ladder_made_hard_is_not_softened_by_the_config(warm):
    rules = TEAM_RULES.replace("generated, action: ask", "generated, ladder: true, action: warn")
    warm.write(warm.config / "policies/team.yaml", rules)
    case = {"rule": "team.generated", "effect": {"kind": "write", "path": "/srv/$X.gen.ts"}}
    write_log(warm, [decision(approval=name, opt_in="YES", **case) for name in "ab"])
    assert "\n  guard policy pin team.generated soft" in report()


def test_a_damaged_state_is_told_and_left_alone(machine):
    write_log(machine, [decision()])
    database = machine.write(machine.state / "state.db", b"garbage" * 1000)
    done = machine.guard("report")
    assert "guard stopped 1 call." in done.stdout and "Calls are not counted" in done.stderr
    assert database.read_bytes() == b"garbage" * 1000


def test_the_window_is_stated_and_kept_to(machine):
    write_log(machine, [decision(ago=40 * DAY), decision(ago=2 * DAY)])
    assert report().startswith("The last 30 days: guard stopped 1 call.")
    assert report("--since", "all").startswith("All records: guard stopped 2 calls.")
    assert report("--since", "1d").startswith("The last day: guard saw no tool calls.")


def test_commands_are_text_in_the_page(machine):
    write_log(machine, [decision("<script>alert(1)</script>\x1b\udcff", agent='"><i>')])
    report("--html", "out.html")
    page = (machine.project / "out.html").read_text()
    assert "&lt;script&gt;alert(1)&lt;/script&gt;\\x1b\\udcff" in page
    assert page.count("<script") == 1 and 'data-agent="&quot;&gt;&lt;i&gt;"' in page


def test_an_empty_report_is_still_a_page(machine):
    report("--html", "out.html")
    assert "guard saw no tool calls." in (machine.project / "out.html").read_text()


def test_a_page_that_cannot_be_written_is_an_error(machine):
    machine.write("file")
    for target in (".", "file/report.html", "mistyped/report.html"):
        with pytest.raises(GuardError, match=r"not a regular file|could not be written"):
            report("--html", target)
