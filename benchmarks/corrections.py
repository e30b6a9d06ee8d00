"""Scores what guard does about labelled prompts, each said in a new repository.

    python benchmarks/corrections.py benchmarks/data/prompts/FILE.yaml [--misses]

The file has the lists `lasting`, `look_alike` and `ordinary`.
"""

import argparse
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from guard.core.model import Abilities, Event
from guard.host.context import Context
from guard.learn.chat import stage
from guard.policy.loading import load_policy
from guard.run import Run


def outcome_of(prompt, home):
    """`rule`, `request` or `nothing`, and the rules that were saved."""
    project = home / "project"
    context = Context({"HOME": str(home)}, str(project), system_dir=str(home))
    for kept in (project / ".git/guard", context.config_dir, context.state_dir):
        shutil.rmtree(kept, ignore_errors=True)
    event = Event(
        "turn_start",
        agent="claude",
        cwd=str(project),
        prompt=prompt,
        human=True,
        can=Abilities(context=10_000),
    )
    run = Run(context, event, load_policy(context, str(project)))
    stage.listen(run)
    books = [book.read_text() for book in home.rglob("learned.yaml")]
    if books:
        return "rule", [rule["when"] for book in books for rule in yaml.safe_load(book)["rules"]]
    return "request" if any(
        "guard learn" in text for text in run.outcome.context
    ) else "nothing", []


def score(prompts, report=lambda text: None):
    tally = {label: Counter() for label in prompts}
    with tempfile.TemporaryDirectory() as home:
        subprocess.run(["git", "init", "-q", f"{home}/project"], check=True)
        for label, listed in prompts.items():
            for prompt in listed:
                outcome, rules = outcome_of(prompt, Path(home))
                tally[label][outcome] += 1
                if rules or (label == "lasting") == (outcome == "nothing"):
                    report(f"{label:11}{outcome:8}{prompt[:150]!r} {rules or ''}")
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--misses", action="store_true", help="show each miss, and each rule")
    options = parser.parse_args()
    prompts = yaml.safe_load(options.file.read_text())
    for label, counts in score(prompts, print if options.misses else lambda text: None).items():
        shares = (
            f"{kind} {counts[kind]} ({counts[kind] / counts.total():.1%})"
            for kind in ("rule", "request", "nothing")
        )
        print(f"{label:11}{counts.total():4}: {', '.join(shares)}")


if __name__ == "__main__":
    main()
