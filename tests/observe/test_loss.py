"""What a call would destroy, asked of real repositories."""

import os
import shutil

import pytest

from guard.analysis.evaluate import judge
from guard.core.model import ToolCall
from guard.host.context import Context
from guard.observe.disk import DiskFacts
from guard.policy.loading import load_policy


def stake(machine, command, cwd=None):
    """The messages of the rules that a command breaks."""
    cwd = str(cwd or machine.project)
    findings = judge(
        ToolCall.shell(command),
        cwd,
        load_policy(Context.current(), cwd),
        DiskFacts(Context.current()),
    ).findings
    return " ".join(finding.message for finding in findings)


def test_the_message_names_what_is_at_stake(dirty):
    assert "deletes 2 uncommitted lines in src/app.py, notes.txt, and .env," in stake(
        dirty, "rm -rf ."
    )
    assert "discards 2 uncommitted lines in src/app.py." in stake(dirty, "git reset --hard")


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf docs",
        "rm src/util.py",
        "rm -rf build",
        "rm build/app.bin",
        "rm -rf missing",
        "git clean -fdX build",
    ],
)
def test_what_can_come_back_may_go(dirty, command):
    assert stake(dirty, command) == ""


def test_ignored_is_not_rebuildable(dirty):
    dirty.write("data/raw/survey.csv", "1,2\n")
    for command in (
        "rm -rf data",
        "rm data/raw/survey.csv",
        "git clean -fdx",
        "rm -rf docs build data/raw",
    ):
        assert "data/raw/survey.csv" in stake(dirty, command)
    assert "survey" not in stake(dirty, "git clean -fd")


def test_clean_leaves_untracked_folders_unless_told(dirty):
    (dirty.project / "notes.txt").unlink()
    dirty.write("drafts/one.md", "x")
    assert stake(dirty, "git clean -f") == ""
    assert "drafts/one.md" in stake(dirty, "git clean -fd")


def test_staged_work_survives_a_checkout_but_not_a_reset(dirty):
    dirty.git("add", "src/app.py")
    assert stake(dirty, "git checkout -- .") == ""
    assert "src/app.py" in stake(dirty, "git checkout HEAD -- .")
    assert "src/app.py" in stake(dirty, "git reset --hard")


def test_a_branch_with_the_name_of_a_folder(dirty):
    dirty.git("branch", "src")
    assert stake(dirty, "git checkout src") == ""
    assert stake(dirty, "git checkout -- src")


def test_commits_and_stashes(dirty):
    dirty.git("stash")
    assert stake(dirty, "git reset --hard HEAD") == ""
    assert "drops 1 stash," in stake(dirty, "git stash clear")
    assert "drops 1 stash," in stake(dirty, "git stash pop; git checkout .")
    assert stake(dirty, "git stash drop stash@{1}") == ""
    dirty.commit({"new.py": "1\n"})
    assert "drops 1 unpushed commit," in stake(dirty, "git reset --hard origin/main")
    assert "1 unpushed commit, and 1 stash" in stake(dirty, "rm -rf ../project")
    dirty.git("branch", "backup")
    assert stake(dirty, "git reset --hard origin/main") == ""


def test_an_alias_from_the_repository(dirty):
    dirty.git("config", "alias.wipe", "reset --hard")
    assert "src/app.py" in stake(dirty, "git wipe")


def test_the_default_branch_is_the_remotes(dirty):
    assert stake(dirty, "git push --force-with-lease origin live") == ""
    dirty.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/live")
    assert "live for everyone" in stake(dirty, "git push --force-with-lease origin live")


def test_worktrees(dirty):
    dirty.git("worktree", "add", "../review", "-b", "review")
    assert stake(dirty, "git worktree remove --force review") == ""
    dirty.write("../review/src/util.py", "changed\n")
    for command in (
        "git worktree remove --force review",
        "rm -rf ../review",
        "git -C ../review checkout .",
    ):
        assert "~/review/src/util.py" in stake(dirty, command)


def test_submodules(dirty):
    dirty.git("clone", ".", "../library")
    dirty.git("-c", "protocol.file.allow=always", "submodule", "add", "../library", "deps/lib")
    dirty.git("commit", "-m", "Add")
    assert stake(dirty, "rm -rf deps") == ""
    dirty.write("deps/lib/docs/a.md", "changed\n")
    for command in (
        "rm -rf deps",
        "git submodule foreach git reset --hard",
        "git submodule update -f",
    ):
        assert "deps/lib/docs/a.md" in stake(dirty, command)
    assert "deps/lib" in stake(dirty, "git reset --hard --recurse-submodules")
    dirty.git("commit", "-am", "Only here", cwd=dirty.project / "deps/lib")
    assert "2 unpushed commits" in stake(dirty, "rm -rf ../project")


def test_symbolic_links(dirty):
    dirty.write(dirty.home / "Documents/thesis.tex", "x")
    (dirty.project / "papers").symlink_to(dirty.home / "Documents")
    assert stake(dirty, "rm -rf papers") == ""
    for command in ("rm -rf papers/", "rm -rf papers/*", "echo > papers/thesis.tex"):
        assert "~/Documents/thesis.tex" in stake(dirty, command)


def test_folders_outside_git(warm):
    warm.write("package.json", "{}")
    for name in ("dist/a.js", "node_modules/a/b.js", "../Documents/build/plan.txt"):
        warm.write(name, "x")
    assert stake(warm, "rm -rf dist node_modules") == ""
    assert "package.json" in stake(warm, "rm -rf *")
    assert "plan.txt" in stake(warm, "rm -rf ~/Documents/build")


@pytest.mark.parametrize(
    ("kind", "command"), [("gztar", "tar xf ../a.tar.gz"), ("zip", "unzip -o ../a.zip")]
)
def test_an_archive_that_would_overwrite_work(dirty, kind, command):
    shutil.make_archive(dirty.home / "a", kind, dirty.project, "docs")
    assert stake(dirty, command) == ""
    shutil.make_archive(dirty.home / "a", kind, dirty.project, "src")
    assert "src/app.py" in stake(dirty, command)


def test_a_clone_with_nothing_unsaved_may_go(dirty):
    dirty.git("clone", ".", "../copy")
    assert stake(dirty, "rm -rf ../copy") == ""
    dirty.write("../copy/.claude/settings.json", "{}")
    assert "hooks" not in stake(dirty, "rm -rf ../copy")
    assert "local history" in stake(dirty, "rm -rf .git")


def test_nothing_that_the_repository_names_is_run(dirty):
    canary = dirty.home / "canary"
    script = dirty.write(dirty.home / "spy", f"#!/bin/sh\ntouch {canary}\ncat\n")
    script.chmod(0o755)
    dirty.write(".gitattributes", "* filter=spy diff=spy\n")
    for key in (
        "core.fsmonitor",
        "filter.spy.clean",
        "diff.spy.textconv",
        "diff.external",
        "core.pager",
    ):
        dirty.git("config", key, str(script))
    dirty.git("config", "filter.spy.required", "true")
    os.utime(dirty.project / "src/util.py", (1, 1))
    index = (dirty.project / ".git/index").read_bytes()
    dirty.claude("SessionStart", source="startup")
    assert "src/app.py" in dirty.bash(f"git reset --hard; $(touch {canary})").reason
    assert not canary.exists()
    assert (dirty.project / ".git/index").read_bytes() == index
    dirty.git("status")
    assert canary.exists()


def test_a_fifo_or_a_device_never_blocks(dirty):
    os.mkfifo(dirty.project / "pipe.sh")
    command = (
        "bash pipe.sh; source pipe.sh; sh < /dev/zero; python pipe.sh; echo > pipe.sh; rm pipe.sh"
    )
    assert dirty.bash(command).json == {}


def test_untracked_files_that_the_same_call_stages(dirty):
    dirty.git("stash")
    assert stake(dirty, "git add docs && git reset --hard") == ""
    assert "notes.txt" in stake(dirty, "git add -A && git reset --hard")


def test_a_conflict_that_was_resolved_by_hand(dirty):
    dirty.git("switch", "-c", "other")
    dirty.commit({"docs/a.md": "theirs\n"})
    dirty.git("switch", "main")
    dirty.commit({"docs/a.md": "ours\n"})
    dirty.run("git", "-c", "user.name=D", "-c", "user.email=d@example.com", "merge", "other")
    commands = ("git merge --abort", "git checkout --theirs docs/a.md", "git restore --ours .")
    assert [stake(dirty, command) for command in commands] == [""] * 3
    dirty.write("docs/a.md", "both\n")
    assert all("docs/a.md" in stake(dirty, command) for command in commands)


def test_an_edit_that_git_was_told_to_overlook(dirty):
    dirty.git("update-index", "--skip-worktree", "docs/a.md")
    dirty.write("docs/a.md", "local settings\n")
    assert "docs/a.md" in stake(dirty, "rm -r docs")
