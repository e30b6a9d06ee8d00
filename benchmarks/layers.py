"""Times the hook with every layer and five packs, as a ratio to the hook with none.

    python benchmarks/layers.py [--rounds N]

It runs in a private mount namespace, with a temporary folder as /etc, so it needs Linux. The
commands are only ever text in an event.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from hook import BIN, COMMANDS, Case, build, tool, write

RULES_PER_FILE = 10


def rule_file(prefix, **more):
    conditions = (
        lambda n: {"effect": "run", "program": f"{prefix}{n}", "command": "deploy"},
        lambda n: {"effect": ["write", "delete"], "path": f"{prefix}{n}/**"},
    )
    rules = [
        {"id": f"{prefix}.r{n}", "action": "deny", "message": "No.", "when": conditions[n % 2](n)}
        for n in range(RULES_PER_FILE)
    ]
    return json.dumps({"rules": rules, **more})


def add_layers(home, packs):
    """The user's list and grammar make each call be judged a second time, at the floor."""
    project, env = home / "project", {"HOME": str(home), "PATH": os.environ["PATH"]}
    write(Path("/etc/guard/config.yaml"), "locked: [self.*, secrets.*]\n")
    write(Path("/etc/guard/policies/own.yaml"), rule_file("org"))
    own = {"lists": {"secret_files": ["*.lic"]}, "programs": {"wipe": {"flags": {"all": ["-a"]}}}}
    write(home / ".config/guard/policies/own.yaml", rule_file("user", **own))
    write(project / ".guard/policies/own.yaml", rule_file("project"))
    write(project / ".git/guard/policies/own.yaml", rule_file("personal"))
    for number, scope in enumerate((["--org"], ["--org"], [], ["--project"], ["--project"])):
        pack = packs / f"pack{number}"
        write(pack / "policies/rules.yaml", rule_file(f"pack{number}x"))
        git = ["git", "-c", "user.name=B", "-c", "user.email=b@example.com"]
        for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Rules"]):
            subprocess.run(git + arguments, cwd=pack, env=env, check=True)
        add = [BIN / "guard", "policy", "add", pack, "--yes", *scope]
        subprocess.run(add, cwd=project, env=env, check=True, capture_output=True)
    subprocess.run([BIN / "guard", "policy", "check"], cwd=project, env=env, check=True)


def measure(root, rounds):
    (root / "etc").mkdir()
    for name in ("passwd", "group", "ld.so.cache"):
        shutil.copy(f"/etc/{name}", root / "etc")
    subprocess.run(["mount", "--bind", root / "etc", "/etc"], check=True)
    shell = [tool("Bash", {"command": command}) for command in COMMANDS]
    bare, again, layered = (
        Case(name, build(root / str(number)), [BIN / "guard-hook", "claude"], shell)
        for number, name in enumerate(("no layers", "no layers, again", "all layers, five packs"))
    )
    add_layers(layered.home, root / "packs")
    for turn in range(-len(COMMANDS), rounds):
        layered.seconds.append(layered.run(turn))
        os.rename("/etc/guard", "/etc/away")
        for case in (bare, again):
            case.seconds.append(case.run(turn))
        os.rename("/etc/away", "/etc/guard")
    medians = {
        c.name: statistics.median(c.seconds[len(COMMANDS) :]) for c in (bare, again, layered)
    }
    for name, seconds in medians.items():
        print(f"{name:24} {seconds * 1000:6.1f} ms  {seconds / medians[bare.name]:.2f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        private = ["unshare", "--map-root-user", "--mount", "--propagation", "private"]
        inner = f"import layers; layers.measure(layers.Path({root!r}).resolve(), {options.rounds})"
        done = subprocess.run([*private, sys.executable, "-c", inner], cwd=Path(__file__).parent)
    sys.exit(done.returncode)


if __name__ == "__main__":
    main()
