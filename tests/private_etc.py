"""An /etc of a test's own, which only a private mount namespace ever sees."""

import contextlib
import ctypes
import shutil
import subprocess
from pathlib import Path

import pytest

_NEEDED = ("passwd", "group", "hosts", "nsswitch.conf", "ld.so.cache", "localtime", "os-release")
_NEW_MOUNT_NAMESPACE = 0x20000
_UNSHARE = ("unshare", "--map-root-user", "--mount", "--propagation", "private")


def make(folder):
    folder.mkdir()
    for name in _NEEDED:
        if Path("/etc", name).exists():
            shutil.copy(Path("/etc", name), folder)
    if Path("/etc/alternatives").is_dir():
        shutil.copytree("/etc/alternatives", folder / "alternatives", symlinks=True)
    return folder


def for_processes(machine, monkeypatch):
    """Each program that the machine runs gets the returned folder as its /etc."""
    folder = make(machine.home.parent / "etc")
    enter = (*_UNSHARE, "sh", "-c", 'mount --bind "$0" /etc && exec "$@"', folder)
    if not shutil.which("unshare") or machine.run(*enter, "true").returncode:
        pytest.skip("needs a private mount namespace")
    run = machine.run
    monkeypatch.setattr(machine, "run", lambda *argv, **options: run(*enter, *argv, **options))
    return folder


@contextlib.contextmanager
def for_this_process(folder):
    """For the live tests, which are root in their own namespaces."""
    if ctypes.CDLL(None, use_errno=True).unshare(_NEW_MOUNT_NAMESPACE):
        raise OSError(ctypes.get_errno(), "no private mount namespace")
    subprocess.run(["mount", "--make-rprivate", "/"], check=True)
    subprocess.run(["mount", "--bind", make(folder), "/etc"], check=True)
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", "/etc"], check=True)
