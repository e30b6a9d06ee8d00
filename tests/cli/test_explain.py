"""`guard explain`, `guard selftest` and `guard policy`."""

import json

import pytest

from guard import __version__

DEAD_RULE = """\
rules:
  - {id: mine, action: deny, when: {effect: run, program: acme}, message: No, match: [other]}
"""


def everything(machine):
    return {path: path.is_file() and path.read_bytes() for path in machine.home.rglob("*")}


def test_it_shows_the_part_the_effects_and_the_safer_way(dirty):
    before = everything(dirty)
    done = dirty.guard("explain", "ls && git reset --hard", "--cwd", dirty.project, cwd=dirty.home)
    assert done.returncode == 3
    for text in ("git.discard-unsaved", "on: git reset --hard\n", "git stash -u", "git.discard "):
        assert text in done.stdout
    assert everything(dirty) == before


@pytest.mark.parametrize(
    ("arguments", "status", "verdict", "rules"),
    [
        (["ls"], 0, "pass", []),
        (["--read", ".env"], 1, "deny", ["secrets.show-file"]),
        (["--write", "notes.txt", "--content", "x"], 3, "ask", ["files.overwrite-unsaved"]),
        (
            ["--mcp", "files/read_file", "--arguments", '{"path": ".env"}'],
            1,
            "deny",
            ["secrets.show-file"],
        ),
    ],
)
def test_json_and_exit_status(dirty, arguments, status, verdict, rules):
    done = dirty.guard("explain", "--json", *arguments)
    result = json.loads(done.stdout)
    assert (done.returncode, result["verdict"]) == (status, verdict)
    assert [finding["rule"] for finding in result["findings"]] == rules


@pytest.mark.parametrize(
    "arguments", [[], ["ls", "--cwd", "missing"], ["--mcp", "a/b", "--arguments", "[]"]]
)
def test_a_usage_error_exits_2(machine, arguments):
    done = machine.guard("explain", *arguments)
    assert done.returncode == 2 and "Traceback" not in done.stderr


def test_escape_codes_stay_text(warm):
    assert "\x1b" not in warm.guard("explain", "-", stdin="cat '\x1b[2J/.env'").stdout


def test_selftest_writes_nothing_and_fails_on_a_dead_rule(machine):
    done = machine.guard("selftest")
    assert done.returncode == 0 and done.stdout.endswith(" passed, 0 failed\n")
    assert list(machine.home.rglob("*")) == [machine.project]
    machine.write(".guard/policies/team.yaml", DEAD_RULE)
    done = machine.guard("selftest")
    assert done.returncode == 1 and "team.yaml:2: `mine` does not fire" in done.stdout


def test_policy_lists_shows_and_checks(warm):
    warm.write(warm.config / "config.yaml", "rules: {git.force-push: off}")
    actions = {
        r["id"]: r["action"] for r in json.loads(warm.guard("policy", "list", "--json").stdout)
    }
    assert (actions["git.force-push"], actions["secrets.send"]) == ("off", "deny")
    assert "effect: git.push" in warm.guard("policy", "show", "git.force-push").stdout
    assert "Did you mean `git.force-push`?" in warm.guard("policy", "show", "git.forcepush").stderr
    assert warm.guard("policy", "check").returncode == 0
    assert warm.guard("policy", "check", warm.write("draft.yaml", DEAD_RULE)).returncode == 1


def test_version(machine):
    assert machine.guard("--version").stdout == f"guard {__version__}\n"
