"""Work that the agent made in this session is its own to discard."""

import os
import time

import pytest


@pytest.fixture
def agent(dirty):
    dirty.claude("SessionStart", source="startup")
    dirty.claude("UserPromptSubmit", prompt="Fix it")
    return dirty


def replace(machine, path, text):
    """As editors and agents write: a new file, renamed into place."""
    os.replace(machine.write(f"{path}.new", text), machine.project / path)


def edits(machine, path, text="by the agent\n", **fields):
    arguments = {"file_path": path, "old_string": "", "new_string": text}
    machine.use_tool("Edit", arguments, lambda: replace(machine, path, text), **fields)


def runs(machine, command, action):
    machine.use_tool("Bash", {"command": command}, action)


def test_its_edit_of_a_clean_file(agent):
    edits(agent, "src/util.py")
    agent.claude("UserPromptSubmit", prompt="Try another way")
    assert agent.bash("git checkout src/util.py").decision == "pass"
    assert agent.bash("git checkout src/util.py", session="another").decision == "ask"
    assert "util" not in agent.bash("git reset --hard").reason


def test_not_once_the_person_has_changed_it(agent):
    edits(agent, "src/util.py")
    agent.write("src/util.py", "by the person\n")
    assert agent.bash("git checkout src/util.py").decision == "ask"
    edits(agent, "src/util.py")
    assert agent.bash("git checkout src/util.py").decision == "ask"


@pytest.mark.parametrize("path", ["src/app.py", "notes.txt", "../Documents/letter.txt"])
def test_not_a_file_that_held_the_persons_work(dirty, path):
    dirty.write("../Documents/letter.txt", "Dear\n")
    dirty.claude("SessionStart", source="startup")
    edits(dirty, path)
    assert dirty.bash(f"rm {path}").decision == "ask"


def test_what_its_programs_make(agent):
    def generate():
        for path in ("site/manage.py", "src/util.py", "src/app.py", "../outside/a.txt"):
            agent.write(path, "generated\n")

    runs(agent, "generator site", generate)
    assert agent.bash("rm -rf site ../outside && git checkout src/util.py").decision == "pass"
    assert agent.bash("git checkout src/app.py").decision == "ask"


def test_not_what_changed_while_it_only_looked(agent):
    runs(agent, "ls && git status", lambda: agent.write("idea.txt", "by the person\n"))
    assert agent.bash("rm idea.txt").decision == "ask"


def test_its_file_in_the_persons_folder(dirty):
    dirty.write("scratch/results.csv", "1\n")
    dirty.claude("SessionStart", source="startup")
    edits(dirty, "scratch/repro.py")
    assert dirty.bash("rm scratch/repro.py").decision == "pass"
    assert dirty.bash("rm -rf scratch").decision == "ask"


def test_moving_the_persons_file_does_not_make_it_the_agents(agent):
    runs(agent, "mv notes.txt old.txt", lambda: agent.run("mv", "notes.txt", "old.txt"))
    assert agent.bash("rm old.txt").decision == "ask"


def test_without_a_start_event_only_new_files_are_its_own(dirty):
    edits(dirty, "repro.py")
    edits(dirty, "src/app.py")
    assert dirty.bash("rm repro.py").decision == "pass"
    assert dirty.bash("git checkout src/app.py").decision == "ask"


def test_its_commits_unless_they_hold_the_persons_work(agent):
    time.sleep(1)  # commit times are whole seconds
    agent.git("switch", "-c", "trial")
    runs(agent, "git commit", lambda: agent.commit({"trial.py": "1\n"}))
    assert agent.bash("git branch -D trial").decision == "pass"
    runs(agent, "git commit -a", lambda: agent.git("commit", "-am", "All"))
    assert agent.bash("git branch -D trial").decision == "ask"


def test_it_may_write_anew_a_file_that_it_has_read(agent):
    rewrite = {"file_path": "notes.txt", "content": "quite different\n"}
    assert agent.before("Write", rewrite).decision == "ask"
    agent.use_tool("Read", {"file_path": "notes.txt"})
    assert agent.before("Write", rewrite).decision == "pass"
    assert agent.before("Write", rewrite | {"content": ""}).decision == "ask"
    agent.write("notes.txt", "the person's next thought\n")
    assert agent.before("Write", rewrite).decision == "ask"


def git(machine, *words):
    runs(machine, " ".join(["git", *words]), lambda: machine.git(*words))


def test_not_the_persons_commit_that_it_has_amended(dirty):
    dirty.git("switch", "-c", "topic")
    dirty.commit({"topic.py": "1\n"})
    dirty.claude("SessionStart", source="startup")
    time.sleep(1)
    git(dirty, "commit", "--amend", "-m", "Reworded")
    assert dirty.bash("git branch -D topic").decision == "ask"


def test_not_what_comes_out_of_the_persons_stash(dirty):
    dirty.git("stash")
    dirty.claude("SessionStart", source="startup")
    git(dirty, "stash", "pop")
    dirty.claude("UserPromptSubmit", prompt="Go on")
    assert dirty.bash("git checkout .").decision == "ask"


def test_not_what_it_has_stashed_and_brought_back(agent):
    agent.write("drafts/plan.md", "by the person, in mid-turn\n")
    git(agent, "stash", "-u")
    agent.claude("UserPromptSubmit", prompt="Go on")
    assert agent.bash("git stash drop").decision == "ask"
    git(agent, "stash", "pop")
    assert agent.bash("rm -rf drafts").decision == "ask"


def test_its_edit_in_a_worktree_that_it_enters_later(agent):
    git(agent, "worktree", "add", "../other")
    agent.claude("UserPromptSubmit", prompt="Go on")
    agent.git("worktree", "add", "../by-hand")
    edits(agent, "../by-hand/src/util.py")
    assert agent.bash("git -C ../by-hand checkout .").decision == "pass"


def test_its_edit_once_the_persons_is_committed(agent):
    agent.git("commit", "-am", "By the person")
    agent.claude("UserPromptSubmit", prompt="Go on")
    edits(agent, "src/app.py")
    assert agent.bash("git checkout src/app.py").decision == "pass"


def test_what_it_has_moved(agent):
    edits(agent, "pkg/a.py")
    agent.claude("UserPromptSubmit", prompt="Go on")
    runs(agent, "mv pkg lib", lambda: agent.run("mv", "pkg", "lib"))
    git(agent, "mv", "src/util.py", "src/tools.py")
    assert agent.bash("rm -rf lib src/tools.py").decision == "pass"


def test_a_repository_of_its_own(agent):
    def make():
        agent.write("demo/a.py", "1\n")
        for words in (["init"], ["add", "."], ["commit", "-m", "Demo"]):
            agent.git(*words, cwd=agent.project / "demo")

    time.sleep(1)
    runs(agent, "./make-demo", make)
    assert agent.bash("rm -rf demo").decision == "pass"
