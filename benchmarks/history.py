"""Time `guard log`, `guard report` and `guard replay` on a long history in a throw-away HOME.

python benchmarks/history.py [--records N] [--calls N] [--commands FILE]
"""

from __future__ import annotations

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from guard.host import clock
from guard.host.context import Context
from guard.log import layout, writer
from guard.state.sessions import Session
from guard.state.store import Store

BIN = Path(sys.executable).parent
MONTH = 29 * 86400
REFUSED = ("cat .env", "git push --force origin main", "git reset --hard", "rm -rf ~")
ROUTINE = (
    "git status --short && git diff --stat",
    "grep -rn 'def handler_{n}' src | head -20",
    "sed -n '{n},+40p' src/app.py",
    "cd src && python -m pytest -q -k case_{n} 2>&1 | tail -5",
    "find . -name '*_{n}.py' -not -path './.git/*' | xargs wc -l",
    "cat > /tmp/check_{n}.py <<'END'\nimport json\nprint(json.dumps({n}))\nEND",
    "ls -la src",
    "git log --oneline -{n}",
    "npm run build -- --shard {n}",
)


def make_project(home: Path) -> Path:
    project = home / "project"
    (project / "src").mkdir(parents=True)
    (project / "src/app.py").write_text("print(1)\n")
    identity = ("-c", "user.name=Dev", "-c", "user.email=dev@example.com")
    for step in (("init", "-qb", "main"), ("add", "."), ("commit", "-qm", "Start")):
        subprocess.run(["git", *identity, *step], cwd=project, check=True)
    (project / "src/app.py").write_text("print(2)\n")
    (project / ".env").write_text("DEBUG=1\n")
    return project


def make_log(project: Path, records: int) -> str:
    """Copies of records that the hook really wrote, over a month. Returns the oldest id."""
    for command in REFUSED:
        event = {"hook_event_name": "PreToolUse", "session_id": "s", "cwd": str(project)}
        event |= {"tool_name": "Bash", "tool_input": {"command": command}}
        hook = [BIN / "guard-hook", "claude"]
        subprocess.run(hook, input=json.dumps(event).encode(), capture_output=True, check=True)
    written = Path(layout.current(Context.current())).read_text().splitlines()
    bodies = itertools.cycle(line[line.index('"kind":') :] for line in written)
    start, step, index = time.time() - MONTH, MONTH / records, 0
    while index < records:
        with open(layout.current(Context.current()), "w") as file:
            size = 0
            while index < records and size < writer.ROTATE_AT:
                stamp = clock.stamp(start + index * step)
                size += file.write(
                    f'{{"v":1,"id":"f{index:011x}","time":"{stamp}",{next(bodies)}\n'
                )
                index += 1
        if index < records:
            layout.rotate(Context.current())
    store = Store(Context.current())
    session = Session(store, "claude", "s", str(project), start)
    with store:
        for index in range(records):
            session.start_call("", "Bash", "deny", start + index * step, {})
    return f"f{0:011x}"


def make_transcript(project: Path, calls: int, commands: list[str]) -> Path:
    path = project.parent / f"transcript-{calls}.jsonl"
    with path.open("w") as file:
        for n in range(calls):
            command = commands[n % len(commands)].replace("{n}", str(n))
            use = {"type": "tool_use", "name": "Bash", "input": {"command": command}}
            result = {"type": "tool_result", "content": "output\n" * 200}
            for kind, block in (("assistant", use), ("user", result)):
                line = {"type": kind, "cwd": str(project), "message": {"content": [block]}}
                print(json.dumps(line), file=file)
    return path


def measure(title: str, *args: object, calls: int = 0) -> None:
    start = time.perf_counter()
    process = subprocess.Popen([BIN / "guard", *map(str, args)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{title} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    line = (
        f"{title:32}{seconds:7.2f} s{usage.ru_utime + usage.ru_stime:7.2f} s CPU{megabytes:6.0f} MB"
    )
    print(line + (f"{calls / seconds:8,.0f} calls/s" if calls else ""), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=1_000_000)
    parser.add_argument("--calls", type=int, default=50_000)
    parser.add_argument("--commands", type=Path, help="JSON lines with input.command, to replay")
    options = parser.parse_args()
    commands = [*ROUTINE * 44, *REFUSED]
    if options.commands:
        inputs = (json.loads(line)["input"] for line in options.commands.read_text().splitlines())
        commands = [given["command"] for given in inputs if "command" in given]
    with tempfile.TemporaryDirectory() as folder:
        home, search_path = Path(folder).resolve(), os.environ["PATH"]
        os.environ.clear()
        os.environ.update(HOME=str(home), PATH=search_path)
        os.chdir(project := make_project(home))
        oldest = make_log(project, options.records)
        size = sum(
            path.stat().st_size
            for path in Path(layout.current(Context.current())).parent.glob("*.jsonl")
        )
        print(f"{options.records:,} records in {size / 1e6:,.0f} MB, and as many calls")
        measure("log", "log")
        measure("log --since 2h --verdict ask", "log", "--since", "2h", "--verdict", "ask")
        measure("log ID, the oldest", "log", oldest)
        measure("report --html", "report", "--since", "all", "--html", home / "report.html")
        for calls in (options.calls // 5, options.calls):
            transcript = make_transcript(project, calls, commands)
            measure(f"replay of {calls:,} calls", "replay", transcript, calls=calls)


if __name__ == "__main__":
    main()
