"""An agent whose hooks run in this process, so that a test can afford hundreds of them."""

import json
import os
import stat
import time
import uuid

import typer
from typer.testing import CliRunner

from guard.cli.commands import undo as undo_command
from guard.harness import adapter, registry
from guard.host.context import Context
from guard.pipeline import runner
from guard.policy.loading import load_policy

# Files are dated by the clock's tick, and the start of a real hook lasts several.
TICK = 0.012
_UNDO = typer.Typer()
undo_command.register(_UNDO)


class Agent:
    def __init__(self, machine, session="s1", cwd=None):
        self.machine = machine
        self.session = session
        self.cwd = cwd or machine.project
        self.last = None  # the Run of the latest event

    def event(self, name, **fields):
        time.sleep(TICK)
        context = Context.current()
        payload = {"hook_event_name": name, "session_id": self.session, "cwd": str(self.cwd)}
        spec = registry.load_spec(context, "claude")
        event = adapter.read_event(context, spec, payload | fields, "")
        self.last = runner.process(context, event, load_policy(context, event.cwd))
        failures = [n for n in self.last.outcome.notices if "failed" in n or "could be taken:" in n]
        assert not failures, failures
        return self.last.outcome

    def prompt(self, text="Fix it"):
        return self.event("UserPromptSubmit", prompt=text)

    def stop(self):
        return self.event("Stop")

    def tool(self, name, arguments, action=None):
        """Both events of a call, or only the first if there is no `action` to stand for it."""
        call = {"tool_name": name, "tool_input": arguments, "tool_use_id": uuid.uuid4().hex}
        self.before = self.event("PreToolUse", **call)
        if not action:
            return self.before
        action()
        return self.event("PostToolUse", tool_response={}, **call)

    def runs(self, action, command="unknown-tool"):
        return self.tool("Bash", {"command": command}, action)

    def sh(self, script, command="unknown-tool"):
        """Really run a script in the test's project, as a program that guard cannot read."""

        def action():
            identity = 'git() { command git -c user.name=D -c user.email=d@example.com "$@"; }'
            done = self.machine.run("sh", "-ec", f"{identity}\n{script}", cwd=self.cwd)
            assert done.returncode == 0, done.stderr

        return self.runs(action, command)

    def does(self, script):
        """The same, with the script shown to guard."""
        return self.sh(script, script)

    def writes(self, path, text):
        arguments = {"file_path": str(path), "content": text}
        return self.tool("Write", arguments, lambda: self.machine.write(path, text))

    def edits(self, path, old, new):
        text = (self.machine.project / path).read_text().replace(old, new)
        arguments = {"file_path": path, "old_string": old, "new_string": new}
        return self.tool("Edit", arguments, lambda: self.machine.write(path, text))

    def verdict(self, command):
        return self.tool("Bash", {"command": command}).verdict


def undo(*args):
    """What `guard undo` prints. Its errors are raised."""
    time.sleep(TICK)
    done = CliRunner().invoke(_UNDO, list(args), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    time.sleep(TICK)
    return done.stdout


def undo_json(*args):
    return json.loads(undo("--json", *args))


def tree(root, *, with_git=False):
    """Each path with its content and mode."""
    found = {}
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if with_git or name != ".git"]
        for path in (os.path.join(folder, name) for name in folders + names):
            mode = os.lstat(path).st_mode
            if stat.S_ISREG(mode):
                with open(path, "rb") as file:
                    content = file.read()
            else:
                content = os.readlink(path) if stat.S_ISLNK(mode) else None
            found[os.path.relpath(path, root)] = (content, oct(mode))
    return found


def index(machine, cwd=None):
    """The entries with their flags, and which of them are only intended to be added."""
    listing = machine.git("ls-files", "--stage", "-v", cwd=cwd)
    empty_tree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
    arguments = ("diff-index", "--cached", "--ita-invisible-in-index", "--name-only", empty_tree)
    return listing.splitlines(), machine.git(*arguments, cwd=cwd).splitlines()


def stored(machine):
    """The content of every copy."""
    return [path.read_bytes() for path in machine.state.glob("timeline/*/copies/*")]
