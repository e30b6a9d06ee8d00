"""The Linux side of `.ci/windows`: sets Wine up, stands in for git, and runs the tests there.

No Windows build of git is at hand. So `git.exe` is a relay to the git on this side, which changes
paths on the way to the form that Git for Windows takes and prints: `C:/Users/...`.
"""

import base64
import fcntl
import json
import os
import re
import shutil
import socket
import socketserver
import struct
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

_SET_INTERFACE_FLAGS, _UP = 0x8914, 1
_PORT = 9418  # the network is this run's own
_PYTHON = r"C:\Program Files\Python 312\python.exe"
_RELAY = """
import json, os, socket, sys, binascii

def main():
    given = binascii.b2a_base64(sys.stdin.buffer.read()).decode()
    with socket.create_connection(("127.0.0.1", PORT)) as relay:
        request = [sys.argv[1:], os.getcwd(), dict(os.environ), given]
        relay.sendall(json.dumps(request).encode() + b"\\n")
        status, output, errors = json.load(relay.makefile())
    sys.stdout.buffer.write(binascii.a2b_base64(output))
    sys.stderr.buffer.write(binascii.a2b_base64(errors))
    return status
"""


class Git(socketserver.StreamRequestHandler):
    def handle(self):
        arguments, cwd, env, given = json.loads(self.rfile.readline())
        if any(re.match(r"/c/|\\c\\", word) for word in arguments):
            return self.answer(128, b"", b"fatal: Git for Windows cannot open a /c/ path\n")
        kept = {name: self.unix(value) for name, value in env.items() if name.startswith("GIT_")}
        done = subprocess.run(
            ["git", *map(self.unix, arguments)],
            cwd=self.unix(cwd) if cwd.startswith("C:") else "/",
            env=kept | {"PATH": os.environ["PATH"], "HOME": self.unix(env["USERPROFILE"])},
            input=base64.b64decode(given),
            capture_output=True,
        )
        drive = self.server.drive.encode()
        return self.answer(done.returncode, done.stdout.replace(drive, b"C:"), done.stderr)

    def unix(self, text):
        if text == "nul":
            return os.devnull
        before, drive, path = text.partition("C:")
        return before + self.server.drive + path.replace("\\", "/") if drive else text

    def answer(self, status, *streams):
        self.wfile.write(
            json.dumps([status, *(base64.b64encode(s).decode() for s in streams)]).encode()
        )


def relay_wheel(folder):
    """pip makes a real `git.exe` of the wheel's entry point."""
    wheel, info = folder / "git_relay-1-py3-none-any.whl", "git_relay-1.dist-info"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("git_relay.py", _RELAY.replace("PORT", str(_PORT)))
        archive.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: git-relay\nVersion: 1\n")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{info}/entry_points.txt", "[console_scripts]\ngit = git_relay:main\n")
        archive.writestr(f"{info}/RECORD", "")


def main(wine, work, *options):
    work = Path(work)
    with socket.socket() as handle:
        fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))
    drive = work / "wine/drive_c"
    server = socketserver.ThreadingTCPServer(("127.0.0.1", _PORT), Git)
    server.drive, server.daemon_threads = str(drive), True
    threading.Thread(target=server.serve_forever, daemon=True).start()
    relay_wheel(work)

    env = os.environ | {
        "WINEPREFIX": str(work / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "WINEPATH": r"C:\Program Files\Python 312\Scripts;C:\Program Files\Python 312\Library\bin",
    }

    def run(*argv, cwd=work):
        # Under Wine, Python can use no other streams of this side's than pipes.
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen([wine, _PYTHON, "-u", *argv], env=env, cwd=cwd, **streams) as process:
            while chunk := process.stdout.read1():
                print(chunk.decode(errors="replace"), end="", flush=True)
        if process.returncode:
            sys.exit(process.returncode)

    (work / "wine").mkdir(exist_ok=True)
    subprocess.run([Path(wine).with_name("wineserver"), "-p"], env=env, check=True)
    # The first program starts Wine's services, which would hold a pipe open.
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run([wine, "winecfg", "-v", "win10"], env=env, check=True, **quiet)
    if (work / "Python 312").exists():
        (work / "Python 312").rename(drive / "Program Files/Python 312")
        wheels = [wheel.name for wheel in work.glob("*.whl")]
        run("-m", "pip", "install", "-q", "--no-index", "--no-deps", *wheels)
    shutil.copytree(Path(__file__).parent, drive / "tests", dirs_exist_ok=True)
    run("-m", "pytest", "-q", r"--basetemp=C:\profiles", *options, cwd=drive / "tests")


if __name__ == "__main__":
    main(*sys.argv[1:])
