"""A developer's machine in a temporary folder, driven through real processes."""

import json
import os
import subprocess
import sys
import uuid
from pathlib import Path

BIN = Path(sys.executable).parent
REPOSITORY = Path(__file__).parent.parent
# What the test run itself was started with, for the few tests that install packages.
OUTER_ENVIRONMENT = dict(os.environ)


class Reply:
    """A hook's answer, read as Claude Code reads it."""

    def __init__(self, process):
        assert (process.returncode, process.stderr) == (0, "")
        self.json = json.loads(process.stdout or "{}")
        specific = self.json.get("hookSpecificOutput", {})
        self.decision = specific.get("permissionDecision", "pass")
        self.reason = specific.get("permissionDecisionReason", "")
        self.context = specific.get("additionalContext", "")
        self.notice = self.json.get("systemMessage", "")


class Machine:
    def __init__(self, root):
        self.home = Path(root).resolve() / "home"
        self.project = self.home / "project"
        self.config = self.home / ".config/guard"
        self.state = self.home / ".local/state/guard"
        self.cache = self.home / ".cache/guard"
        self.vault = self.home / ".local/share/guard/vault"
        self.project.mkdir(parents=True)
        self.env = {
            "HOME": str(self.home),
            "PATH": f"{BIN}:{OUTER_ENVIRONMENT['PATH']}",
            "LANG": "C.UTF-8",
            "GIT_CONFIG_NOSYSTEM": "1",
        }

    def write(self, path, content=""):
        """Write a file, named from the project or by an absolute path."""
        path = self.project / path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run(self, *argv, stdin="", cwd=None, env=None):
        return subprocess.run(
            [str(word) for word in argv],
            input=stdin,
            cwd=cwd or self.project,
            env=self.env | (env or {}),
            capture_output=True,
            text=True,
            errors="surrogateescape",
            timeout=120,
        )

    def git(self, *args, cwd=None):
        identity = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com"]
        done = self.run("git", *identity, *args, cwd=cwd)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self, files):
        """Commit these files, in a new repository if there is none."""
        if not (self.project / ".git").exists():
            self.git("init", "-b", "main")
        for path, content in files.items():
            self.write(path, content)
        self.git("add", "--", *files)
        self.git("commit", "-m", "Work")

    def guard(self, *args, **options):
        return self.run(BIN / "guard", *args, **options)

    def hook(self, agent, payload, *args, **options):
        text = payload if isinstance(payload, str) else json.dumps(payload)
        return self.run(BIN / "guard-hook", agent, *args, stdin=text, **options)

    def claude(self, event, session="s1", **fields):
        payload = {"hook_event_name": event, "session_id": session, "cwd": str(self.project)}
        return Reply(self.hook("claude", payload | fields))

    def before(self, tool, arguments, **fields):
        call = {"tool_name": tool, "tool_input": arguments, "tool_use_id": uuid.uuid4().hex}
        return self.claude("PreToolUse", **call | fields)

    def bash(self, command, **fields):
        """Have the hook judge a command. The command is never run."""
        return self.before("Bash", {"command": command}, **fields)

    def use_tool(self, tool, arguments, action=lambda: None, response=None, **fields):
        """Both events of a call that succeeds, with `action` standing in for the tool."""
        call = {"tool_name": tool, "tool_input": arguments, "tool_use_id": uuid.uuid4().hex}
        before = self.claude("PreToolUse", **call | fields)
        action()
        return before, self.claude("PostToolUse", tool_response=response or {}, **call | fields)

    def records(self, kind=None):
        log = self.state / "compliance.jsonl"
        records = map(json.loads, log.read_text().splitlines()) if log.exists() else ()
        return [record for record in records if kind in (None, record["kind"])]
