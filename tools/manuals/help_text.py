"""Asks a program for its help, and reads from it which options take a value."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile

Kinds = dict[str, str]  # each spelling's kind: `flag`, `option` or `attached`

_INSIDE = "MANUALS_ISOLATED"
_SPELLING = re.compile(r"(?:^|(?<=[\s,|\[(]))(--?(?:\[no-\])?[A-Za-z0-9?][\w.-]*)")
_DECORATION = re.compile(r"\x1b\[[0-9;]*m|\x1b\]8;.*?\x1b\\|.\x08")
# The names that Go's flag libraries give to the types of values.
_TYPE = r"(?:strings?|string[A-Z]\w+|u?int\d*s?|float\d*|duration|list|map|bytes|filter|mount)\b"


def isolate() -> None:
    """Run this tool again with no network and no view of other processes. Returns only inside."""
    if not os.environ.get(_INSIDE):
        unshare = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
        unshare += ["--map-root-user"] if os.geteuid() else []
        env = {"PATH": os.environ["PATH"], "HOME": "/nonexistent", _INSIDE: "1"}
        sys.exit(subprocess.run([*unshare, *sys.orig_argv], env=env).returncode)


def ask(argv: list[str]) -> str:
    """What the program prints, given an empty home."""
    if not os.environ.get(_INSIDE):
        raise RuntimeError("call isolate() before any program is run")
    with tempfile.TemporaryDirectory() as home:
        env = {"HOME": home, "PATH": os.environ["PATH"], "LANG": "C", "COLUMNS": "200"}
        done = subprocess.run(
            argv, cwd=home, env=env, stdin=subprocess.DEVNULL, timeout=120,
            capture_output=True, text=True, errors="replace",
        )  # fmt: skip
    return _DECORATION.sub("", done.stdout + done.stderr)


def options(text: str) -> Kinds:
    """A spelling that the text gives two kinds is left out, so that guard tries both readings."""
    found: dict[str, set[str]] = {}
    for head in _heads(text):
        spellings, kind = _read_head(head)
        for spelling in spellings:
            found.setdefault(spelling, set()).add(kind)
    return {name: min(kinds) for name, kinds in found.items() if len(kinds) == 1 and all(kinds)}


def _heads(text: str) -> list[str]:
    """The start of each line that defines options, without its description."""
    lines = (
        line for line in text.expandtabs().splitlines() if re.match(r" {0,10}--?[\w\[?]", line)
    )
    joined = (re.sub(r"(?<=\S)(,?) {2,4}(?=--?[A-Za-z])", r"\1 ", line.strip()) for line in lines)
    return [re.split(r" {2,}| : ", line)[0] for line in joined]


def _read_head(head: str) -> tuple[list[str], str]:
    """The spellings of one option and its kind, which is empty if the text leaves that open."""
    spellings, tails, at = [], [], 0
    while match := _SPELLING.match(head, at):
        name = match[1].rstrip(".")
        spellings += {name.replace("[no-]", ""), name.replace("[no-]", "no-")}
        following = re.compile(r"(?:, *| *\| *| or | )(?=--?[A-Za-z\[])").search(head, match.end())
        tail = head[match.end() : following.start() if following else None]
        tails.append(tail)
        if not following or tail.count(" ") > 1:
            break
        at = following.end()
    kinds = {_kind(tail) for tail in tails if tail} or {"flag"}
    kind = next((kind for kind in ("attached", "option", "") if kind in kinds), "flag")
    if any(re.fullmatch(r"=[a-z-]+", tail) for tail in tails):
        # In `-p, --indicator-style=slash` the short form stands for that one value.
        spellings = [spelling for spelling in spellings if len(spelling) > 2]
    # Git's `--no-author` takes no value, though `--author` does.
    is_negatable = "[no-]" in head and kind != "flag"
    return [s for s in spellings if not (is_negatable and s.startswith("--no-"))], kind


def _kind(tail: str) -> str:
    if re.match(r"=(true|false)\b", tail):
        return "flag"
    if re.match(r"\[|( \w+)?\[=", tail):
        return "attached"
    if tail.startswith((" [", ' ("')):
        return ""
    if re.match(rf"=| ?<| [({{'\"]\S*$| [A-Z][A-Z_:=/,.\[\]-]+(\s|$)| {_TYPE}| \S+$", tail):
        return "option"
    return "flag" if re.match(r"[,:]?$| [A-Z][a-z]+ ", tail) else ""
