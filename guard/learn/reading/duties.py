"""The lessons in a sentence that demands something: a step, a flag, a tool, a size or a name."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from guard.learn.reading import spans
from guard.learn.reading.lexicon import conventions, english, kind, unknown, whole
from guard.learn.reading.things import MARK, Things
from guard.learn.words import words

if TYPE_CHECKING:
    from guard.core.model import Json

_COMMANDS = {"commit": "git commit", "push": "git push", "pull request": "gh pr create"}
_CODE = ["*", "!*.md"]
_BEFORE = re.compile(
    r"\b(?:before|prior to|pre(?=-(?:commit|push) (?:check|step|req)))[ -]([^,:(]*)"
)
_AFTER = re.compile(
    r"\b(?:after|when(?:ever)?|if|once|on|at the end of) ([^,:(]*?)"
    r"(?=$|[,:(]| run | and | to (?!the|§|any))"
)
_MUST_PASS = re.compile(
    r"\b(?:must|should|ensure|make sure|ha(?:ve|s) to|needs? to)\b.*"
    r"\b(?:pass|succeed|green|clean|no (?:warn|err))"
    r"|^run §\d+ and (?:ensure|make sure|fix)|\b(?:always|must) run\b"
    r"|\b(?:required|mandatory) (?:checks?|validation)"
)
_CHECK = re.compile(r"test|spec|lint|clippy|vet|analy[sz]e|check|fmt|format|ruff|mypy|black|tsc")
_PASSES = r" (?:(?:must|should|all|both) )?(?:pass|succeed)"
_AT_MOST = (
    r"under|below|max(?:imum)?|at most|no (?:more|longer) than|less than|fewer than|exceeds?|limit"
    r"|longer than|larger than|limited|within|up to|or (?:less|fewer)|past|beyond|wrap"
)
_AMOUNT = r"(?:\d+ ?[-\u2013] ?)?~?(\d[\d,]*)"


def occasion(sentence: str, things: Things) -> Json | None:
    """When the sentence's steps are due. Empty if it names a time that no rule can know."""
    text = things.spelled(sentence)
    if before := _BEFORE.search(text):
        due = _before(before[1], things)
        if due or not re.search(r"\band after\b", before[1]):
            return due
    if after := _AFTER.search(text) or re.search(r"\bfor (\w+ changes)\b", text):
        if kind("changing").search(after[1]):
            return _after(after[1], things)
        if not re.match(r"on |if (?:it|they|any|there)\b", after[0]):
            return {}
    is_sometimes = re.search(r"\bfirst\b|\b(?:from|with|via|using|through|in|inside)\b", text)
    return (
        {"finish": True, "changed": _CODE} if _MUST_PASS.search(text) and not is_sometimes else None
    )


def _before(phrase: str, things: Things) -> Json:
    head = re.split(r"\b(?:run|to|and|so|make sure|ensure)\b(?! §)", phrase)[0]
    if named := re.match(r"(?:you |run |running |every |each |any )*(§\d+)", phrase):
        commands = things.commands(named[1], is_run=True)
        return {"command": commands[0]} if commands else {}
    for name, forms in english()["occasions"].items():
        if re.search(whole(*forms), head):
            fields: Json = {"finish": True, "changed": _CODE}
            fields = {"command": _COMMANDS[name]} if name in _COMMANDS else fields
            return {} if kind("narrow_headings").search(head) else fields
    return {}


def _after(phrase: str, things: Things) -> Json:
    paths = things.paths(phrase)
    languages = [glob for name, glob in english()["languages"].items() if name in phrase.split()]
    rest = [w for w in unknown(phrase, "changing", "work") if w not in english()["languages"]]
    if len(rest) > len(paths) and not (paths and len(rest) <= len(paths) + 2):
        return {}
    return {"finish": True, "changed": paths or languages or _CODE}


def steps(text: str, things: Things) -> list[str]:
    """The commands that the text tells the agent to run, or else the checks that it names."""
    text = _AFTER.sub(
        " ", _BEFORE.sub(" ", re.sub(r"\((?:or|e\.g|this|which|it|runs)[^)]*\)", "", text))
    )
    text = re.sub(r"\b(?:in|from|under|inside|on) (?:the )?§\d+", " ", text)
    commands = []
    for run in re.finditer(r"§\d+(?:(?:,? (?:or|and|then|and then) |, ?| ?[/+] ?)§\d+)*", text):
        before, after = text[: run.start()], text[run.end() :]
        is_run = re.search(
            r"(?:^\W*|\b(?:run|running|execute|with|using):? |: )$", before
        ) or re.match(_PASSES, after)
        is_shown = re.search(
            r"\b(?:runs|calls|like|such as|e\.g|includes?|fails?|same as)\b", before
        )
        is_member = any(re.fullmatch(r"\w+\.\w+", each.text) for each in things.within(run[0]))
        commands += (
            [] if is_shown else things.commands(run[0], is_run=bool(is_run and not is_member))
        )
    commands = [c for c in commands if " " in c or "/" not in c or c.endswith(".sh") or c[0] == "."]
    commands = [c for c in commands if not re.match(r"(?:cd|git|gh|source|export)\b(?!.*&&)", c)]
    if commands and re.search(r"§\d+,? or (?:run )?§\d", text):
        return [" || ".join(commands)]
    if commands or not re.search(r"\b(?:run|running|pass|passes|passing|green)\b", text):
        return commands
    if re.search(r"\b(?:related|affected|appropriate)\b|:$", text):
        return []
    checks = conventions()["checks"].items()
    return [name for name, check in checks if re.search(whole(check["name"]), text)]


def plain_check(sentence: str, things: Things) -> Json | None:
    """Among rules, a bare "run the linter" is due by the end of the turn."""
    is_order = re.match(
        r"(?:then )?(?:run|execute|format)\b(?!.*(?::|\b(?:if|when|single)\b))", sentence
    )
    named = steps(sentence, things) if is_order else []
    are_checks = named and all(_CHECK.search(step) for step in named)
    return {"finish": True, "changed": _CODE} if are_checks else None


def is_about_titles(text: str, context: str) -> bool:
    """Whether a convention for commits is asked of the titles of pull requests."""
    titles = r"\b(?:prs?|pull requests?) titles?\b"
    return bool(re.search(titles, f"{text} {context}")) and "commit message" not in text


def companions(sentence: str, due: Json, things: Things) -> list[Json]:
    """Files that must change when others do."""
    text = _AFTER.sub(" ", _BEFORE.sub(" ", sentence))
    updated = re.search(
        r"\b(?:update|bump|regenerate|add (?:an? )?\w+ (?:to|in))\b([^§]*)(.*)", text
    )
    paths = things.paths(updated[2]) if updated and len(unknown(updated[1])) < 2 else []
    if not paths or not due.get("finish") or re.search(r"\b(?:if|when|as|or)\b", text):
        return []
    return [due | {"also": path} for path in paths]


def needs_flag(command: str, flag: str) -> Json:
    return {"command": command, "exact": True, "allow": [f"{command} {flag}"]}


def manner(sentence: str, things: Things) -> list[Json]:
    """A command that must always have a flag, or be run in one folder."""
    commands = things.commands(sentence)
    if len(commands) != 1 or not re.search(r"\b(?:always|must)\b", sentence):
        return []
    flags = [thing.text for thing in things.within(sentence) if spans.is_flag(thing.text)]
    if (
        len(flags) == 1
        and flags[0] not in commands[0]
        and not re.search(r"\b(?:if|for)\b", sentence)
    ):
        return [needs_flag(commands[0], flags[0])]
    folder = re.search(r"\b(?:from|in|inside) (?:the |within )?(§\d+)", sentence)
    if folder and (paths := things.paths(folder[1])) and not spans.FILE.search(paths[0]):
        inside = f"cd {paths[0].removeprefix('**/')} && {commands[0]}"
        return [{"command": commands[0], "allow": [inside]}]
    return []


def choice(sentence: str, things: Things) -> list[Json]:
    """To choose a package manager is to rule out the others."""
    named = [thing.text for thing in things.within(sentence)]
    purpose = r"\b(?:for|to|as)\b.*\b(?:manag|depend|install|script|package|command|everything).*"
    head = re.sub(purpose, "", re.split(r"[(\u2014]| - ", sentence)[0])
    rest = unknown(MARK.sub("", head), "favours")
    is_chosen = kind("favours").search(sentence) or "package manager" in sentence
    rest = [word for word in rest if not re.match("manag|depend|install|script|run|is$|for$", word)]
    if named and (wrapped := conventions()["wrappers"].get(spans.as_command(named[0]))):
        if not re.search(r"\b(?:always|prefix|all|every|must)\b", sentence):
            return []
        way = spans.as_command(named[0])
        return [{"command": program, "allow": [f"{way} {program}"]} for program in wrapped]
    for group in conventions()["rivals"] if is_chosen and not rest and named else ():
        programs = {text.split()[0] for text in named} & set(group["programs"])
        if len(programs) == 1 and named[0] in programs - {"pip"}:
            others = [program for program in group["programs"] if program not in programs]
            runs = group.get("runs", []) * bool(re.search("script|command|everything", sentence))
            when = {"effect": "run", "program": others, "command": group["commands"] + runs}
            unless = [{"script": "*#*"}, {"flags": ["-g", "--global"]}, {"via": named[0]}]
            examples = {
                "match": [f"{others[0]} install"],
                "not_match": [f"{named[0]} add left-pad"],
            }
            return [{"id": f"use-{named[0]}", "when": when, "unless": unless} | examples]
    return []


def size(sentence: str, context: str) -> list[Json]:
    """A limit on the lines of a file, or on the characters of a line or of a commit's subject."""
    text = re.sub("<=?|\u2264", " under ", sentence)
    found = re.search(rf"{_AMOUNT}[ -]?(lines?|loc|char(?:acter)?s?|col(?:umn)?s?)\b", text)
    found = found or re.search(rf"line[- ](?:length|width)\D{{0,20}}{_AMOUNT}()", text)
    if not found or not re.search(rf"{whole(_AT_MOST)}|line[- ](?:length|width)", text):
        return []
    most = int(found[1].replace(",", ""))
    if found[2].startswith("l"):
        is_about_files = re.search(r"\b(?:files?|modules?)\b", text[: found.end() + 12])
        is_other = re.search(
            r"function|method|component|class|\bprs?\b|diff|commit|§", text[: found.end()]
        )
        return [{"max_lines": most}] * bool(is_about_files and not is_other and most >= 50)
    if not 20 <= most <= 200:
        return []
    longer = {"regex": f"^.{{{most + 1}}}"}
    if is_about_titles(text, context):
        when = {"effect": "pull_request", "title": longer}
        return [
            {"id": "title-length", "when": when, "match": [f"gh pr create -t {'x' * (most + 1)}"]}
        ]
    if "commit" in f"{context} {text}" or "subject line" in text:
        if "body" in text[: found.end()] or "wrap" in text[: found.end()]:
            return []
        when = {"effect": "git.commit", "subject": longer}
        match = [f"git commit -m {'x' * (most + 1)}"]
        return [{"id": "subject-length", "when": when, "match": match}]
    if not re.search(r"\blines?\b", text) or re.search("comment|docstring|title", text):
        return []
    files = [
        glob
        for name, glob in english()["languages"].items()
        if re.search(whole(name), f"{context} {text}")
    ]
    fields = {"id": "line-length", "content": longer["regex"], "match": ["x" * (most + 1)]}
    return [fields | {"edit": files or words()["source_files"]}]


def branch_names(sentence: str, things: Things) -> list[Json]:
    """A list of the prefixes that branches have. Mere examples bind nobody."""
    named = [thing.text for thing in things.within(re.split(r"e\.g|example|\blike\b", sentence)[0])]
    prefixes: Sequence[str] = list(
        dict.fromkeys(m[1] for text in named if (m := re.match(r"([a-z]+/)(?:$|[<{*\[.])", text)))
    )
    if not prefixes or not re.search(r"\bbranch", sentence) or len(prefixes) < len(named):
        return []
    when = {"effect": "git.branch", "name": {"not": [f"{prefix}*" for prefix in prefixes]}}
    examples = {"match": ["git switch -c patch"], "not_match": [f"git switch -c {prefixes[0]}cart"]}
    return [{"id": "branch-name", "when": when} | examples]
