"""How well the notes work on vaults of real manuals, through real hook processes.

    python benchmarks/manuals.py [--model NAME|FOLDER] [--keep FOLDER] [--misses] [VAULT...]

The manuals are fetched with apt-get, npm and pip. The prompts and their labels are in
`data/manuals/`. `--keep` keeps the vaults and their indexes for the next run.
"""

import argparse
import fnmatch
import gzip
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import uuid
from pathlib import Path

import yaml

from guard.host.context import Context
from guard.notes.library import Library
from guard.notes.vault import Vault
from guard.policy.loading import load_policy

BIN = Path(sys.executable).parent
DATA = Path(__file__).parent / "data/manuals"
HANDED = re.compile(
    r'^<note path="([^"]*)"(?: title="[^"]*")?(?: section="([^"]*)")?( line)?', re.M
)


def fetch(source, vault):
    with tempfile.TemporaryDirectory() as scratch:
        if "debian" in source:
            argv = ["apt-get", "download", source["debian"]]
        elif "npm" in source:
            argv = ["npm", "pack", source["npm"]]
        else:
            name = source["pypi"].partition("=")[0]
            argv = [BIN / "pip", "download", "--no-deps", "--no-binary", name, source["pypi"]]
        subprocess.run(argv, cwd=scratch, check=True, capture_output=True)
        (package,) = Path(scratch).iterdir()
        if "debian" in source:
            subprocess.run(["dpkg", "-x", package, scratch], check=True)
        else:
            with tarfile.open(package) as archive:
                archive.extractall(scratch, [member for member in archive if member.isfile()])
        top = Path(scratch, source["folder"])
        for path in [*top.rglob("*.md"), *top.rglob("*.md.gz")]:
            target = vault / source["into"] / str(path.relative_to(top)).removesuffix(".gz")
            target.parent.mkdir(parents=True, exist_ok=True)
            data = path.read_bytes()
            target.write_bytes(gzip.decompress(data) if path.suffix == ".gz" else data)


class Home:
    """A throw-away home whose vault holds the manuals."""

    def __init__(self, folder, sources, model):
        self.project = folder / "project"
        self.vault = folder / ".local/share/guard/vault"
        hub = {key: value for key, value in os.environ.items() if re.match("HF_|SSL_", key)}
        self.env = {"HOME": str(folder), "PATH": os.defpath, **hub}
        self.project.mkdir(parents=True, exist_ok=True)
        for source in () if self.vault.exists() else sources:
            fetch(source, self.vault)
        self.run("guard", "notes", "model", model or "--off")
        self.run("guard", "notes", "search", "index")
        context = Context(self.env, str(self.project))
        self.library = Library(Vault.of(context, load_policy(context, context.cwd)))

    def run(self, program, *arguments, stdin=""):
        options = {"cwd": self.project, "env": self.env, "capture_output": True, "text": True}
        done = subprocess.run([BIN / program, *arguments], input=stdin, **options)
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout

    def hook(self, session, event, **fields):
        payload = {"hook_event_name": event, "session_id": session, "cwd": str(self.project)}
        reply = self.run("guard-hook", "claude", stdin=json.dumps(payload | fields))
        answer = json.loads(reply or "{}")
        if "systemMessage" in answer:  # such as running out of time on a busy machine
            print(answer["systemMessage"], file=sys.stderr)
        return answer.get("hookSpecificOutput", {})

    def turn(self, prompt):
        """What a new session is told with this prompt, and whether its first write is held."""
        session = uuid.uuid4().hex
        self.hook(session, "SessionStart", source="startup")
        told = self.hook(session, "UserPromptSubmit", prompt=prompt).get("additionalContext", "")
        write = {"tool_name": "Write", "tool_input": {"file_path": "new.txt", "content": "text"}}
        return told, "permissionDecision" in self.hook(session, "PreToolUse", **write)


def is_right(labels, path, section=None):
    """A whole note has no `section`, and holds whichever one is wanted."""
    for label in labels:
        ending, _, wanted = re.sub(r"[\[\]]", "", label.lower()).partition("#")
        if fnmatch.fnmatch(path.lower(), f"*/{ending}") and (
            section is None or any(one.startswith(wanted) for one in section.lower().split(" > "))
        ):
            return True
    return False


def measure(home, cases, show_misses):
    figures = {}

    def count(name, outcome, prompt, detail, *, is_bad=False):
        figures.setdefault(name, []).append(outcome)
        if show_misses and outcome == is_bad:
            print(f"  {name}: {prompt}\n    {detail}".replace(f"{home.vault}/", ""))

    for kind in ("direct", "paraphrased", "unrelated"):
        for case in cases[kind]:
            prompt, *labels = [case] if kind == "unrelated" else case
            told, is_held = home.turn(prompt)
            handed = [(path, head if line else None) for path, head, line in HANDED.findall(told)]
            count("any: the first write is held", is_held, prompt, "", is_bad=True)
            if labels:
                is_given = not is_held and any(is_right(labels, *one) for one in handed)
                count(f"{kind}: the right passage is handed over", is_given, prompt, handed)
                top = [hit.path for hit in home.library.search(prompt, 3)]
                is_top = any(is_right(labels, path) for path in top)
                count(f"{kind}: the right note is in the top three", is_top, prompt, top)
                figures.setdefault("both: the right note is in the top three", []).append(is_top)
            else:
                count("unrelated: anything is drawn", bool(told), prompt, handed, is_bad=True)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("vaults", nargs="*", default=["docker", "web"], metavar="VAULT")
    parser.add_argument("--model")
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    model = options.model
    model = os.path.abspath(model) if model and os.path.isdir(model) else model
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.vaults:
            cases = yaml.safe_load((DATA / f"{name}.yaml").read_text())
            home = Home((options.keep or Path(scratch)).resolve() / name, cases["sources"], model)
            passages = sum(index.passage_count() for index in home.library.indexes)
            print(f"{name}: {home.library.count()} notes, {passages:,} passages", flush=True)
            for figure, outcomes in sorted(measure(home, cases, options.misses).items()):
                share = sum(outcomes) / len(outcomes)
                print(f"{figure:50} {share:6.1%}  {sum(outcomes)} of {len(outcomes)}", flush=True)


if __name__ == "__main__":
    main()
