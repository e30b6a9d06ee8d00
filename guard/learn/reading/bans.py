"""The lessons that follow from a ban on one thing."""

from __future__ import annotations

import json
import posixpath
import re
from typing import TYPE_CHECKING

from guard.learn.reading import duties, spans
from guard.learn.reading.lexicon import conventions, unknown
from guard.learn.reading.polarity import Ban
from guard.learn.reading.things import Thing, Things
from guard.learn.words import words

if TYPE_CHECKING:
    from guard.core.model import Json

_ON_FILES = {"edit": "edit", "read": "read", "delete": "delete", "stage": "stage", "add": "create"}


def lessons(ban: Ban, things: Things, instead: str) -> list[Json]:
    """`instead` is the marked text of what the same statement recommends."""
    thing, verbs = ban.thing, ban.verbs
    if ban.without:
        return _unless_with(ban, things)
    if thing.topic:
        return _topic(ban)
    if spans.is_flag(thing.text):
        return _flag(ban, things, instead)
    if verbs & {"import", "install"}:
        return _library(ban)
    said_so = bool(re.search(r"\b(?:director|folder|dir\b|under|inside|files? in)", ban.words))
    is_extension = bool(re.search(r"\bfiles\b", ban.words))
    if spans.is_path(thing.text, said_so=said_so) and not verbs & {"run"}:
        if verbs & _ON_FILES.keys() or is_extension:
            return _path(ban, things)
        if not re.fullmatch(r"\.\w+", thing.text) or "use" not in verbs or thing.text == ".env":
            return []
    if _is_command(ban, things, instead):
        command = spans.as_command(thing.text)
        allow = [way for way in things.commands(instead) if way != command]
        # To ban python itself is to ask that something else start it.
        wrappers = [
            way for way, wrapped in conventions()["wrappers"].items() if wrapped[0] == "python"
        ]
        allow += [f"{way} {command}" for way in wrappers if command in ("python", "python3")]
        return [{"command": command, "exact": True, "allow": allow}] * (not ban.places)
    is_written = verbs <= {"use", "add", "stage"} and thing.text not in words()["tools"]
    is_written &= not re.search(r"\b(?:push|to|from|in)\b.*§", ban.words)  # a place, not a text
    content = spans.as_content(thing.text) if is_written else None
    if not content or ban.command:
        return []
    ways = [each.text for each in things.within(instead) if not each.topic and each != thing]
    if any(re.search(content["content"], way) for way in ways):
        return []
    return [content | ({"edit": ban.places} if ban.places else {})]


def _is_command(ban: Ban, things: Things, instead: str) -> bool:
    text = ban.thing.text
    if not ban.verbs <= {"run", "use"}:
        return False
    # Beside a command, as in "`rg`, not `grep`", a word is a program too.
    is_run = "run" in ban.verbs or "command" in ban.words or bool(things.commands(instead))
    is_run |= text in words()["homonyms"] and not ban.thing.quoted
    return spans.is_command(text, things.policy, is_run=is_run)


def of_topic(thing: Thing, stance: str) -> list[Json]:
    topic = conventions()["topics"][thing.topic]
    text = json.dumps(topic.get(stance) or topic.get(stance.split()[0], []))
    if branches := thing.branches:
        text = text.replace('"{branches}"', json.dumps(branches if branches[1:] else branches[0]))
        text = text.replace("{branch}", branches[0])
    found: list[Json] = json.loads(text)
    return found


def _topic(ban: Ban) -> list[Json]:
    found = of_topic(ban.thing, "bans")
    verbs = set(conventions()["topics"][ban.thing.topic].get("verbs", ()))
    if not (ban.verbs & verbs if verbs else ban.verbs <= {"use", "add", "run", "stage"}):
        return []
    if ban.places:
        return [each | {"edit": ban.places} for each in found if "content" in each]
    return found


def _flag(ban: Ban, things: Things, instead: str) -> list[Json]:
    flag = ban.thing.text
    commands = [ban.command] if ban.command else things.commands(instead)
    if len(commands) == 1 and (ban.command or not spans.is_distinctive_flag(flag)):
        return [{"command": f"{commands[0]} {flag}", "exact": True}]
    return [{"command": flag}] * spans.is_distinctive_flag(flag)


def _path(ban: Ban, things: Things) -> list[Json]:
    pattern = spans.as_path_pattern(ban.thing.text, things.policy.project)
    if re.fullmatch(r"\.\w+", pattern) and pattern != ".env" and "files" in ban.words:
        pattern = f"*{pattern}"  # an extension that is not a well-known one
    patterns = [pattern]
    if ban.places:
        if "/" in pattern or not all(place.endswith("/") for place in ban.places):
            return []
        patterns = [f"{place}**/{pattern}" for place in ban.places]
    keys = [key for verb, key in _ON_FILES.items() if verb in ban.verbs] or ["create"]
    if keys == ["create"] and re.search(r"\b(?:code|to)\b", ban.words):
        keys = ["edit"]  # "never add code to §0"
    handled = {key: patterns for key in keys if key != "stage"}
    return [handled] * bool(handled) + [{"stage": patterns}] * ("stage" in keys)


def _library(ban: Ban) -> list[Json]:
    name = ban.thing.text
    if not re.fullmatch(r"[\w@~./-]+", name) or (ban.verbs == {"install"} and ban.places):
        return []
    if "import" not in ban.verbs:
        installs = {"effect": "run", "command": ["install", "add", "pip install"], "args": name}
        return [{"when": installs, "match": [f"npm install {name}"]}]
    is_folder = name.endswith("/") or name.partition("/")[0] in words()["folders"]
    # A folder is imported by many paths, which all end in its name.
    part = posixpath.basename(name.rstrip("/")) if is_folder else name
    start = r"(?:[^'\x22\s]*[/.])?" if is_folder else ""
    pattern = rf"\b(?:import|from|require|use)[ (]+['\x22]?{start}{part.replace('.', '[.]')}\b"
    fields = {"id": f"import-{re.sub(r'[^A-Za-z0-9]+', '-', part).strip('-')}", "content": pattern}
    return [fields | {"match": [f"import {part}"]} | ({"edit": ban.places} if ban.places else {})]


def _unless_with(ban: Ban, things: Things) -> list[Json]:
    """A command that is banned only without a flag, or without a step before it."""
    named = [each.get("command") for each in _topic(ban)] if ban.thing.topic else [ban.thing.text]
    command = named[0] if named else None
    if not command or not spans.is_command(command, things.policy):
        return []
    flags = [thing.text for thing in things.within(ban.without) if spans.is_flag(thing.text)]
    if len(flags) == len(unknown(ban.without)) == 1:
        return [duties.needs_flag(spans.as_command(command), flags[0])]
    steps = duties.steps(ban.without, things) if "running" in ban.without else []
    return [{"command": command, "requires": step} for step in steps]
