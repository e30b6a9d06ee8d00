import configparser
import os
import plistlib
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from guard.core.errors import GuardError
from guard.host import schedulers
from guard.host.context import Context
from guard.worklog import timer


@pytest.fixture(autouse=True)
def told(machine, monkeypatch):
    """Stand-ins for both schedulers, which write down what they are told."""
    for name in ("systemctl", "launchctl"):
        script = (
            '#!/bin/sh\necho "$*" >> ~/told\n[ ! -e ~/no-bus ] || { echo No bus >&2; exit 1; }\n'
        )
        machine.write(machine.home / "bin" / name, script).chmod(0o755)
    machine.env["PATH"] = str(machine.home / "bin")
    monkeypatch.setenv("PATH", machine.env["PATH"])
    return lambda: (machine.home / "told").read_text().splitlines()


def read_unit(path):
    unit = configparser.ConfigParser(interpolation=None, strict=False)
    unit.read(path)
    return unit


def test_the_command_installs_replaces_and_removes_a_timer(machine):
    assert machine.guard("checkpoint", "install-timer", "--every", "15m").returncode == 0
    done = machine.guard("checkpoint", "install-timer", "--every", "1h")
    assert "runs every 1h" in done.stdout
    assert "3600" in Path(schedulers.native(Context.current()).paths[-1]).read_text()
    assert machine.guard("checkpoint", "uninstall-timer").returncode == 0
    assert not any(map(os.path.exists, schedulers.native(Context.current()).paths))


def test_systemd_units(machine, told):
    scheduler = schedulers.Systemd(Context.current())
    timer.install(Context.current(), scheduler, 900, llm=False)
    service, clock = map(read_unit, scheduler.paths)
    assert scheduler.paths[1] == str(machine.home / ".config/systemd/user/guard-checkpoint.timer")
    assert clock["Timer"]["OnUnitActiveSec"] == "900s"
    assert told() == ["--user daemon-reload", "--user enable --now guard-checkpoint.timer"]
    done = machine.run(*shlex.split(service["Service"]["ExecStart"]))
    assert (done.stdout, done.stderr) == ("Nothing new to record.\n", "")


def test_systemd_accepts_awkward_paths(machine, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", '/a b/100%/"q"')
    scheduler = schedulers.Systemd(Context.current())
    timer.install(Context.current(), scheduler, 900, llm=False)
    variable = read_unit(scheduler.paths[0])["Service"]["Environment"]
    assert variable == r'"XDG_STATE_HOME=/a b/100%%/\"q\""'
    if checker := shutil.which("systemd-analyze", path=os.defpath):
        done = subprocess.run([checker, "verify", *scheduler.paths], capture_output=True, text=True)
        assert "guard-checkpoint" not in done.stderr


def test_launchd_agent_holds_no_key(machine, told, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
    scheduler = schedulers.Launchd(Context.current(), os.getuid())
    timer.install(Context.current(), scheduler, 900, llm=True)
    [path] = (machine.home / "Library/LaunchAgents").iterdir()
    agent = plistlib.loads(path.read_bytes())
    assert (agent["StartInterval"], agent["Label"]) == (900, path.stem)
    assert agent["ProgramArguments"][0] == sys.executable and "--llm" in agent["ProgramArguments"]
    assert list(agent["EnvironmentVariables"]) == ["PATH"]
    assert timer.uninstall(scheduler) == ([str(path)], "")
    assert [line.split()[0] for line in told()] == ["bootstrap", "bootout"]
    assert timer.uninstall(scheduler) == ([], "")


def test_a_timer_that_did_not_start_is_not_called_a_success(machine):
    (machine.home / "no-bus").touch()
    with pytest.raises(GuardError, match=r"not running \(systemctl: No bus\)\. Start it with"):
        timer.install(Context.current(), schedulers.Systemd(Context.current()), 900, llm=False)
    removed, problem = timer.uninstall(schedulers.Systemd(Context.current()))
    assert (len(removed), problem) == (2, "systemctl: No bus")


def test_too_short_an_interval_writes_nothing():
    with pytest.raises(GuardError, match="once a minute"):
        timer.install(Context.current(), schedulers.Systemd(Context.current()), 5, llm=False)
    assert not any(map(os.path.exists, schedulers.Systemd(Context.current()).paths))
