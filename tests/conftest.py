import os
import shutil

import pytest

from tests.machine import Machine


@pytest.fixture(scope="session")
def compiled_policy(tmp_path_factory):
    """The cache that a first hook call leaves, so that each test need not compile it again."""
    machine = Machine(tmp_path_factory.mktemp("first-call"))
    machine.bash("true")
    return machine.cache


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


@pytest.fixture
def warm(machine, compiled_policy):
    """The machine, as it is after its first hook call."""
    shutil.copytree(compiled_policy, machine.cache, dirs_exist_ok=True)
    return machine


@pytest.fixture
def dirty(warm):
    """A pushed repository with an edit, an untracked file and an ignored .env in it."""
    ignored = "build/\nnode_modules/\n.env\ndata/\n"
    warm.commit(
        {".gitignore": ignored, "src/app.py": "a\n", "src/util.py": "u\n", "docs/a.md": "d\n"}
    )
    warm.git("update-ref", "refs/remotes/origin/main", "HEAD")
    warm.write("src/app.py", "a\nb\nc\n")
    warm.write("notes.txt", "only copy\n")
    warm.write(".env", "API_TOKEN=made-up\n")
    warm.write("build/app.bin", "generated\n")
    return warm
