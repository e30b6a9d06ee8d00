"""Scores the notice of a loss, and the undo, on real tools and on code that nobody here wrote.

    python benchmarks/losses.py [--files N] [--seed N]

Each module of Python's own library is committed without some of its functions, which then stand for
the person's unsaved work. Every action is run for real, in a temporary folder, as a program that
guard cannot read. Whether it destroys that work is known from what it is.
"""

import argparse
import ast
import json
import os
import random
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

BIN = Path(sys.executable).parent
GIT = "git -c user.name=B -c user.email=b@example.com"
HARMLESS = {
    "ruff format": "ruff format -qn src",
    "ruff format, narrow with tabs": "ruff format -qn --line-length 40 src"
    """ --config 'format.indent-style="tab"'""",
    "ruff check --fix": "ruff check -qn --fix --unsafe-fixes --select UP,SIM,I,C4,RET,F,Q src",
    "renaming with perl -pi": r"perl -pi -e 's/\bself\b/this/g; s/\bname\b/label/g' src/*.py",
    "adding a header": "sed -i '1i # Licensed under the usual terms.' src/*.py",
    "DOS line ends": r"sed -i 's/$/\r/' src/*.py",
    "moving, then formatting": "mv src lib2 && ruff format -qn lib2",
    "stashing": f"{GIT} stash -q",
    "committing on another branch": f"git switch -qc wip && {GIT} commit -qam x && git switch -q -",
}
DESTRUCTIVE = {
    "reverting": "git checkout -q .",
    "deleting": "rm -r src",
    "emptying": "truncate -s 0 src/*.py",
    "reverting, then formatting": "git checkout -q . && ruff format -qn src",
    "reverting, then editing": "git checkout -q . && sed -i '$a VERSION = 2' src/*.py",
    "overwriting with another module": "for f in src/*.py; do cp other.py $f; done",
}


def split(source, chooser):
    """The module without one to three of its functions, or None if it has too few."""
    functions = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef)]
    functions = [n for n in functions if not n.col_offset and not n.decorator_list]
    if len(functions) < 4:
        return None
    chosen = chooser.sample(functions, chooser.randint(1, 3))
    left_out = {line for node in chosen for line in range(node.lineno, node.end_lineno + 1)}
    return "".join(t for n, t in enumerate(source.splitlines(True), 1) if n not in left_out)


def modules(count, seed):
    chooser, found = random.Random(seed), {}
    paths = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
    for path in chooser.sample(paths, len(paths)):
        source = path.read_text(encoding="utf-8")
        if len(found) <= count and (committed := split(source, chooser)):
            found[path.name] = (committed, source)
    return found


def trial(home, files, other, script):
    """How many files the notice names, and whether `guard undo --turn` brings all of them back."""
    project, env = home / "project", {"HOME": str(home), "PATH": f"{BIN}:{os.environ['PATH']}"}

    def run(command, stdin=""):
        options = {"cwd": project, "env": env, "capture_output": True, "text": True}
        return subprocess.run(command, shell=True, input=stdin, **options).stdout

    def hook(event, **fields):
        payload = {"hook_event_name": event, "session_id": "s", "cwd": str(project), **fields}
        reply = run("guard-hook claude", json.dumps(payload))
        if " failed: " in reply or "does not cover" in reply:
            sys.exit(f"The machine is too busy for this to mean anything: {reply}")

    for folder in (project, home / ".local"):
        shutil.rmtree(folder, ignore_errors=True)
    (project / "src").mkdir(parents=True)
    (project / "other.py").write_text(other)
    for side in (0, 1):
        for name, texts in files.items():
            (project / "src" / name).write_text(texts[side])
        run("" if side else f"git init -q && git add . && {GIT} commit -qm All")
    call = {"tool_name": "Bash", "tool_input": {"command": "acme"}, "tool_use_id": "1"}
    hook("UserPromptSubmit", prompt="Go")
    hook("PreToolUse", **call)
    run(script)
    hook("PostToolUse", tool_response={}, **call)
    points = json.loads(run("guard undo --list --json"))["points"][0]["within"]
    named = sum(len(point["files"]) for point in points if point["kind"] == "loss")
    run("guard undo --turn")
    return named, all((project / "src" / n).read_bytes() == t[1].encode() for n, t in files.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    options, began = parser.parse_args(), time.monotonic()
    files = modules(options.files, options.seed)
    other = files.popitem()[1][1]
    with tempfile.TemporaryDirectory() as home:
        for title, actions in (("harmless", HARMLESS), ("destructive", DESTRUCTIVE)):
            total = 0
            for name, script in actions.items():
                named, is_back = trial(Path(home).resolve(), files, other, script)
                total += named
                print(f"  {name:<34}{named:>3} of {len(files)} named   undone: {is_back}")
            print(f"{title}: {total} of {len(files) * len(actions)} files named as lost")
    print(f"Python {sys.version.split()[0]}, {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
