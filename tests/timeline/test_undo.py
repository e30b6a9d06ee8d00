"""Snapshots are taken by the hook and restored by `guard undo`. The tests do the destroying."""

import os
import shutil
import stat

from guard.host.context import Context
from guard.timeline import snapshots


def tree(root):
    found = {}
    for path in root.rglob("*"):
        content = os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes()
        found[path.relative_to(root)] = (content, stat.S_IMODE(path.lstat().st_mode))
    return found


def test_byte_for_byte_even_without_the_repository(dirty):
    drafts = dirty.project / "drafts"
    dirty.write("drafts/run me.sh", b"\xff\x00\r\n").chmod(0o750)
    dirty.write("drafts/deep/__init__.py")
    dirty.write(os.fsdecode(b"drafts/caf\xe9"), "x")
    (drafts / "link").symlink_to("run me.sh")
    (drafts / "deep").chmod(0o700)
    before, git = tree(drafts), tree(dirty.project / ".git")
    reply = dirty.bash("rm -rf drafts")
    assert (
        reply.decision == "ask"
        and f"guard undo {snapshots.identifiers(Context.current())[0]}" in reply.reason
    )
    assert tree(dirty.project / ".git") == git
    shutil.rmtree(drafts)
    shutil.rmtree(dirty.project / ".git")
    assert "rm -rf drafts" in dirty.guard("undo", "--list").stdout
    assert dirty.guard("undo").returncode == 0
    assert tree(drafts) == before
    assert stat.S_IMODE(dirty.state.stat().st_mode) == 0o700


def test_undo_first_keeps_what_it_overwrites(dirty):
    dirty.bash("git reset --hard")
    (first,) = snapshots.identifiers(Context.current())
    dirty.write("src/app.py", "newer\n")
    assert "What was overwritten is kept" in dirty.guard("undo", first).stdout
    assert (dirty.project / "src/app.py").read_text() == "a\nb\nc\n"
    dirty.guard("undo")
    assert (dirty.project / "src/app.py").read_text() == "newer\n"


def test_the_agents_own_work_is_kept_too(dirty):
    arguments = {"file_path": "repro.py", "content": "1\n"}
    dirty.use_tool("Write", arguments, lambda: dirty.write("repro.py", "1\n"))
    assert dirty.bash("rm repro.py").json == {}
    (dirty.project / "repro.py").unlink()
    dirty.guard("undo")
    assert (dirty.project / "repro.py").read_text() == "1\n"


def test_a_deleted_repository_comes_back_whole(dirty):
    dirty.git("stash")
    before = tree(dirty.project / ".git")
    assert dirty.bash("rm -rf .git").decision == "ask"
    shutil.rmtree(dirty.project / ".git")
    dirty.guard("undo")
    assert tree(dirty.project / ".git") == before


def test_dropped_commits_and_stashes_come_back(dirty):
    dirty.git("stash")
    dirty.git("switch", "-c", "topic")
    dirty.commit({"topic.py": "1\n"})
    dirty.git("switch", "main")
    assert dirty.bash("git stash clear; git branch -D topic").decision == "ask"
    for purge in (
        "stash clear",
        "branch -D topic",
        "reflog expire --expire=now --all",
        "gc --prune=now",
    ):
        dirty.git(*purge.split())
    for line in dirty.guard("undo").stdout.splitlines()[1:]:
        dirty.git(*line.split()[1:])
    restored = dirty.git("branch", "--list", "restored-*").strip()
    assert dirty.git("show", f"{restored}:topic.py") == "1"
    assert dirty.git("show", "stash:src/app.py") == "a\nb\nc"


def test_none_is_taken_for_nothing_for_a_refusal_or_twice(dirty):
    for command in ("rm -rf docs build", "rm notes.txt; cat .env"):
        dirty.bash(command)
    assert snapshots.identifiers(Context.current()) == []
    for _ in range(2):
        dirty.bash("rm notes.txt")
    assert len(snapshots.identifiers(Context.current())) == 1


def test_when_none_can_be_taken_the_call_is_asked_about(dirty):
    dirty.write(dirty.config / "config.yaml", "undo: {snapshot_mb: 1}")
    dirty.use_tool("Bash", {"command": "dump"}, lambda: dirty.write("big.csv", "x" * (2 << 20)))
    reply = dirty.bash("rm big.csv")
    assert (
        reply.decision == "ask"
        and "No snapshot could be taken (it is over the 1 MB" in reply.reason
    )


def test_snapshots_are_capped_by_size_and_age(dirty):
    dirty.write(dirty.config / "config.yaml", "undo: {total_mb: 1}")
    for letter in "abc":
        dirty.write("notes.txt", letter * 400_000)
        dirty.bash("rm notes.txt")
    newest, older = snapshots.identifiers(Context.current())
    os.rename(
        snapshots.folder(Context.current(), older),
        snapshots.folder(Context.current(), "20200101-000000-000000"),
    )
    dirty.claude("SessionStart", source="startup")
    assert snapshots.identifiers(Context.current()) == [newest]


def test_a_damaged_snapshot_changes_nothing(dirty):
    dirty.bash("git reset --hard")
    dirty.write(
        os.path.join(
            snapshots.folder(Context.current(), snapshots.identifiers(Context.current())[0]), "0"
        ),
        "torn",
    )
    dirty.write("src/app.py", "newer\n")
    done = dirty.guard("undo")
    assert done.returncode == 1 and "its copy of" in done.stderr
    assert (dirty.project / "src/app.py").read_text() == "newer\n"


def test_asking_for_one_that_is_not_there(machine):
    assert "there are no snapshots" in machine.guard("undo").stderr
    assert "there is no snapshot `123`" in machine.guard("undo", "123").stderr


def test_undo_follows_a_project_that_has_moved_behind_a_link(dirty):
    dirty.bash("rm notes.txt")
    (dirty.project / "notes.txt").unlink()
    dirty.project.symlink_to(dirty.project.rename(dirty.home / "moved"))
    dirty.guard("undo")
    assert dirty.project.is_symlink()
    assert (dirty.home / "moved/notes.txt").read_text() == "only copy\n"
