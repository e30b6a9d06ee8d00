"""Times the timeline's hooks as ratios to a bare interpreter in the same run, and sizes its store.

    python benchmarks/timeline.py [large] [glob] [long] [--rounds N] [--calls N] [--cpu]

large   50,000 committed files in 1,000 folders, and 60,000 ignored ones
glob    one `rm` over 10,000 committed files
long    2,000 unsaved files, at the start and at the end of a long agent session

The commands are only ever text in an event, and this script makes their changes itself, in a
temporary folder. `--cpu` counts processor time, which is steadier on a busy machine.
"""

import argparse
import fcntl
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from guard.harness import adapter, registry
from guard.host.context import Context
from guard.pipeline import runner
from guard.policy.loading import load_policy

BIN = Path(sys.executable).parent
GIT = ["git", "-c", "user.name=B", "-c", "user.email=b@example.com", "-c", "gc.auto=0"]
BARE = "python -I -c pass"


class Project:
    def __init__(self, home, committed, *, cpu):
        self.home, self.root, self.cpu = home, home / "project", cpu
        self.env = {"HOME": str(home), "PATH": os.environ["PATH"]}
        self.numbers = itertools.count()
        self.in_process = False
        self._commit({".gitignore": "node_modules/\nbuild/\n.env\n", **committed})
        self.write("notes.txt", "The person's only copy.\n")
        self.write(".env", "MODE=test\n")

    def _commit(self, files):
        """Through fast-import, which makes one pack, as a clone has."""
        self.root.mkdir(parents=True)
        stream = "commit refs/heads/main\ncommitter B <b@example.com> 1 +0000\ndata 0\n"
        stream += "".join(f"M 644 inline {p}\ndata {len(t)}\n{t}\n" for p, t in files.items())
        for arguments in (
            ["init", "-qb", "main"],
            ["fast-import", "--quiet"],
            ["reset", "-q", "--hard"],
        ):
            options = {"cwd": self.root, "env": self.env, "check": True}
            subprocess.run(
                GIT + arguments, input=stream.encode() * ("fast-import" in arguments), **options
            )
        time.sleep(1)  # until then, git distrusts the dates of the files that it has just written
        subprocess.run([*GIT, "status"], stdout=subprocess.DEVNULL, **options)

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def timed(self, argv, stdin=""):
        began, spent = time.perf_counter(), 0.0
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(argv, cwd=self.root, env=self.env, **pipes) as process:
            process.stdin.write(stdin)
            process.stdin.close()
            reply = process.stdout.read()
            spent = sum(os.wait4(process.pid, 0)[2][:2])
            process.returncode = 0
        return spent if self.cpu else time.perf_counter() - began, reply

    def event(self, name, **fields):
        payload = {"hook_event_name": name, "session_id": "bench", "cwd": str(self.root), **fields}
        if self.in_process:
            time.sleep(0.005)  # files are dated by the clock's tick
            context = Context(self.env, str(self.root))
            event = adapter.read_event(context, registry.load_spec(context, "claude"), payload, "")
            runner.process(context, event, load_policy(context, event.cwd))
            return 0
        seconds, reply = self.timed([BIN / "guard-hook", "claude"], json.dumps(payload))
        if name != "SessionStart" and reply.strip() not in ("", "{}"):
            sys.exit(f"{name} {fields}: unexpected reply {reply!r}")
        return seconds

    def call(self, tool, arguments, action=lambda: None):
        call = {"tool_name": tool, "tool_input": arguments, "tool_use_id": str(next(self.numbers))}
        seconds = self.event("PreToolUse", **call)
        action()
        seconds += self.event("PostToolUse", tool_response={}, **call)
        self.think()
        return seconds

    def think(self):
        """A model takes longer over its next call than the background job does over its look."""
        for lock in self.home.glob(".local/state/guard/timeline/*/job.lock"):
            time.sleep(0.15)
            with open(lock) as file:
                fcntl.flock(file, fcntl.LOCK_EX)

    def turn(self, doomed, times):
        """A prompt, five calls and the end of the turn. `doomed` is a file that may be deleted."""
        name = f"src/new{next(self.numbers)}.py"
        text = "".join(f"{name[4:-3]}_{line} = {line}\n" for line in range(100))
        times[BARE].append(self.timed([sys.executable, "-I", "-c", "pass"])[0])
        seconds = self.event("UserPromptSubmit", prompt="Carry on with the parser")
        times["a prompt alone"].append(seconds)
        calls = {
            "an unknown program": ("Bash", {"command": "acme check"}),
            "a Write": (
                "Write",
                {"file_path": name, "content": text},
                lambda: self.write(name, text),
            ),
            "an unknown program that edits a file": (
                "Bash",
                {"command": "acme fix"},
                lambda: self.write(name, text + "#\n"),
            ),
            "rm of a committed file": (
                "Bash",
                {"command": f"rm {doomed}"},
                (self.root / doomed).unlink,
            ),
            "rm of the agent's file": (
                "Bash",
                {"command": f"rm {name}"},
                (self.root / name).unlink,
            ),
        }
        for title, call in calls.items():
            times[title].append(self.call(*call))
        times["a turn's two hooks"].append(seconds + self.event("Stop"))

    def store_megabytes(self):
        files = self.home.glob(".local/state/guard/timeline/**/*")
        return sum(path.stat().st_blocks for path in files) * 512 / 1e6


def report(title, *columns):
    print(title)
    for name in columns[0]:
        medians = [(statistics.median(c[name]), statistics.median(c[BARE])) for c in columns]
        figures = (f"{own / bare:6.1f}x {own * 1000:6.1f} ms" for own, bare in medians)
        print(f"  {name:<40}{'   '.join(figures)}")


def measure(project, doomed, rounds):
    times = defaultdict(list)
    project.turn(next(doomed), defaultdict(list))
    for _ in range(rounds):
        project.turn(next(doomed), times)
    return times


def large(home, options):
    committed = {f"lib/{n % 40}/{n % 1000}/file{n}.py": f"x = {n}\n" for n in range(50_000)}
    project = Project(home, committed, cpu=options.cpu)
    for n in range(60_000):
        project.write(f"{('node_modules', 'build')[n % 2]}/{n % 1200}/file{n}.js", "")
    project.timed([BIN / "guard", "explain", "true"])
    os.sync()
    first = project.event("SessionStart", source="startup")
    report(
        "50,000 files and 60,000 ignored ones", measure(project, iter(committed), options.rounds)
    )
    print(f"  the first look took {first:.1f} s; the store is {project.store_megabytes():.1f} MB")


def glob(home, options):
    project = Project(home, {f"s/{n}.snap": f"{n}\n" for n in range(10_000)}, cpu=options.cpu)
    project.timed([BIN / "guard", "explain", "true"])
    call = {"tool_name": "Bash", "tool_input": {"command": "rm s/*.snap"}, "tool_use_id": "1"}
    first, again = (project.event("PreToolUse", **call) for _ in range(2))
    print(f"`rm s/*.snap` over 10,000 committed files: {first:.1f} s at first, then {again:.1f} s")


def long(home, options):
    committed = {f"lib/{n % 20}/file{n}.py": f"x = {n}\n" for n in range(options.calls // 5 + 200)}
    project, doomed = Project(home, committed, cpu=options.cpu), iter(committed)
    for n in range(2000):
        project.write(f"drafts/{n % 40}/draft{n}.md", f"Draft {n}.\n" * 100)
    project.event("SessionStart", source="startup")
    project.think()
    early, size = measure(project, doomed, options.rounds), project.store_megabytes()
    project.in_process = True
    for _ in range(options.calls // 5):
        project.turn(next(doomed), defaultdict(list))
    project.in_process = False
    title = f"2,000 unsaved files, at first and after {options.calls:,} calls"
    report(title, early, measure(project, doomed, options.rounds))
    print(f"  the store went from {size:.1f} to {project.store_megabytes():.1f} MB")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=["large", "glob", "long"])
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--calls", type=int, default=1000)
    parser.add_argument("--cpu", action="store_true")
    options = parser.parse_args()
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores, {options.rounds} rounds")
    for part in options.parts:
        with tempfile.TemporaryDirectory() as home:
            {"large": large, "glob": glob, "long": long}[part](Path(home).resolve(), options)


if __name__ == "__main__":
    main()
