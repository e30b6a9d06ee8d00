import os
import sys
import threading
import time

import pytest

from guard.core.errors import GuardError, LimitReached
from guard.host import birth, cache, files, paths, process
from guard.host.context import Context
from guard.host.watchdog import Watchdog


def test_the_folders_are_those_of_windows(computer):
    context = Context(computer.env | {"HOME": "/c/elsewhere"}, str(computer.project))
    assert (context.config_dir, context.state_dir) == (str(computer.config), str(computer.state))
    assert context.abbreviate(paths.portable(str(computer.project))) == "~\\project"


def test_a_lock_has_one_holder_at_a_time(tmp_path):
    path = str(tmp_path / "lock")
    with files.Lock(path), pytest.raises(GuardError), files.Lock(path, timeout=0.05):
        pass
    with files.Lock(path, timeout=0):
        pass


def test_a_file_is_replaced_once_its_reader_is_done(tmp_path):
    path = tmp_path / "a"
    path.write_bytes(b"old")
    threading.Timer(0.1, path.open("rb").close).start()
    files.write_atomic(str(path), b"new\n\x1a\r\n")
    assert files.read_bytes(paths.portable(str(path))) == b"new\n\x1a\r\n"


def test_an_edit_of_the_same_size_is_noticed(tmp_path):
    path = tmp_path / "a"
    path.write_text("a")
    os.utime(path, (1000, 1000))
    before = cache.fingerprint([str(path)])
    path.write_text("b")
    assert cache.fingerprint([str(path)]) != before
    assert birth.born(str(path)) is not None


def test_a_slow_program_is_stopped_with_its_children(tmp_path):
    lock = str(tmp_path / "lock")
    child = f"from guard.host.files import Lock; import time\nwith Lock({lock!r}): time.sleep(90)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    with pytest.raises(TimeoutError):
        process.run([sys.executable, "-c", parent], os.environ, 5, b"")
    with files.Lock(lock, timeout=20):
        pass


def test_a_program_in_the_agents_folder_is_not_run(tmp_path, monkeypatch):
    (tmp_path / "planted.cmd").write_text("@echo planted")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError):
        process.capture(["planted"], {"PATH": "."}, 5)


def test_the_watchdog_interrupts_work_past_the_deadline(computer):
    context = Context(computer.env, str(computer.project), deadline=time.monotonic())
    give_up = time.monotonic() + 30
    with pytest.raises(LimitReached), Watchdog(context, armed=True):
        while time.monotonic() < give_up:
            pass
