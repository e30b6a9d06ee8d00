"""The hook as Claude Code runs it: a process with an event on stdin."""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.machine import BIN, Reply

HEAVY = {
    "pydantic",
    "yaml",
    "typer",
    "jsonlines",
    "anthropic",
    "typing",
    "dataclasses",
    "subprocess",
}


def test_a_refusal_says_why_and_is_logged(machine):
    reply = machine.bash("ls && cat .env --token=ghp_" + "a1B2" * 9)
    assert reply.decision == "deny"
    assert "`cat .env" in reply.reason and "cut -d= -f1" in reply.reason
    (record,) = machine.records()
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]+Z", record["time"])
    assert record["v"] == 1 and record["id"] and len(record["revision"]) == 12
    expected = {"agent": "claude", "session": "s1", "cwd": str(machine.project), "tool": "Bash"}
    assert expected.items() <= record.items()
    assert (record["verdict"], record["rules"]) == ("deny", ["secrets.show-file"])
    assert "a1B2a1B2" not in json.dumps(record)


def test_a_pass_is_silent_and_never_an_approval(warm):
    assert warm.bash("touch canary").json == {}
    assert warm.records() == []
    assert not (warm.project / "canary").exists()


@pytest.mark.parametrize(
    ("tool", "arguments", "decision"),
    [
        ("Monitor", {"command": "git push -f origin main"}, "deny"),
        ("Read", {"file_path": ".env"}, "deny"),
        ("Read", {"file_path": "src/app.py"}, "pass"),
        ("Grep", {"pattern": ".", "path": "~/.aws/credentials", "output_mode": "content"}, "deny"),
        ("Grep", {"pattern": "TODO"}, "pass"),
        ("Write", {"file_path": "notes.txt", "content": "other\n"}, "ask"),
        ("Write", {"file_path": "src/util.py", "content": "other\n"}, "pass"),
        ("Edit", {"file_path": ".guard/config.yaml", "old_string": "a", "new_string": ""}, "deny"),
        ("Edit", {"file_path": "notes.txt", "old_string": "only", "new_string": "one"}, "pass"),
        ("NotebookEdit", {"notebook_path": "~/.config/guard/a.ipynb", "new_source": "1"}, "deny"),
        ("NotebookEdit", {"notebook_path": "notes.txt", "new_source": "1"}, "pass"),
        ("mcp__postgres__query", {"sql": "DROP TABLE orders"}, "ask"),
        ("mcp__files__read_file", {"path": ".env"}, "deny"),
        ("SomeNewTool", {"command": "rm -rf ~"}, "deny"),
        ("SomeNewTool", {"text": "rm -rf ~"}, "pass"),
    ],
)
def test_every_tool_is_judged(dirty, tool, arguments, decision):
    assert dirty.before(tool, arguments).decision == decision


def test_a_link_to_a_secret_is_the_secret(dirty):
    (dirty.project / "settings.txt").symlink_to(".env")
    assert dirty.bash("cat settings.txt").decision == "deny"


@pytest.mark.parametrize(
    "event",
    [
        {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}}
        for command in ("ls | wc -l", "git reset --hard", "python -c 'import os; os.remove(\"a\")'")
    ]
    + [{"hook_event_name": "PostToolUse", "tool_name": "Read", "tool_input": {"file_path": "a"}}],
)
def test_the_hook_imports_nothing_heavy(dirty, event):
    argv = (sys.executable, "-X", "importtime", BIN / "guard-hook", "claude")
    done = dirty.run(*argv, stdin=json.dumps(event))
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "guard.pipeline.runner" in imported
    assert imported & HEAVY == set()


def test_a_call_that_passes_needs_no_regular_expressions(dirty):
    """Older versions of pip import `re` in their script, so this calls the function itself."""
    call = {"tool_name": "Bash", "tool_input": {"command": "grep -rn x src | head; npm test"}}
    argv = ("-X", "importtime", "-c", "from guard.hook import main; main()", "claude")
    event = json.dumps({"hook_event_name": "PreToolUse", **call})
    imports = dirty.run(sys.executable, *argv, stdin=event).stderr.split()
    assert "guard.analysis.shell.parser" in imports and "re" not in imports


def test_parallel_hooks_lose_no_record(machine):
    with ThreadPoolExecutor(16) as pool:
        machine.bash("true")
        replies = list(pool.map(lambda n: machine.bash(f"cat .env.{n}"), range(32)))
    assert {(reply.decision, reply.notice) for reply in replies} == {("deny", "")}
    records = machine.records()
    assert sorted(r["input"]["command"] for r in records) == sorted(
        f"cat .env.{n}" for n in range(32)
    )
    assert len({record["id"] for record in records}) == 32


BAD_EVENTS = {
    "": "empty",
    "{not json": "not JSON",
    "\udcff\udcfe\x00": "not JSON",
    "[" * 100_000: "not JSON",
    "[1]": "object",
    '{"hook_event_name": 7}': "hook_event_name",
    '{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":7}}': "command",
}


@pytest.mark.parametrize("text", BAD_EVENTS, ids=lambda text: ascii(text[:20]))
def test_an_unreadable_event_passes_with_a_notice_and_a_record(warm, text):
    reply = Reply(warm.hook("claude", text))
    assert reply.decision == "pass"
    assert BAD_EVENTS[text] in reply.notice and "Traceback" not in reply.notice
    assert [record["kind"] for record in warm.records()] == ["error"]


def test_on_error_deny_reverses_that(warm):
    warm.write(warm.config / "config.yaml", "on_error: deny\n")
    assert Reply(warm.hook("claude", "{not json")).decision == "deny"


def test_an_unknown_event_gets_no_opinion(warm):
    assert warm.claude("SomethingNew", detail=[1]).json == {}


def test_bytes_that_are_not_utf8_hide_nothing(warm):
    event = '{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"%s"}}'
    for junk in ("\udcff", "\\ud800", "\\u0000"):
        reply = Reply(warm.hook("claude", event % f"ls {junk} > a{junk}; cat .env"))
        assert (reply.decision, reply.notice) == ("deny", "")


@pytest.mark.parametrize("argv", [(), ("clade",), ("--bad",), ("claude", "a", "b")])
def test_misuse_never_exits_2(machine, argv):
    done = machine.run(BIN / "guard-hook", *argv)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr and "Traceback" not in done.stderr


def test_an_opt_in_lets_one_command_through_and_is_logged(warm):
    warm.write(warm.config / "config.yaml", "rules: {secrets.show-file: {opt_in: GUARD_SHOW_OK}}")
    assert warm.bash("GUARD_SHOW_OK=1 cat .env").decision == "pass"
    assert warm.bash("GUARD_SHOW_OK=1 ls; cat .env").decision == "deny"
    assert warm.bash("export GUARD_SHOW_OK=1; cat .env").decision == "deny"
    first = warm.records()[0]
    assert (first["verdict"], first["opt_in"]) == ("log", "GUARD_SHOW_OK")


def test_a_warning_reaches_the_agent_and_the_call_runs(warm):
    warm.write(warm.config / "config.yaml", "rules: {git.skip-hooks: warn}")
    reply = warm.bash("git commit --no-verify")
    assert reply.decision == "pass" and "[git.skip-hooks]" in reply.context


def test_an_agents_folder_is_protected_where_a_variable_moves_it(warm):
    assert warm.bash("rm ~/moved/hooks.json").decision == "pass"
    warm.env["CODEX_HOME"] = str(warm.home / "moved")
    assert warm.bash("rm ~/moved/hooks.json").decision == "deny"
