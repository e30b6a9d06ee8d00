import os

import pytest

from tests.machine import Machine


@pytest.fixture(autouse=True)
def machine(tmp_path, monkeypatch):
    """Every test, in process or not, sees only a throw-away HOME."""
    machine = Machine(tmp_path)
    for name in list(os.environ):
        if not name.startswith("PYTEST_"):
            monkeypatch.delenv(name)
    for name, value in machine.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(machine.project)
    return machine
