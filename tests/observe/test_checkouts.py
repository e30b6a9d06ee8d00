"""An agent in a linked worktree, and the other checkouts of its repository."""

import pytest


@pytest.fixture(params=["../task", ".claude/worktrees/task"])
def task(request, warm):
    warm.commit({"a.py": "a\n"})
    warm.git("worktree", "add", "-b", "task", request.param)
    warm.git("worktree", "add", "-b", "other", "../other")
    return (warm.project / request.param).resolve()


def asks(machine, command, cwd):
    return "git.other-checkout" in machine.bash(command, cwd=str(cwd)).reason


def test_it_is_asked_before_it_changes_another_checkout(warm, task):
    main, other = warm.project, warm.home / "other"
    assert not asks(warm, f"sed -i s/a/b/ a.py; cat {main}/a.py; git -C {main} log", task)
    assert not asks(warm, f"touch {warm.home}/elsewhere; git commit -am x", task)
    assert asks(warm, f"sed -i s/a/b/ {main}/a.py", task)
    assert asks(warm, f"cd {other} && git switch -c topic", task)
    assert asks(warm, "touch a.py b.py", main), "moving there does not make it the agent's"


def test_an_agent_in_the_main_checkout_may_use_the_worktrees(warm, task):
    assert not asks(warm, f"touch {task}/b.py; git -C {task} switch -c topic", warm.project)
