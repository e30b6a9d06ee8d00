"""Whatever breaks, built-in rules still deny, harmless calls pass and the person is told."""

import fcntl
import json
import random
import shutil
import signal
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.machine import BIN, Reply

RULE = "rules: [{id: mine, action: deny, when: {effect: run, program: acme}, message: No}]\n"
DAMAGE = {
    "emptied": lambda data: b"",
    "halved": lambda data: data[: len(data) // 2],
    "garbage": lambda data: random.Random(0).randbytes(len(data) + 100),
}


def event(machine, command):
    call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": "t"}
    return {
        "hook_event_name": "PreToolUse",
        "session_id": "s1",
        "cwd": str(machine.project),
        **call,
    }


def still_guards(machine):
    """Returns what the person was told."""
    replies = [machine.bash("cat .env"), machine.bash("ls")]
    assert [reply.decision for reply in replies] == ["deny", "pass"]
    notices = "\n".join(reply.notice for reply in replies)
    assert "Traceback" not in notices
    return notices


@pytest.fixture
def used(dirty):
    """A machine on which every kind of file that guard keeps exists."""
    dirty.write(dirty.config / "config.yaml", "gate: relevant\nask: ask\n")
    dirty.write(dirty.config / "policies/mine.yaml", RULE)
    dirty.write(dirty.vault / "Deploys.md", "# Deploys\nUse the staging cluster first.\n")
    dirty.write(dirty.state / "pause.json", '{"version": 1, "until": 0, "all": true}')
    dirty.write(dirty.state / "trusted.json", '{"version": 1, "files": {}}')
    dirty.claude("UserPromptSubmit", prompt="Deploy to the staging cluster")
    dirty.bash("rm notes.txt; acme")
    dirty.bash("rm notes.txt")
    return dirty


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("folder", ["state", "cache", "config"])
def test_every_file_damaged(used, folder, damage):
    for path in getattr(used, folder).rglob("*"):
        if path.is_file():
            path.write_bytes(DAMAGE[damage](path.read_bytes()))
    told = still_guards(used)
    if damage != "emptied":  # an empty database or YAML file is a valid one
        assert {"state": "was damaged", "cache": "", "config": "mine.yaml:"}[folder] in told
        assert used.bash("acme").decision == "deny"
    assert "failed" not in used.claude("SessionStart", source="startup").notice
    assert "failed" not in used.claude("UserPromptSubmit", prompt="Deploy to staging").notice
    for command in (("log",), ("undo", "--list")):
        assert "Traceback" not in used.guard(*command).stderr


def in_mount_namespace(machine, setup, *argv, stdin=""):
    """Root ignores file modes, so a read-only or full disk has to be a real mount."""
    script = f'{setup} && exec "$@"'
    probe = ("unshare", "-rm", "sh", "-c", script, "sh", "true")
    if not shutil.which("unshare") or machine.run(*probe).returncode:
        pytest.skip("needs a mount namespace")
    return machine.run("unshare", "-rm", "sh", "-c", script, "sh", *argv, stdin=stdin)


@pytest.mark.parametrize(
    "setup",
    [
        'mount --bind "$HOME" "$HOME" && mount -o remount,ro,bind "$HOME"',
        "mount -t tmpfs -o size=4k full ~/.local && head -c 4096 /dev/zero > ~/.local/filler",
    ],
    ids=["read-only", "full"],
)
def test_a_disk_that_cannot_be_written(used, setup):
    def hook(command):
        text = json.dumps(event(used, command))
        return Reply(in_mount_namespace(used, setup, BIN / "guard-hook", "claude", stdin=text))

    denied, passed, asked = hook("cat .env"), hook("ls"), hook("git reset --hard")
    assert (denied.decision, passed.decision, asked.decision) == ("deny", "pass", "ask")
    assert denied.notice and passed.notice and "No snapshot could be taken" in asked.reason
    paused = in_mount_namespace(used, setup, BIN / "guard", "pause")
    assert (paused.returncode, paused.stdout) == (1, "") and "Traceback" not in paused.stderr


@pytest.mark.slow
def test_locks_that_another_process_holds(used):
    database = sqlite3.connect(used.state / "state.db", isolation_level=None)
    database.execute("BEGIN EXCLUSIVE")
    locks = [path.open() for path in used.state.rglob("*.lock")]
    for lock in locks:
        fcntl.flock(lock, fcntl.LOCK_EX)
    before = len(used.records("decision"))
    assert "locked" in still_guards(used)
    assert locks and len(used.records("decision")) == before + 1


@pytest.mark.parametrize(
    ("git", "said"),
    [(None, "could not be run"), ("#!/bin/sh\nexec /bin/sleep 60\n", "did not answer")],
)
@pytest.mark.slow
def test_git_missing_or_hanging(dirty, git, said):
    if git:
        dirty.write(dirty.home / "bin/git", git).chmod(0o755)
    dirty.env["PATH"] = str(dirty.home / "bin")
    still_guards(dirty)
    reply = dirty.bash("git reset --hard")
    assert reply.decision == "ask" and said in reply.reason
    assert dirty.bash("rm -rf build node_modules missing; echo new > src/util.py").json == {}


def test_a_deleted_working_directory(warm):
    script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"'
    payload = json.dumps(event(warm, "cat .env; rm -rf *") | {"cwd": str(warm.project / "gone")})
    reply = Reply(warm.run("sh", "-c", script, "sh", BIN / "guard-hook", "claude", stdin=payload))
    assert (reply.decision, reply.notice) == ("deny", "")
    assert warm.run("sh", "-c", script, "sh", BIN / "guard", "explain", "cat .env").returncode == 1


def test_a_missing_vault(warm):
    warm.write(warm.config / "config.yaml", "vault: ~/gone\ngate: strict\n")
    assert "gone" in warm.claude("SessionStart", source="startup").notice
    warm.claude("UserPromptSubmit", prompt="Deploy")
    still_guards(warm)


def test_a_crash_of_the_evaluator(warm):
    crash = "import guard.analysis.evaluate as e, guard.hook as h; e.analyse = None; h.main()"

    def hook():
        payload = json.dumps(event(warm, "ls"))
        return Reply(warm.run(BIN / "python", "-c", crash, "claude", stdin=payload))

    reply = hook()
    assert reply.decision == "pass" and "could not check" in reply.notice
    assert warm.records("error")[0]["stage"] == "rules.judge"
    warm.write(warm.config / "config.yaml", "on_error: deny")
    assert hook().decision == "deny"


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("programs: {acme: {emits: [{effect: code}]}}", "acme"),
        (RULE.replace("effect: run, program: acme", "effect: [run, write], changes: a"), "ls"),
    ],
    ids=["grammar", "rule"],
)
def test_one_crash_does_not_hide_the_rest_of_the_call(warm, text, command):
    warm.write(warm.config / "policies/mine.yaml", text)
    reply = warm.bash(f"{command}; cat .env")
    assert reply.decision == "deny" and "could not check all" in reply.notice


def test_parallel_hooks_record_each_call_once(warm):
    with ThreadPoolExecutor(16) as pool:
        calls = list(pool.map(lambda n: warm.use_tool("Bash", {"command": f"ls {n}"}), range(16)))
    assert [reply.json for pair in calls for reply in pair] == [{}] * 32
    database = sqlite3.connect(warm.state / "state.db")
    assert database.execute("SELECT count(*), count(ended) FROM calls").fetchall() == [(16, 16)]


def kill_at_random(machine, argv, times, stdin="", earliest=0.5):
    """Yields after each run, which is killed at some point of the time that a whole run takes."""
    generator, started = random.Random(0), time.monotonic()
    machine.run(*argv, stdin=stdin)
    whole = time.monotonic() - started
    for _ in range(times):
        yield
        quiet = {"stdout": subprocess.DEVNULL, "stdin": subprocess.PIPE, "text": True}
        with subprocess.Popen(argv, env=machine.env, **quiet) as process:
            process.stdin.write(stdin)
            process.stdin.close()
            time.sleep(whole * generator.uniform(earliest, 1))
            process.send_signal(signal.SIGKILL)
    yield


@pytest.mark.slow
def test_killing_a_hook_leaves_every_file_whole(dirty):
    payload = json.dumps(event(dirty, "git clean -fd; git reset --hard"))
    for attempt, _ in enumerate(kill_at_random(dirty, [BIN / "guard-hook", "claude"], 25, payload)):
        dirty.write("notes.txt", f"{attempt}\n" * 100_000)
    assert still_guards(dirty).strip() == ""
    assert dirty.records("decision")
    database = sqlite3.connect(dirty.state / "state.db")
    assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
