import compileall
import shutil
import sys

import pytest

from tests.machine import REPOSITORY

PROBE = """
from guard.host import importer
importer.install()
import guard.part.piece as piece
print(piece.VALUE, type(piece.__loader__).__name__, piece.__file__)
"""


@pytest.fixture
def source(machine):
    for name in ("__init__", "host/__init__", "part/__init__"):
        machine.write(f"guard/{name}.py")
    shutil.copy(REPOSITORY / "guard/host/importer.py", machine.project / "guard/host")
    source = machine.write("guard/part/piece.py", "VALUE = 1\n")
    compileall.compile_dir(machine.project, quiet=1)
    return source


def probe(machine):
    return machine.run(sys.executable, "-S", "-c", PROBE).stdout.split()


def test_current_bytecode_is_loaded_directly(machine, source):
    assert probe(machine) == ["1", "_Loader", str(source)]


def test_an_edited_source_wins_over_its_bytecode(machine, source):
    source.write_text("VALUE = 22\n")
    assert probe(machine)[:2] == ["22", "SourceFileLoader"]


def test_without_bytecode_the_source_is_compiled(machine, source):
    shutil.rmtree(source.parent / "__pycache__")
    assert probe(machine)[:2] == ["1", "SourceFileLoader"]
