"""Times whole hook processes, interleaved, as ratios to a bare interpreter in the same run.

    python benchmarks/hook.py [--rounds N] [--no-peer] [--no-large]

The commands are only ever text in an event. Everything happens in a temporary folder.
"""

import argparse
import itertools
import json
import os
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

BIN = Path(sys.executable).parent
PEER = "cc-safety-net@2.4.5"
# The kinds of command that agents run most.
COMMANDS = [
    "nl -ba src/app.py | sed -n '10,60p'",
    'grep -rn "def parse" src | head -20',
    "python -m pytest tests/test_app.py -x -q 2>&1 | tail -30",
    "cat <<'EOF' > try.py\nimport os\nfrom src import app\nprint(app.run())\nEOF\npython try.py",
    "git status --short && git diff --stat",
    "sed -i 's/timeout=5/timeout=10/' src/app.py",
    'find . -name "*.py" | xargs grep -l parse',
    "ls -la src",
]
POWERSHELL_COMMANDS = [
    "Get-Content src\\app.py | Select-Object -Skip 10 -First 50",
    'Get-ChildItem src -Recurse -Filter *.py | Select-String "def parse"',
    "python -m pytest tests\\test_app.py -x -q 2>&1 | Select-Object -Last 30",
    "@'\nimport os\nfrom src import app\nprint(app.run())\n'@ | Set-Content try.py\npython try.py",
    "git status --short; git diff --stat",
    "(Get-Content src\\app.py) -replace 'timeout=5', 'timeout=10' | Set-Content src\\app.py",
    "if (Test-Path package.json) { $env:CI = '1'; npm test }",
    "Get-ChildItem src -Force",
]


@dataclass
class Case:
    name: str
    home: Path
    argv: list
    events: list = field(default_factory=lambda: [{}])
    expected: str = ""
    seconds: list = field(default_factory=list)

    def run(self, turn=0):
        project = self.home / "project"
        event = {"session_id": "bench", "cwd": str(project), "tool_use_id": f"call-{turn}"}
        event |= self.events[turn % len(self.events)]
        env = {"HOME": str(self.home), "PATH": os.environ["PATH"]}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        started = time.perf_counter()
        done = subprocess.Popen(self.argv, cwd=project, env=env, text=True, **pipes)
        reply = done.communicate(json.dumps(event))[0]
        elapsed = time.perf_counter() - started
        if self.expected not in reply or (not self.expected and reply.strip() not in ("", "{}")):
            sys.exit(f"{self.name}: unexpected reply {reply!r}")
        return elapsed


class BothHooks(Case):
    """The events before and after one call, together."""

    def run(self, turn=0):
        before = self.events[turn % len(self.events)]
        output = {"stdout": "src/app.py:10: def parse(text):\n" * 40, "stderr": ""}
        after = before | {"hook_event_name": "PostToolUse", "tool_response": output}
        call = {"tool_use_id": f"both-{turn}"}
        return sum(Case(self.name, self.home, self.argv, [e | call]).run() for e in (before, after))


def tool(name, arguments, event="PreToolUse"):
    return {"hook_event_name": event, "tool_name": name, "tool_input": arguments}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def build(home, *, rules=0, notes=100, records=0, files=50):
    """A home with every pack on, a vault, a secret, and a repository with unsaved work."""
    project, config = home / "project", home / ".config/guard"
    write(config / "config.yaml", "vault: ~/vault\npacks: {protected-branch: on, fresh-base: on}\n")
    conditions = itertools.cycle(
        [
            "{{effect: run, program: tool{0}, command: deploy}}",
            "{{effect: [read, write], path: 'private{0}/**'}}",
            "{{effect: run, text: {{regex: 'job{0} +--(prod|live)'}}}}",
            "{{effect: write, content: '*legacy_call_{0}(*'}}",
        ]
    )
    lines = (
        f"  - {{id: r{n}, action: warn, message: Stop, when: {next(conditions).format(n)}}}\n"
        for n in range(rules)
    )
    write(config / "policies/own.yaml", "rules:\n" + "".join(lines) if rules else "")
    for n in range(notes):
        write(
            home / f"vault/{n % 50}/Note {n}.md", f"# Note {n}\nService {n} needs step {n * 7}.\n"
        )
    record = {
        "v": 1,
        "id": "0",
        "time": time.strftime("%Y-%m-%dT%H:%M:%S.000Z"),
        "kind": "decision",
    }
    write(home / ".local/state/guard/compliance.jsonl", (json.dumps(record) + "\n") * records)
    for n in range(files):
        write(project / f"lib/{n % 500}/file{n}.py", f"x = {n}\n")
    write(project / "src/app.py", "saved = 1\n")
    git = ["git", "-c", "user.name=B", "-c", "user.email=b@example.com", "-c", "gc.auto=0"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        subprocess.run(git + arguments, cwd=project, env={"PATH": os.environ["PATH"]}, check=True)
    write(project / "src/app.py", "unsaved = 2\n")
    write(project / ".env", f"API_TOKEN={secrets.token_hex(16)}\n")
    start = [{"hook_event_name": "SessionStart", "source": "startup"}]
    Case("index", home, [BIN / "guard", "notes", "search", "step"], expected="Note").run()
    Case("start", home, [BIN / "guard-hook", "claude"], start, expected="{").run()
    prompt = [{"hook_event_name": "UserPromptSubmit", "prompt": "Fix the parser"}]
    Case("turn", home, [BIN / "guard-hook", "claude"], prompt).run()
    return home


def install_peer(folder):
    if not shutil.which("npm"):
        sys.exit("The peer needs npm. Pass --no-peer to go without it.")
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, PEER], check=True)
    return [folder / "node_modules/.bin/cc-safety-net", "hook", "--coding-cli"]


def hook_cases(root, options):
    home, hook = build(root / "usual"), [BIN / "guard-hook", "claude"]
    shell = [tool("Bash", {"command": command}) for command in COMMANDS]
    powershell = [tool("PowerShell", {"command": command}) for command in POWERSHELL_COMMANDS]
    edit = {"file_path": "src/app.py", "old_string": "2", "new_string": "3"}
    reset = [tool("Bash", {"command": "git reset --hard"})]
    cases = [
        Case("python -I -c pass", home, [sys.executable, "-I", "-c", "pass"]),
        Case("a command that passes", home, hook, shell),
        BothHooks("the same, with the hook after it", home, hook, shell),
        Case("a PowerShell command that passes", home, hook, powershell),
        Case("a file read", home, hook, [tool("Read", {"file_path": "src/app.py"})]),
        Case("a file edit", home, hook, [tool("Edit", edit)]),
        Case("an after-tool event", home, hook, [tool("Edit", edit, "PostToolUse")]),
        Case("a refusal with git facts and a snapshot", home, hook, reset, "src/app.py"),
    ]
    if options.large:
        sizes = {"rules": 1000, "notes": 10_000, "records": 1_000_000, "files": 100_000}
        cases.append(
            Case("a command that passes, all large", build(root / "large", **sizes), hook, shell)
        )
    if options.peer:
        cases.append(
            Case(f"{PEER}, a command that passes", home, install_peer(root / "peer"), shell)
        )
    return cases


def peak_megabytes(case):
    """Measured from a small parent, since a child's peak starts at its parent's size."""
    probe = (
        "import os, sys; pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ);"
        "print('peak', os.wait4(pid, 0)[2].ru_maxrss, file=sys.stderr)"
    )
    event = {"session_id": "bench", **case.events[0]}
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", probe, *case.argv],
        input=json.dumps(event),
        cwd=case.home / "project",
        env={"HOME": str(case.home), "PATH": os.environ["PATH"]},
        capture_output=True,
        text=True,
    )
    return int(done.stderr.split()[-1]) / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def one_off_times(cases):
    def after_edit(case):
        with open(case.home / ".config/guard/policies/own.yaml", "a") as file:
            file.write("# edited\n")
        return case.run()

    home = cases[0].home
    explain = Case("", home, [BIN / "guard", "explain", "rm -rf lib"], expected="pass")
    for name, measure in [
        ("guard --help", Case("", home, [BIN / "guard", "--help"], expected="Usage").run),
        ("guard explain", explain.run),
        *[
            (f"after a policy edit: {case.name}", lambda case=case: after_edit(case))
            for case in cases
            if case.name.startswith("a command")
        ],
    ]:
        yield name, statistics.median(measure() for _ in range(5))


def long_commands(home):
    """A hazard at the end of ever more commands, to show that time grows linearly."""
    for kilobytes in (250, 500, 1000):
        line = "echo 'one more line of output' >> /tmp/out.txt\n"
        command = line * (kilobytes * 1000 // len(line)) + "cat .env"
        events = [tool("Bash", {"command": command})]
        case = Case("long", home, [BIN / "guard-hook", "claude"], events, "secrets.show-file")
        yield f"a hazard after {kilobytes} kB of commands", case.run()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=120)
    parser.add_argument("--no-peer", dest="peer", action="store_false")
    parser.add_argument("--no-large", dest="large", action="store_false")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        cases = hook_cases(Path(root).resolve(), options)
        os.sync()
        for turn in range(-len(COMMANDS), options.rounds):
            for case in cases:
                elapsed = case.run(turn)
                case.seconds += [elapsed] if turn >= 0 else []
        bare = statistics.median(cases[0].seconds)
        print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores, {options.rounds} rounds")
        for case in cases:
            median = statistics.median(case.seconds)
            figures = (
                f"{median / bare:5.2f}x {median * 1000:6.1f} ms {peak_megabytes(case):4.0f} MB"
            )
            print(f"{case.name:<52}{figures}")
        for name, seconds in itertools.chain(one_off_times(cases), long_commands(cases[0].home)):
            print(f"{name:<58}{seconds:5.2f} s")


if __name__ == "__main__":
    main()
