"""Scores `guard learn --from-file`, with no model, on labelled instruction lines.

    python benchmarks/instructions.py [-v] [FILE...]

A line has calls that its rules must `stop` and calls that they must let `pass`. With `first`, the
rules must also let it through after that call. A line with no `stop` has no right rule. A line's
rules are right only if they get every one of its calls right.
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from guard.core.rules import complete
from guard.host import yamlfile
from guard.host.context import Context
from guard.learn.instructions import Instructions
from guard.learn.teacher import Teacher
from guard.policy.examples import fires_on
from guard.policy.loading import load_policy

DATA = Path(__file__).parent / "data/instructions"


def grade(case, teacher):
    """`right`, `wrong` or `no rule`, and what to show of it."""
    policy = teacher.bench.policy
    found = Instructions(Context.current(), case["line"], teacher).found
    rules = [proposal.rule for each in found for proposal, _ in each.proposals]
    if not rules:
        return "no rule", [each.reason for each in found]

    def fires(example):
        return any(fires_on(complete(rule), example, policy) for rule in rules)

    required = [rule["requires"] | {"unless": []} for rule in rules if "requires" in rule]
    mistakes = [example for example in case.get("stop", ()) if not fires(example)]
    mistakes += filter(fires, case.get("pass", ()))
    for example in case.get("first", ()):
        if len(required) < len(rules) or not all(
            fires_on(complete(r), example, policy) for r in required
        ):
            mistakes.append(example)
    if mistakes or "stop" not in case or (required and "first" not in case):
        return "wrong", [mistakes, [rule["when"] for rule in rules]]
    return "right", []


def score(path, verbose=False):
    teacher, tally = (
        Teacher(Context.current(), load_policy(Context.current(), os.getcwd(), write_cache=False)),
        Counter(),
    )
    for case in yamlfile.load(str(path)).data:
        result, details = grade(case, teacher)
        tally.update([result, "lines", *["enforceable"] * ("stop" in case)])
        if verbose and (result == "wrong" or (result == "no rule" and "stop" in case)):
            print(f"{result}: {case['line']!r} {details}")
    return tally


def main():
    files = [Path(name).resolve() for name in sys.argv[1:] if name != "-v"]
    with tempfile.TemporaryDirectory() as home:
        os.environ.clear()
        os.environ["HOME"] = home
        os.chdir(home)
        for path in files or sorted(DATA.glob("*.yaml")):
            tally = score(path, "-v" in sys.argv)
            print(
                f"{path.stem}: {tally['lines']} lines, {tally['enforceable']} of them enforceable:"
                f" {tally['right']} right, {tally['wrong']} wrong"
                f" ({tally['wrong'] / tally['lines']:.1%}), {tally['no rule']} no rule"
            )


if __name__ == "__main__":
    main()
