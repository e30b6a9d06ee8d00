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
