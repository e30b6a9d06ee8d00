"""Mistakes that the type checker must catch."""

import sys

import pytest

from tests.machine import REPOSITORY

OPENING = """
from guard import Guard
from guard.core.model import Effect, Finding
from guard.run import Run, Stage
from guard.session import judging

def planted(run: Run, effect: Effect, finding: Finding) -> None:
"""
MISTAKES = [
    'print(run.policy["an.id"]["mesage"])',
    'print(run.policy.settings["on_eror"])',
    'print(run.policy.settings["undo"]["snapshot_mbs"])',
    'print(run.policy.settings["ask"] == "refuse")',
    'print(effect.fields["pth"])',
    'print(effect.kind == "delte")',
    "misspelt: list[Stage] = [judging.anounce]",
    "wrong_arguments: list[Stage] = [lambda run, extra: None]",
    'finding.action = "log"',
    'run.context.home = "/"',
    'Guard().check(comand="ls")',
]


@pytest.mark.slow
def test_mypy_rejects_each_planted_mistake(machine):
    planted = machine.write("planted.py", OPENING + "".join(f"    {m}\n" for m in MISTAKES))
    done = machine.run(sys.executable, "-m", "mypy", planted, cwd=REPOSITORY)
    errors = (line.split(":")[:2] for line in done.stdout.splitlines() if ": error:" in line)
    first = OPENING.count("\n") + 1
    assert {(file.rpartition("/")[2], int(line)) for file, line in errors} == {
        ("planted.py", first + index) for index in range(len(MISTAKES))
    }
