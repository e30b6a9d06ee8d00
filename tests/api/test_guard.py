"""The Python API, as a program that builds an agent uses it."""

import gc
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from guard import Guard, GuardError

RULES = """
rules:
  - {id: mine.warn, action: warn, when: {effect: run, program: acme}, message: Use the wrapper.}
  - {id: mine.few, action: deny, when: {effect: run, program: pay}, limit: {count: 3}, message: No}
"""
COMMANDS = [
    *("ls", "git reset --hard", "cat .env", "rm -rf build", "rm notes.txt", "git push -f"),
    "for f in src/*.py; do if true; then rm $f; fi; done",
    "python -c 'print(open(\".env\").read())'",
    "psql -c 'DROP TABLE orders'",
]


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def test_check_says_why_and_writes_nothing(dirty):
    before = files_in(dirty.home)
    decision = Guard(cwd=dirty.project).check(command="ls && git reset --hard")
    assert (decision.verdict, type(decision.verdict), decision.runs) == ("ask", str, False)
    assert "src/app.py" in decision.message
    assert [(f.rule, f.source) for f in decision.findings] == [
        ("git.discard-unsaved", "git reset --hard")
    ]
    assert files_in(dirty.home) == before


def test_each_kind_of_call(dirty):
    cases = [
        ({"read": ".env"}, "deny"),
        ({"read": dirty.project / "src/app.py"}, "pass"),
        ({"write": "notes.txt", "content": "other"}, "ask"),
        ({"edit": "notes.txt", "old": "only", "content": "one"}, "pass"),
        ({"delete": "notes.txt"}, "ask"),
        ({"mcp": "postgres/query", "arguments": {"sql": "DROP TABLE orders"}}, "ask"),
    ]
    assert [(call, Guard().check(**call).verdict) for call, _ in cases] == cases


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ({}, "exactly one"),
        ({"command": "ls", "read": "a"}, "exactly one"),
        ({"comand": "ls"}, "`comand`"),
        ({"command": ["rm", "a"]}, "should be a string"),
        ({"command": None}, "should be a string"),
        ({"read": "a", "content": "b"}, "goes with write or edit"),
        ({"mcp": "a/b", "arguments": "{}"}, "should be a mapping"),
    ],
)
def test_what_describes_no_call_is_an_error(call, said):
    with pytest.raises(TypeError, match=said):
        Guard().check(**call)


def test_other_misuse_is_an_error():
    with pytest.raises(GuardError, match="not a folder"):
        Guard("missing")
    with pytest.raises(ValueError, match="before_tool"):
        Guard().handle("PreToolUse")


def test_eight_threads_give_the_hooks_verdicts(dirty):
    wanted = [dirty.bash(command).decision for command in COMMANDS]
    guard = Guard(can_ask=True)
    with ThreadPoolExecutor(8) as pool:
        checked = list(pool.map(lambda text: guard.check(command=text), COMMANDS * 4))
        handled = list(pool.map(lambda text: guard.handle("before_tool", command=text), COMMANDS))
    assert [decision.verdict for decision in checked + handled] == wanted * 5
    assert set(wanted) == {"pass", "ask", "deny"}
    assert [decision.notices for decision in checked] == [()] * len(checked)


def test_the_environment_that_is_given_is_the_one_used(warm, tmp_path):
    other = tmp_path / "other"
    warm.write(other / "guard/policies/mine.yaml", RULES)
    guard = Guard(env=warm.env | {"XDG_CONFIG_HOME": str(other)})
    assert guard.check(command="acme").verdict == "warn"
    assert Guard().check(command="acme").verdict == "pass"


def test_handle_logs_keeps_work_and_takes_an_approval(dirty):
    guard = Guard(agent="mine", session="one")
    guard.handle("turn_start", prompt="Tidy up")
    refused = guard.handle("before_tool", command="rm notes.txt")
    assert refused.verdict == "deny"
    assert dirty.guard("approve", refused.message.split()[-1]).returncode == 0
    assert guard.handle("before_tool", command="rm notes.txt").runs
    (dirty.project / "notes.txt").unlink()
    guard.handle("after_tool", command="rm notes.txt", succeeded=True)
    assert {(r["agent"], r["session"]) for r in dirty.records("decision")} == {("mine", "one")}
    assert dirty.guard("undo").returncode == 0
    assert (dirty.project / "notes.txt").read_text() == "only copy\n"


def test_handle_counts_within_its_own_session_and_leaves_no_file_open(warm):
    warm.write(warm.config / "policies/mine.yaml", RULES)
    guard = Guard()
    warned = guard.handle("before_tool", command="acme")
    assert warned.verdict == "warn" and "Use the wrapper." in warned.message
    gc.collect()
    open_files = len(os.listdir("/dev/fd"))
    verdicts = [guard.handle("before_tool", command=f"pay {n}").verdict for n in range(4)]
    assert verdicts == ["pass", "pass", "pass", "deny"]
    assert len(os.listdir("/dev/fd")) <= open_files
    assert Guard().handle("before_tool", command="pay").verdict == "pass"


def test_importing_guard_loads_nothing_else(machine):
    script = "import sys; before = set(sys.modules); import guard; print(set(sys.modules) - before)"
    assert machine.run(sys.executable, "-c", script).stdout == "{'guard'}\n"


def test_explain_and_the_hook_agree_when_a_file_cannot_be_kept(dirty):
    config = "rules: {files.delete-unsaved: warn}\nundo: {snapshot_mb: 1}"
    dirty.write(dirty.config / "config.yaml", config)
    dirty.write("video.raw", b"x" * 2_000_000)
    for command, verdict in (("rm video.raw", "ask"), ("rm notes.txt", "warn")):
        dirty.bash(command)
        assert dirty.records("decision")[-1]["verdict"] == verdict
        assert json.loads(dirty.guard("explain", command, "--json").stdout)["verdict"] == verdict
