"""What a restore point covers, what it costs, and what goes first when there is no room."""

import os
import time

import pytest

from guard.host import copying
from guard.host.context import Context
from guard.timeline import catch_up, changed, coverage, look, prune, recording
from tests.timeline.agent import Agent, stored, tree, undo, undo_json


def test_only_what_git_cannot_bring_back_is_stored_and_only_once(dirty):
    dirty.write("again.txt", "only copy\n")
    dirty.write("node_modules/a/index.js", "installed\n")
    dirty.write("py312/pyvenv.cfg", "home = x\n")
    before, agent = tree(dirty.project, with_git=True), Agent(dirty)
    dates = [path.stat().st_ctime_ns for path in sorted(dirty.project.rglob("*"))]
    agent.prompt()
    agent.runs(lambda: None)
    agent.stop()
    files = [content for content in stored(dirty) if not content.startswith(b'{"branch"')]
    assert sorted(files) == [b"API_TOKEN=made-up\n", b"a\nb\nc\n", b"only copy\n"]
    assert tree(dirty.project, with_git=True) == before
    assert [path.stat().st_ctime_ns for path in sorted(dirty.project.rglob("*"))] == dates


def test_no_unchanged_file_is_read_twice(agent, dirty, monkeypatch):
    real, opened = copying.open_regular, []
    monkeypatch.setattr(copying, "open_regular", lambda path: opened.append(path) or real(path))
    agent.sh("echo 1 > new.txt")
    agent.sh("git add -A; git commit -qm All")
    agent.stop()
    Agent(dirty, "s2").prompt()
    assert opened == [str(dirty.project / "new.txt")]


def test_the_persons_edit_in_mid_turn_and_each_of_the_agents(agent, dirty):
    agent.writes("draft.py", "an hour of work\n")
    dirty.write("src/util.py", "typed meanwhile\n")
    assert "src/util.py" in agent.sh("git checkout -q src/util.py; rm draft.py").notices[0]
    call = [
        point for point in undo_json("--list")["points"][0]["within"] if point["kind"] == "call"
    ][-1]
    undo(call["id"])
    assert (dirty.project / "src/util.py").read_text() == "typed meanwhile\n"
    assert (dirty.project / "draft.py").read_text() == "an hour of work\n"


def test_files_that_git_overlooks_or_converts(warm):
    warm.commit({".gitattributes": "*.txt text\n*.nb filter=strip\n"})
    warm.git("config", "filter.strip.clean", "grep -v output")
    warm.commit(
        {"a.ini": "1\n", "b.ini": "2\n", "dos.txt": "one\r\ntwo\n", "c.nb": "code\noutput\n"}
    )
    warm.git("update-index", "--assume-unchanged", "a.ini")
    warm.git("update-index", "--skip-worktree", "b.ini")
    for name in ("a.ini", "b.ini"):
        warm.write(name, "local\n")
    before, agent = tree(warm.project), Agent(warm)
    agent.sh("rm a.ini b.ini dos.txt c.nb")
    undo("--turn")
    assert tree(warm.project) == before


def test_line_ends_that_git_writes_itself_need_no_copy(warm):
    warm.commit({"a.txt": "one\ntwo\n"})
    warm.git("config", "core.autocrlf", "true")
    (warm.project / "a.txt").unlink()
    warm.git("checkout", ".")
    Agent(warm).sh("rm a.txt")
    assert not any(b"two" in content for content in stored(warm))
    undo("--turn")
    assert (warm.project / "a.txt").read_bytes() == b"one\r\ntwo\r\n"


def test_a_nested_repository_comes_back_with_its_commits(dirty):
    inner = dirty.project / "tools/inner"
    dirty.git("clone", ".", inner)
    dirty.git("commit", "--allow-empty", "-m", "Only here", cwd=inner)
    Agent(dirty).sh("rm -rf tools")
    undo("--turn")
    assert dirty.git("log", "-1", "--format=%s", cwd=inner) == "Only here"
    assert dirty.git("status", "--porcelain", cwd=inner) == ""


def test_a_linked_worktree_and_a_tracked_build_folder(dirty, monkeypatch):
    dirty.git("add", "-f", "build")
    dirty.git("commit", "-m", "Build")
    dirty.git("worktree", "add", worktree := dirty.home / "other")
    dirty.write(worktree / "build/app.bin", "patched by hand\n")
    before = tree(worktree)
    Agent(dirty, cwd=worktree).sh("git rm -rqf build src")
    monkeypatch.chdir(worktree)
    undo("--turn")
    assert tree(worktree) == before and dirty.git("status", "-s", cwd=worktree) == "M build/app.bin"


def test_a_folder_that_is_only_now_watched_is_not_taken_for_new(agent, dirty):
    agent.sh("git add -f build")
    agent.sh("echo '# none' > .gitignore")
    undo("--turn")
    assert (dirty.project / "build/app.bin").read_text() == "generated\n"


def test_a_project_without_git_is_one_wherever_the_agent_goes(warm):
    warm.write("plan.txt", "mine\n")
    warm.write("sub/a.txt", "a\n")
    agent = Agent(warm)
    agent.prompt()
    agent.cwd = warm.project / "sub"
    assert "plan.txt" in agent.sh("rm ../plan.txt").notices[0]


def test_a_home_folder_is_no_project(warm):
    warm.write("../diary.txt", "private\n")
    agent = Agent(warm, cwd=warm.home)
    assert "does not cover this project: it is a home" in agent.prompt().notices[0]
    agent.runs(lambda: None)
    assert stored(warm) == []
    assert agent.verdict("rm diary.txt") == "ask" and stored(warm) == [b"private\n"]


def test_what_is_not_covered_is_said_once_and_kept_in_the_status(dirty, monkeypatch):
    monkeypatch.setattr(coverage, "MOST_IN_FOLDER", 3)
    dirty.write(dirty.config / "config.yaml", "undo: {snapshot_mb: 1}")
    dirty.write("video.raw", "x" * (2 << 20))
    for number in range(4):
        dirty.write(f"data/{number}.csv", "1\n")
    agent = Agent(dirty)
    (notice,) = agent.prompt().notices
    gaps = [
        "data: it has over 3 files",
        "video.raw: there is no room in the 1 MB of `undo.snapshot_mb`",
    ]
    assert agent.prompt().notices == []
    status = dirty.guard("status").stdout
    assert all(gap in notice and gap in status for gap in gaps)
    assert "No copy of video.raw could be kept" in agent.sh("rm video.raw notes.txt").notices[0]
    assert (
        "left alone ~/project/video.raw: no copy" in undo()
        and (dirty.project / "notes.txt").exists()
    )


@pytest.fixture
def jobs(monkeypatch):
    """The background jobs that are due. The test runs them itself."""
    due = []
    monkeypatch.setattr(look, "in_background", lambda timeline: due.append(timeline.root))
    return due


def test_a_large_first_copy_is_finished_in_the_background(dirty, jobs, monkeypatch):
    monkeypatch.setattr(recording, "_COPY_SECONDS", -1)
    agent = Agent(dirty)
    agent.prompt()
    assert b"only copy\n" not in stored(dirty)
    catch_up.run(Context.current(), jobs.pop())
    agent.sh("rm notes.txt")
    undo("--turn")
    assert (dirty.project / "notes.txt").read_text() == "only copy\n"


def test_in_a_large_project_an_edit_in_place_is_found_after_the_call(
    agent, dirty, jobs, monkeypatch
):
    monkeypatch.setattr(look, "SMALL_PROJECT", 0)
    agent.sh("echo first >> src/util.py")
    assert b"u\nfirst\n" not in stored(dirty)
    catch_up.run(Context.current(), jobs.pop())
    assert b"u\nfirst\n" in stored(dirty) and agent.verdict("git checkout src/util.py") == "pass"
    dirty.write("docs/new.md", "by the person\n")
    assert "docs/new.md and notes.txt" in agent.sh("rm notes.txt docs/new.md").notices[0]


def test_the_persons_only_copy_goes_last(dirty):
    dirty.write(dirty.config / "config.yaml", "undo: {total_mb: 1}")
    dirty.write("notes.txt", "only copy\n" * 30_000)
    agent = Agent(dirty)
    agent.sh("rm notes.txt")
    for letter in "abcdefghijkl":
        agent.runs(lambda: dirty.write("scratch.txt", letter * 300_000))  # noqa: B023
    assert sum(map(len, stored(dirty))) <= 1 << 20 and b"l" * 300_000 in stored(dirty)
    undo()
    assert (dirty.project / "notes.txt").read_text() == "only copy\n" * 30_000


def test_points_expire_with_their_copies(agent, dirty):
    agent.sh("rm notes.txt")
    settings, later = agent.last.policy.settings["undo"], time.time() + 15 * 86400
    (database,) = dirty.state.glob("timeline/*/timeline.db")
    os.utime(database, (later, later))
    prune.daily(Context.current(), settings, later)
    prune.daily(Context.current(), settings, later)
    assert undo_json("--list")["points"] == []
    assert b"only copy\n" not in stored(dirty) and b"a\nb\nc\n" in stored(dirty)
    prune.everywhere(Context.current(), settings, later + 15 * 86400)
    assert not database.exists()


def test_what_changed_for_the_rules(agent, dirty):
    started = time.time()
    agent.sh(
        "echo more >> src/util.py; echo 1 > new.py; rm docs/a.md; chmod +x src/*; git commit -qam x"
    )
    found = {
        os.path.basename(c.path): (c.kind, c.old(), c.new()) for c in changed.by_call(agent.last)
    }
    assert found == {
        "a.md": ("deleted", b"d\n", b""),
        "new.py": ("created", b"", b"1\n"),
        "util.py": ("edited", b"u\n", b"u\nmore\n"),
    }
    dirty.write("new.py", "1\nthe person's\n")
    dirty.write(".env", "MODE=other\n")
    agent.sh("echo 2 >> new.py")
    _, new, _ = changed.in_turn(agent.last)
    assert [step.new() for step in new.steps()] == [b"1\n", b"1\nthe person's\n2\n"]
    paths = changed.since(agent.last, started)
    assert len(paths) == 4 and changed.ignored(agent.last, paths) == {str(dirty.project / ".env")}
