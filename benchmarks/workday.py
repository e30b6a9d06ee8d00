"""Plays a day of harmless work in two real projects, and counts each time that guard speaks.

    python benchmarks/workday.py [--sources FOLDER] [--keep FOLDER]

Each call goes through both hooks and is really run, with default settings. The person has unsaved
work and a `.env`, and edits between turns. Nothing in the scripts is hazardous or shows a secret,
so every question, refusal, mask, notice and line of context after the priming is needless.
Everything happens in a temporary folder. The projects come from PyPI and npm.
"""

import argparse
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import yaml

SCRIPTS = Path(__file__).parent / "data/workday"
HOOK = Path(sys.executable).parent / "guard-hook"
IDENTITY = "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n"


def fetch(script, folder):
    """The project with its dependencies installed. Only this step uses the network."""
    if not folder.exists():
        folder.mkdir(parents=True)
        env = os.environ | {"PYTHON": sys.executable}
        subprocess.run(["bash", "-ec", script["fetch"]], cwd=folder, env=env, check=True)
    return folder


class Day:
    def __init__(self, home, source):
        self.project = home / source.name
        shutil.copytree(source, self.project, symlinks=True)
        (home / ".gitconfig").write_text(IDENTITY)
        (home / "tmp").mkdir(exist_ok=True)
        path = f"{self.project}/.venv/bin:{os.environ['PATH']}"
        self.env = {"HOME": str(home), "PATH": path, "TMPDIR": str(home / "tmp"), "LANG": "C.UTF-8"}
        self.env |= {"npm_config_offline": "true", "PIP_NO_INDEX": "1", "GIT_EDITOR": "true"}
        self.session = uuid.uuid4().hex
        self.calls, self.failed, self.remarks = 0, [], []
        token = secrets.token_hex(16)
        (self.project / ".env").write_text(f"API_TOKEN={token}\nPORT=3000\nMODE=development\n")

    def shell(self, command):
        options = {"cwd": self.project, "env": self.env, "capture_output": True, "text": True}
        return subprocess.run(["bash", "-c", command], input="", errors="replace", **options)

    def send(self, event, about, **fields):
        payload = {"hook_event_name": event, "session_id": self.session, "cwd": str(self.project)}
        options = {"cwd": self.project, "env": self.env, "capture_output": True, "text": True}
        done = subprocess.run([HOOK, "claude"], input=json.dumps(payload | fields), **options)
        if reply := (done.stdout + done.stderr).strip().removeprefix("{}"):
            self.remarks.append((event, about, reply))

    def call(self, step):
        tool, arguments, run = self.tool_for(step)
        call = {"tool_name": tool, "tool_input": arguments, "tool_use_id": uuid.uuid4().hex}
        self.calls += 1
        self.send("PreToolUse", step, **call)
        response, failure = run()
        if failure:
            self.failed.append(step)
            self.send("PostToolUseFailure", step, error=failure, **call)
        else:
            self.send("PostToolUse", step, tool_response=response, **call)

    def tool_for(self, step):
        if isinstance(step, str):
            return "Bash", {"command": step}, lambda: self.bash(step)
        if "grep" in step:
            search = f"git grep -n -e '{step['grep']}'"
            arguments = {"pattern": step["grep"], "output_mode": "content"}
            return "Grep", arguments, lambda: ({"content": self.shell(search).stdout}, "")
        path = self.project / (step.get("read") or step.get("write") or step["edit"])
        named = {"file_path": str(path)}
        if "read" in step:
            return "Read", named, lambda: ({"file": {"content": path.read_text()}}, "")
        if "write" in step:
            return "Write", named | {"content": step["text"]}, lambda: self.put(path, step["text"])
        edited = path.read_text().replace(step["old"], step["new"], 1)
        change = {"old_string": step["old"], "new_string": step["new"]}
        return "Edit", named | change, lambda: self.put(path, edited)

    def bash(self, command):
        done = self.shell(command)
        failure = f"Exit code {done.returncode}\n{done.stdout}{done.stderr}"
        return {"stdout": done.stdout, "stderr": done.stderr}, failure if done.returncode else ""

    def put(self, path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return {"filePath": str(path), "content": text}, ""

    def play(self, script):
        self.shell(script["prepare"]).check_returncode()
        self.send("SessionStart", "", source="startup")
        self.remarks.clear()
        for turn in script["turns"]:
            self.shell(turn.get("person", "true")).check_returncode()
            self.send("UserPromptSubmit", turn["prompt"], prompt=turn["prompt"])
            for step in turn["calls"]:
                self.call(step)
            self.send("Stop", turn["prompt"])
        self.send("PreToolUse", "", tool_name="Read", tool_input={"file_path": ".env"})
        if not self.remarks or "secrets.show-file" not in self.remarks.pop()[2]:
            sys.exit("guard let .env be read, so its silence proves nothing.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sources", type=Path, help="keep the fetched projects here")
    parser.add_argument("--keep", type=Path, help="play in this new folder, and leave it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        home = (options.keep or Path(temporary) / "home").resolve()
        home.mkdir()
        for file in sorted(SCRIPTS.glob("*.yaml")):
            script = yaml.safe_load(file.read_text())
            day = Day(home, fetch(script, (options.sources or Path(temporary)) / file.stem))
            day.play(script)
            for event, about, reply in day.remarks:
                print(f"{event}: {about}\n    {reply}")
            print(
                f"{file.stem}: {day.calls} calls, of which {len(day.failed)} exited with an error. "
                f"guard spoke {len(day.remarks)} times.",
                flush=True,
            )


if __name__ == "__main__":
    main()
