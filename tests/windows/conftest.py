"""These tests run on Windows, against the installed wheel: `pytest --confcutdir tests/windows`.

`.ci/windows` runs them under Wine. Commands are only ever judged, never run.
"""

import json
import os
import subprocess
import sys
import sysconfig
import uuid
from pathlib import Path

import pytest

collect_ignore_glob = [] if sys.platform == "win32" else ["*.py"]
_COMPILE = """
from guard.harness.registry import load_spec
from guard.host.context import Context
from guard.policy.loading import load_policy
context = Context.current()
load_policy(context, context.cwd), load_spec(context, "claude")
"""


class Computer:
    """A throw-away profile, with a space and an accent in its path."""

    def __init__(self, root):
        self.home = root / "Zoë Dev"
        self.project = self.home / "project"
        self.state = self.home / "AppData/Local/guard/state"
        self.config = self.home / "AppData/Roaming/guard"
        self.scripts = Path(sysconfig.get_path("scripts"))
        (self.home / "AppData/Local/Temp").mkdir(parents=True)
        self.project.mkdir()
        kept = ("PATH", "PATHEXT", "SYSTEMROOT", "WINDIR", "COMSPEC")
        self.env = {name: os.environ[name] for name in kept} | {
            "USERPROFILE": str(self.home),
            "TEMP": str(self.home / "AppData/Local/Temp"),
            "GIT_CONFIG_NOSYSTEM": "1",
        }

    def write(self, path, content=""):
        path = self.project / path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode())
        return path

    def run(self, argv, stdin="", status=0):
        done = subprocess.run(
            argv,
            input=stdin.encode(),
            cwd=self.project,
            env=self.env,
            capture_output=True,
            timeout=180,
        )
        assert done.returncode == status, (done.stdout + done.stderr).decode(errors="replace")
        return done.stdout.decode()

    def git(self, *args):
        return self.run(["git", "-c", "user.name=Dev", "-c", "user.email=dev@example.com", *args])

    def guard(self, *args, **options):
        return self.run([self.scripts / "guard.exe", *args], **options)

    def event(self, name, **fields):
        return {"hook_event_name": name, "session_id": "s1", "cwd": str(self.project)} | fields

    def send(self, name, **fields):
        event = json.dumps(self.event(name, **fields), ensure_ascii=False)
        return json.loads(self.run([self.scripts / "guard-hook.exe", "claude"], event) or "{}")

    def judge(self, tool, **arguments):
        """The decision and its reason. Any notice is a stage that failed."""
        call = {"tool_name": tool, "tool_input": arguments, "tool_use_id": uuid.uuid4().hex}
        reply = self.send("PreToolUse", **call)
        assert "systemMessage" not in reply
        answer = reply.get("hookSpecificOutput", {})
        return answer.get("permissionDecision", "pass"), answer.get("permissionDecisionReason", "")

    def use(self, tool, arguments, action, response=None):
        """Both events of a call, with `action` standing in for the tool. Gives the second reply."""
        call = {"tool_name": tool, "tool_input": arguments, "tool_use_id": uuid.uuid4().hex}
        assert "systemMessage" not in self.send("PreToolUse", **call)
        action()
        return self.send("PostToolUse", tool_response=response or {}, **call)

    def records(self, kind):
        lines = (self.state / "compliance.jsonl").read_bytes().split(b"\n")[:-1]
        return [record for record in map(json.loads, lines) if record["kind"] == kind]


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """The compiled policy, made once, and with no deadline."""
    computer, folder = Computer(tmp_path_factory.mktemp("first")), tmp_path_factory.mktemp("cache")
    computer.env["XDG_CACHE_HOME"] = str(folder)
    computer.run([sys.executable, "-c", _COMPILE])
    return folder


@pytest.fixture
def computer(tmp_path, cache):
    computer = Computer(tmp_path)
    computer.env["XDG_CACHE_HOME"] = str(cache)
    return computer


@pytest.fixture
def dirty(computer):
    """A repository with an edit, an untracked file and an ignored .env in it."""
    computer.write(".gitignore", "build/\n.env\n")
    computer.write("src/app.py", "a\r\n")
    computer.write("docs/guide.md", "d\n")
    computer.git("init", "-q", "-b", "main")
    computer.git("add", ".")
    computer.git("commit", "-q", "-m", "Work")
    computer.write("src/app.py", "a\r\nb\r\nc\r\n")
    computer.write("notes.txt", "only copy\r\n\x1a")
    computer.write(".env", "API_TOKEN=made-up\n")
    computer.write("build/app.bin", "generated\n")
    return computer
