"""Compares the built-in grammars with the installed programs that `sources.yaml` lists.

    python -m tools.manuals [--write] [PROGRAM...]

It reports each option that a grammar gives another kind than the program does, and each cloud
command whose verb is misread, and exits 1 if there is one.
 `--write` stores the options that the grammars do not name in `policies/manuals.yaml`,
with the AWS operations that return a credential. A program that is not installed keeps its entry.
"""

from __future__ import annotations

import argparse
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from guard.policy.grammars import compile_programs
from tools.manuals import aws_lists, help_text, models, verbs
from tools.manuals.help_text import Kinds

Json = dict[str, Any]
POLICIES = Path(__file__).parents[2] / "policies"
MANUALS = POLICIES / "manuals.yaml"
_HEADER = """\
# Written by `python -m tools.manuals --write`: do not edit. The options that each program's help or
# completion data lists and its grammar does not name, by subcommand and by kind.
"""
_KNOWN_TO_ALL = ("--help", "--dry-run", "--dryrun")


def subcommands(node: Json, path: tuple[str, ...], outer: Json) -> Iterator[tuple[Any, Json, Json]]:
    """Each subcommand whose reading matters, with the spellings that are in force there."""
    spellings = outer | node.get("spellings", {})
    if not path or node.keys() & {"emits", "always", "commands"}:
        yield path, node, spellings
    for name, child in node.get("commands", {}).items():
        if isinstance(child, dict) and "*" not in name:
            yield from subcommands(child, (*path, name), spellings)


def real_options(name: str, source: Json, path: tuple[str, ...]) -> Kinds:
    if "model" in source:
        return getattr(models, source["model"])().get(" ".join(path), {})
    program = name
    if path and path[0] in source.get("also", {}):
        program, path = source["also"][path[0]], path[1:]
    if path and "{}" not in source["ask"]:
        return {}
    line = source["ask"] if path else source.get("top", source["ask"])
    found = help_text.options(help_text.ask([program, *line.format(" ".join(path)).split()]))
    return found | {name: "attached" for name in source.get("attached", ()) if name in found}


def compare(name: str, grammar: Json, source: Json) -> tuple[Json, list[str]]:
    """The program's entry for the manuals, and where its grammar disagrees with it."""
    manual: Json = {}
    inherited: dict[tuple[str, ...], Kinds] = {}
    problems = []
    for path, node, spellings in subcommands(grammar, (), {}):
        real, outer = real_options(name, source, path), inherited.get(path[:-1], {})
        inherited[path] = outer | real
        new: dict[str, list[str]] = {}
        for spelling, kind in sorted(real.items()):
            meaning, declared = spellings.get(spelling, ("", ""))
            if declared and (declared == "option") != (kind == "option") and "emits" in node:
                where = " ".join([name, *path, spelling])
                problems.append(f"{where}: the grammar has {declared} `{meaning}`, not {kind}")
            elif not declared and spelling not in _KNOWN_TO_ALL and outer.get(spelling) != kind:
                new.setdefault(kind, []).append(spelling)
        if new:
            manual[" ".join(path)] = {kind: " ".join(names) for kind, names in new.items()}
    return manual, problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", help="by default, all")
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    help_text.isolate()
    listed = yaml.safe_load(Path(__file__).with_name("sources.yaml").read_text())
    sources = {name: {"ask": "--help"} for name in listed["plain"]} | listed["programs"]
    if unknown := set(args.programs) - sources.keys():
        parser.error(f"sources.yaml does not list {', '.join(sorted(unknown))}")
    grammars: Json = {}
    for path in sorted((POLICIES / "programs").glob("*.yaml")):
        grammars |= compile_programs(yaml.load(path.read_text(), yaml.CSafeLoader))
    manuals, failed = yaml.safe_load(MANUALS.read_text()), False
    for name in args.programs or sources:
        if not shutil.which(name):
            print(f"{name}: not installed", file=sys.stderr)
            continue
        grammar = grammars[grammars[name]] if isinstance(grammars[name], str) else grammars[name]
        manual, problems = compare(name, grammar, sources[name])
        if manual:
            manuals[name.rstrip("0123456789")] = manual
        else:
            print(f"{name}: no further option was read", file=sys.stderr)
        problems = [p for p in problems if p.partition(":")[0] not in listed["intended"]]
        if name in ("aws", "gcloud"):
            problems += verbs.misread(name, listed["spared"])
        failed |= bool(problems)
        print(*problems, sep="\n", end="\n" * bool(problems))
        if name == "aws":
            manuals["aws credentials"] = aws_lists.credential_operations()
    if args.write:
        MANUALS.write_text(_HEADER + yaml.safe_dump(manuals, width=150))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
