import pytest
from typer.testing import CliRunner

from guard.cli.app import build
from tests.machine import BIN


@pytest.fixture(scope="session")
def app():
    return build()


@pytest.fixture
def cli(app, machine, monkeypatch):
    """`guard`, in this process, on a machine with no agent on its PATH."""
    monkeypatch.setenv("PATH", str(BIN))
    (machine.project / ".git").mkdir()

    def run(*args, status=0):
        result = CliRunner().invoke(app, list(args))
        assert result.exit_code == status, (result.output, result.exception)
        return result.output + str(result.exception or "")

    return run
