"""Losses that only git's state gives away, and calls that look like losses but are none."""

import hashlib
import os
import shutil
import sqlite3
import time

import pytest

from guard.core.model import ToolCall
from guard.host import process
from guard.host.context import Context
from guard.observe import stakes
from guard.pipeline import runner
from guard.policy.loading import load_policy
from tests.timeline.agent import TICK, Agent, undo, undo_json


def reason(agent, command):
    return " ".join(agent.tool("Bash", {"command": command}).reasons)


def explained(machine, command):
    context, cwd = Context.current(), str(machine.project)
    run = runner.dry_run(context, ToolCall.shell(command), cwd, load_policy(context, cwd))
    return run.decision.verdict


def test_an_untracked_file_that_a_revision_would_overwrite(warm):
    warm.commit({".gitignore": "local.ini\n"})
    warm.git("switch", "-c", "other")
    warm.commit({"plan.md": "theirs\n", "same.md": "same\n", "docs/a.md": "1\n"})
    warm.write("local.ini", "theirs\n")
    warm.git("add", "-f", "local.ini")
    warm.git("commit", "-m", "Ini")
    warm.git("switch", "main")
    warm.write("same.md", "same\n")
    warm.write("unrelated.md", "mine\n")
    agent = Agent(warm)
    forced = [
        "reset --hard other",
        "checkout -f other",
        "switch -f other",
        "checkout other -- .",
        "restore -s other .",
    ]
    assert [reason(agent, f"git {words}") for words in forced] == [""] * 5
    warm.write("plan.md", "mine\n")
    assert all("discards plan.md." in reason(agent, f"git {words}") for words in forced)
    assert reason(agent, "git checkout other") == reason(agent, "git checkout other -- docs") == ""
    warm.write("docs", "a file where the other has a folder\n")
    assert "docs" in reason(agent, "git reset --hard other")
    warm.write("local.ini", "mine\n")
    assert all(
        "discards local.ini." in reason(agent, f"git {w} other") for w in ("checkout", "switch")
    )


def test_a_nested_repository_or_a_bare_gitlink(agent, dirty):
    dirty.git("stash", "-a")
    inner = dirty.project / "third/lib"
    dirty.git("clone", ".", inner)
    assert reason(agent, "git clean -ffd") == ""
    dirty.git("commit", "--allow-empty", "-m", "Only here", cwd=inner)
    assert reason(agent, "git clean -fd") == ""
    for command in (
        "git clean -ffd",
        "git clean -f -f -d",
        "git clean --force --force -d",
        "rm -r third",
    ):
        assert "1 unpushed commit" in reason(agent, command), command
    dirty.git("add", "third/lib")
    dirty.git("commit", "-m", "A gitlink")
    assert "1 unpushed commit" in reason(agent, "rm -r third")
    assert reason(agent, "git clean -ffd") == ""
    dirty.write(".git/info/exclude", "vendor\n")
    shutil.copytree(inner, dirty.project / "vendor/lib")
    assert "1 unpushed commit" in reason(agent, "rm -r vendor")


def test_a_worktree_with_an_ignored_file_or_detached_commits(agent, dirty):
    review = dirty.home / "review"
    dirty.git("worktree", "add", "--detach", review)
    shutil.copy(dirty.project / ".env", review)
    assert reason(agent, "git worktree remove ../review") == ""
    dirty.write(review / ".env", "MODE=review\n")
    dirty.git("commit", "--allow-empty", "-m", "Detached", cwd=review)
    tip = dirty.git("rev-parse", "HEAD", cwd=review)
    for command in ("git worktree remove -f ../review", "git worktree remove review"):
        assert "~/review/.env" in reason(agent, command) and "1 unpushed commit" in reason(
            agent, command
        )
    agent.does("git worktree remove review")
    agent.sh("git gc -q --prune=now")
    (command,) = undo_json()["commands"]
    dirty.git(*command.split()[1:])
    assert (review / ".env").read_text() == "MODE=review\n" and tip in dirty.git("show-ref")


def test_leaving_a_worktree_and_discarding_it(dirty):
    worktree = dirty.project / ".claude/worktrees/trial"
    dirty.git("worktree", "add", "-b", "worktree-trial", worktree)
    agent, leave = Agent(dirty, cwd=worktree), {"action": "remove", "discard_changes": True}
    assert agent.tool("ExitWorktree", leave).verdict == "pass"
    dirty.git("commit", "--allow-empty", "-m", "Only here", cwd=worktree)
    dirty.write(worktree / "idea.txt", "mine\n")
    told = " ".join(agent.tool("ExitWorktree", leave).reasons)
    assert "idea.txt" in told and "1 unpushed commit" in told
    assert agent.tool("ExitWorktree", {"action": "keep"}).verdict == "pass"


def test_a_reset_under_submodule_recurse(agent, dirty):
    dirty.git("stash", "-u")
    dirty.git("clone", ".", "../library")
    dirty.git("-c", "protocol.file.allow=always", "submodule", "add", "../library", "module")
    dirty.git("commit", "-m", "Add")
    dirty.write("module/docs/a.md", "mine\n")
    assert reason(agent, "git reset --hard") == ""
    assert "module/docs/a.md" in reason(agent, "git -c submodule.recurse=true reset --hard")
    dirty.git("config", "submodule.recurse", "true")
    assert all(
        "module/docs/a.md" in reason(agent, c) for c in ("git reset --hard", "git checkout .")
    )
    assert reason(agent, "git reset --hard --no-recurse-submodules") == ""


def test_git_is_not_run_for_each_file_of_a_glob(warm, monkeypatch):
    warm.commit({f"s/{n}.snap": f"{n}\n" for n in range(200)})
    real, commands = os.posix_spawnp, []
    monkeypatch.setattr(
        process.os, "posix_spawnp", lambda *a, **k: commands.append(a) or real(*a, **k)
    )
    assert explained(warm, "rm s/*.snap") == "pass" and 0 < len(commands) < 10


def test_what_an_earlier_agent_session_made_at_any_size(agent, dirty, monkeypatch):
    monkeypatch.setattr(stakes, "MOST_FILES", 5)
    dirty.write(dirty.config / "config.yaml", "undo: {snapshot_mb: 1}")
    agent.sh(
        "mkdir runs ../runs; for n in 1 2 3 4 5 6 7 8 9; do echo $n | tee runs/$n ../runs/$n; done"
    )
    agent.runs(lambda: dirty.write("dump.csv", "x" * (2 << 20)))
    later = Agent(dirty, "s2")
    later.prompt()
    assert reason(later, "rm -rf runs ../runs dump.csv") == ""
    dirty.write("runs/99", "the person's\n")
    assert later.verdict("rm -rf runs") == "ask"
    later.prompt()
    dirty.write("theirs.csv", "x" * (2 << 20))
    assert "No snapshot could be taken (it is over the 1 MB" in reason(later, "rm theirs.csv")


@pytest.mark.parametrize(
    "arguments",
    [{"command": "train --out runs", "run_in_background": True}, {"command": "train --out runs &"}],
)
def test_what_a_background_job_made(agent, dirty, arguments):
    agent.tool("Bash", arguments, lambda: None)
    time.sleep(TICK)
    dirty.write("train.out", "epoch 1\n")
    agent.stop()
    time.sleep(TICK)
    dirty.write("runs/weights.bin", "1\n")
    dirty.write("train.out", "epoch 2\n")
    dirty.write("idea.txt", "by the person, between turns\n")
    agent.prompt()
    assert reason(agent, "rm -r runs train.out") == ""
    assert agent.verdict("rm idea.txt") == "ask"


def test_a_stash_that_has_been_applied(dirty):
    dirty.git("stash", "-u")
    agent = Agent(dirty)
    assert (
        agent.verdict("git stash drop") == agent.verdict("git stash apply; git stash drop") == "ask"
    )
    assert agent.verdict("git stash apply && git stash drop") == "pass"
    assert agent.verdict("git stash apply && git stash drop && git checkout .") == "ask"
    dirty.git("stash", "apply")
    assert agent.verdict("git stash drop") == "pass" and agent.last.view.snapshot
    (dirty.project / "notes.txt").unlink()
    assert agent.verdict("git stash drop") == "ask"


@pytest.mark.parametrize("merge", ["merge --squash topic", "cherry-pick topic~ topic"])
def test_a_branch_that_was_squashed_or_rebased_in(warm, merge):
    text = "".join(f"line {n}\n" for n in range(20))
    warm.commit({"a.py": text})
    warm.git("switch", "-c", "topic")
    warm.commit({"a.py": text + "one\n"})
    warm.commit({"b.py": "two\n"})
    warm.git("switch", "main")
    warm.commit({"a.py": "above\n" + text})
    assert explained(warm, "git branch -D topic") == "ask"
    warm.git(*merge.split())
    warm.commit({"c.py": "with it or after it\n"})
    warm.commit({"b.py": "changed since\n"})
    assert explained(warm, "git branch -D topic") == "pass"
    warm.git("switch", "topic")
    warm.commit({"b.py": "not merged\n"})
    warm.git("switch", "main")
    assert explained(warm, "git branch -D topic") == "ask"


def database(path, rows):
    connection = sqlite3.connect(path, isolation_level=None)
    connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS orders (id)")
    connection.executemany("INSERT INTO orders VALUES (?)", [(n,) for n in range(rows)])
    return connection


def test_an_sqlite_file_is_copied_with_its_log_instead(agent, dirty):
    path, wipe = dirty.home / "shop.db", "sqlite3 ~/shop.db 'DELETE FROM orders'"
    # The built-in rules take any database under /tmp, where this test runs, for a disposable one.
    rule = "{id: rows, action: ask, when: {effect: sql, recoverable: false}, message: Wait}"
    dirty.write(dirty.config / "policies/own.yaml", f"rules: [{rule}]")
    server = database(path, 3)  # while it is open, its rows are only in the log
    agent.runs(lambda: server.execute("DELETE FROM orders") and server.close(), wipe)
    assert agent.before.verdict == explained(dirty, wipe) == "pass"
    undo()
    server = database(path, 0)
    assert server.execute("SELECT count(*) FROM orders").fetchall() == [(3,)]
    server.execute("INSERT INTO orders VALUES (zeroblob(2000000))")
    server.close()
    dirty.write(dirty.config / "config.yaml", "undo: {snapshot_mb: 1}")
    assert agent.verdict(wipe) == explained(dirty, wipe) == "ask"
    assert reason(agent, "cp ~/shop.db copy.db && sqlite3 copy.db 'DELETE FROM orders'") == ""
    assert agent.verdict("mv ~/shop.db moved.db && sqlite3 moved.db 'DELETE FROM orders'") == "ask"
    agent.does("cp ~/shop.db copy.db")
    assert reason(agent, "sqlite3 copy.db 'DROP TABLE orders'") == ""


def test_a_copy_of_a_database_on_a_server(agent):
    assert agent.verdict("dropdb trial") == "ask"
    assert reason(agent, "createdb -T shop trial && psql trial -c 'TRUNCATE orders'") == ""
    agent.runs(lambda: None, "createdb -T shop trial")
    agent.runs(lambda: None, "psql -c 'CREATE DATABASE second TEMPLATE shop'")
    assert reason(agent, "psql trial -c 'TRUNCATE orders'; dropdb trial; dropdb second") == ""
    assert agent.verdict("dropdb shop") == agent.verdict("dropdb -h db.example.com trial") == "ask"


def test_a_script_that_regenerates_its_ignored_output(dirty):
    dirty.write("data/report.json", "{}")
    scripts = {
        "import shutil, os\nshutil.rmtree('data')\nos.mkdir('data')\nopen('data/a', 'w')": "pass",
        "import json\njson.dump({}, open('data/report.json', 'w'))": "pass",
        "import shutil\nshutil.rmtree('data')": "ask",
        "open('.env', 'w').write('A=1')": "ask",
        "open('notes.txt', 'w').write('A=1')": "ask",
    }  # fmt: skip
    for script, verdict in scripts.items():
        dirty.write("generate.py", script)
        assert explained(dirty, "python generate.py") == verdict, script


def test_its_own_clone_in_a_home_that_lies_on_storage(dirty):
    dirty.write(dirty.config / "config.yaml", f"lists: {{storage_folders: [{dirty.home.parent}]}}")
    agent = Agent(dirty)
    agent.does("git clone -q . ../clone && git worktree add -q ../tree")
    assert reason(agent, "rm -rf ../clone; git worktree remove --force ../tree") == ""
    assert "files.system-folder" in reason(agent, "rm -rf ~/../elsewhere")


@pytest.mark.parametrize("driver", ["shout", "lfs"])
def test_a_file_that_only_a_filter_makes_look_changed(warm, driver):
    warm.commit({".gitattributes": f"*.bin filter={driver}\n"})
    pointer = f"cat >/dev/null; echo oid sha256:{hashlib.sha256(b'weights').hexdigest()}"
    warm.git("config", f"filter.{driver}.clean", pointer if driver == "lfs" else "tr a-z A-Z")
    warm.commit({"model.bin": "weights"})
    os.utime(warm.project / "model.bin", (1, 1))
    assert explained(warm, "git reset --hard") == explained(warm, "rm model.bin") == "pass"
    warm.write("model.bin", "WEIGHTs" if driver == "lfs" else "more weights")
    assert explained(warm, "git reset --hard") == "ask"
