"""Makes a rule of a lesson, or says why it cannot."""

from __future__ import annotations

import json
import posixpath
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from guard.core.conditions import as_list, regex, search
from guard.core.errors import GuardError
from guard.core.rules import complete
from guard.learn import advice, commands
from guard.learn.bench import Bench, show
from guard.learn.lesson import Lesson
from guard.policy import examples, vocabulary
from guard.secrets.mask import mask

if TYPE_CHECKING:
    from guard.core.model import Json

_LONGEST_EXAMPLE = 2000
_LONGEST_NAME = 48
_ONLY_EXISTING = re.compile(r"(?i)\bexisting\b|migrat")
_BY_HAND = re.compile(r"(?i)by hand|hand-edit|manually|directly|generated")
_ONE_FILE = re.compile(r"(?:.*/)?[\w.-]+\.\w+")
_NOT_A_PROGRAM = re.compile(
    r"\S*/|\S*\*\S*|(?:\S*/)?\.\w[\w.-]*|\S+\.(?:json|ya?ml|toml|lock|md|txt|sql|pem|key|csv)"
)
_SENTENCE = re.compile(r"(?i)(?:never|always|avoid|please|use|do not|don['\u2019]?t) ")


def draft(lesson: Lesson, bench: Bench) -> Json:
    """The rule's message, conditions and examples. It has passed those examples."""
    if len(lesson.command) > _LONGEST_EXAMPLE:
        raise GuardError(f"an example may have {_LONGEST_EXAMPLE:,} characters. Shorten it.")
    lesson = _masked(lesson)
    readings, shown, allowed = _readings(lesson, bench)
    match = _distinct([*shown, *lesson.match])
    rule = _first_sound(readings, lesson, match, allowed, bench)
    # The agent is told the message with further sentences after it.
    rule["message"] = lesson.message + "." * bool(re.search(r"[\w`)]$", lesson.message))
    if lesson.requires:
        rule["requires"] = _requirement(lesson, rule, bench)
    if lesson.limit:
        rule["limit"] = {"count": lesson.limit, "per": lesson.per}
    rule |= {"match": match, "not_match": _distinct([*allowed, *lesson.not_match])}
    if problems := [
        text for _, text in examples.failures(complete(rule | {"id": "?"}), bench.policy)
    ]:
        raise GuardError(" ".join(problems).replace("`?`", "the rule"))
    return rule


def _masked(lesson: Lesson) -> Lesson:
    fields = lesson.model_dump(exclude_unset=True)
    masked = mask(fields)
    for name in ("content", "regex", "when", "unless"):
        if masked.get(name) != fields.get(name):
            raise GuardError(f"`{name}` holds a secret, which is never saved. Describe its shape.")
    return Lesson.of(masked)


def _distinct(items: Iterable[Any]) -> list[Any]:
    return list({json.dumps(item): item for item in items}.values())


def _readings(lesson: Lesson, bench: Bench) -> tuple[Iterable[list[Json]], list[Any], list[Any]]:
    """Each `when` that the lesson may mean, the examples that break it, and those that do not."""
    if lesson.when:
        _check_vocabulary(lesson, bench)
        return [lesson.when], [], lesson.allow
    if lesson.regex:
        pattern = _valid(lesson.regex)
        # Text that a program such as grep is only given to look at is not a command.
        when: list[Json] = [
            {"effect": "run", "text": {"regex": pattern}, "read_only": False},
            {"effect": "run", "text": {"regex": f"^(?:{pattern})"}},
        ]
        return [when], [lesson.command] if lesson.command else [], lesson.allow
    if lesson.content:
        return _about_content(lesson)
    if lesson.tool:
        return _about_tool(lesson)
    if not lesson.command:
        return _about_paths(lesson)
    if re.fullmatch(r"--[\w-]+", lesson.command):
        flagged = [{"effect": "run", "flags": lesson.command}]
        return [flagged], [f"any-program {lesson.command}"], lesson.allow
    _check_is_command(lesson.command)
    example = commands.Example(lesson.command, bench, lesson.message)
    shared = [word for allowed in lesson.allow for word in allowed.split()]
    conditions = example.as_mistake(exact=lesson.exact, shared=shared)
    return ([condition] for condition in conditions), [lesson.command], lesson.allow


def _check_is_command(text: str) -> None:
    """A path or a sentence also parses as a command, and would make a rule that never fires."""
    if _NOT_A_PROGRAM.fullmatch(text):
        raise GuardError(f"`{text}` is a path, not a command. Give it to --read or --edit.")
    if _SENTENCE.match(text):
        raise GuardError(
            f"`{text}` is a sentence, not a command. Give the command to stop, and the sentence"
            " as its --message."
        )


def _check_vocabulary(lesson: Lesson, bench: Bench) -> None:
    named = re.findall(r"\$(\w+)", json.dumps([lesson.when, lesson.unless]))
    lists = [name for name in named if bench.policy.patterns(name)]
    rule = {"when": lesson.when, "unless": lesson.unless}
    if problems := [text for _, text in vocabulary.check_rule(rule, lists)]:
        raise GuardError(" ".join(problems))


def _valid(pattern: str) -> str:
    try:
        regex(pattern)
    except ValueError as error:
        raise GuardError(f"`{pattern}` is not a valid RE2 regular expression: {error}.") from None
    if search(pattern, ""):
        raise GuardError(f"the rule is too broad: `{pattern}` matches any text.")
    return pattern


def _about_content(lesson: Lesson) -> tuple[list[list[Json]], list[Any], list[Any]]:
    pattern = _valid(lesson.content)
    where = {"path": path_patterns(lesson.edit)} if lesson.edit else {}
    file = sample_path(lesson.edit[0]) if lesson.edit else "src/example"
    literal = re.sub(r"\\b|\\(\W)", r"\1", pattern)
    texts = [text for text in lesson.match if isinstance(text, str)]
    texts = texts or [literal] * search(pattern, literal)
    lesson.match = [example for example in lesson.match if not isinstance(example, str)]
    allowed = [
        {"write": sample_path(item), "content": texts[0]}
        if texts and not search(pattern, item) and re.fullmatch(r"\S*[/*]\S*|[\w.-]+\.\w+", item)
        else {"write": file, "content": item}
        for item in lesson.allow
    ]
    when = [{"effect": "write", **where, "content": {"regex": pattern}}]
    return [when], [{"write": file, "content": text} for text in texts], allowed


def _about_tool(lesson: Lesson) -> tuple[list[list[Json]], list[Any], list[Any]]:
    def example(name: str) -> Json:
        kind = "mcp" if "/" in name or name.startswith("mcp__") else "tool"
        return {kind: name.replace("*", "example")}

    server, _, tool = lesson.tool.removeprefix("mcp__").replace("__", "/").rpartition("/")
    if not re.search(r"\w", server or tool):
        raise GuardError(f"the rule is too broad: `{lesson.tool}` is every tool.")
    condition = {"effect": "mcp", "server": server, "tool": tool}
    when = [condition if server else {"effect": "tool", "name": tool}]
    return [when], [example(lesson.tool)], list(map(example, lesson.allow))


def _about_paths(lesson: Lesson) -> tuple[list[list[Json]], list[Any], list[Any]]:
    # A generated file is not to be edited, but may be removed to be made again.
    only_writes = lesson.exact or _BY_HAND.search(lesson.message)
    # Deleting or moving a folder takes with it whatever is below.
    write, removal = ("write", "path"), (["delete", "move"], "reaches")
    tests: dict[str, list[tuple[Any, str]]] = {
        "read": [("read", "path")],
        "edit": [write] if only_writes else [write, removal],
        "delete": [removal],
    }
    given = {verb: paths for verb in tests if (paths := getattr(lesson, verb))}
    when: list[Json] = []
    shown: list[Json] = []
    for verb, paths in given.items():
        # Where the lesson is to leave old files alone, as with migrations, new ones may be added.
        is_many = not all(map(_ONE_FILE.fullmatch, paths))
        only_old = verb == "edit" and is_many and _ONLY_EXISTING.search(lesson.message)
        for effect, field in tests[verb]:
            condition = {"effect": effect, field: path_patterns(paths)}
            when.append(condition | {"exists": True} if only_old else condition)
        for file in map(sample_path, paths):
            shown.append({verb: file, "files": {file: ""}} if only_old else {verb: file})
    allowed = [{verb: sample_path(path)} for verb in given for path in lesson.allow]
    return [_distinct(when)], shown, allowed


def path_patterns(paths: Sequence[str]) -> Any:
    """A bare name with no extension may be a file's or a folder's."""
    patterns = []
    for path in paths:
        is_bare = re.fullmatch(r"\.?[\w-]+", path)
        patterns += [path, f"{path}/"] if is_bare else [path]
    return patterns if patterns[1:] else patterns[0]


def sample_path(pattern: str) -> str:
    """A path that the pattern matches."""
    path = re.sub(r"\[(.)[^\]]*\]", r"\1", pattern.replace("**/", "").replace("?", "x"))
    return re.sub(r"\*+|(?<=/)$", "example", path)


def _first_sound(
    readings: Iterable[list[Json]],
    lesson: Lesson,
    match: list[Any],
    allowed: list[Any],
    bench: Bench,
) -> Json:
    """The first reading that spares everyday work and can be made to spare what is allowed."""
    unless = list(lesson.unless)
    if lesson.unless and not lesson.when:
        raise GuardError("`unless` goes with `when`. Narrow an example with `allow`.")
    is_ban = lesson.command and not (lesson.regex or lesson.requires or lesson.limit)
    if is_ban and advice.offers_another_way(lesson.message):
        unless.append(advice.in_scripts(lesson.message))
    if lesson.allow and not (lesson.command or lesson.regex or lesson.when or lesson.tool):
        files = {next(iter(example.values())) for example in allowed}
        places = [item for item in lesson.allow if sample_path(item) in files]
        unless += [{"path": path_patterns(places)}] if places else []
    objections = []
    for when in readings:
        rule = {"when": when, "unless": list(unless)}
        if is_ban:
            rule["unless"] += _distinct(advice.wrappers(lesson.message, match[0], rule, bench))
        try:
            return _narrowed(rule, match, allowed, bench)
        except GuardError as error:
            objections.append(error)
    raise objections[0]


def _narrowed(rule: Json, match: list[Any], allowed: list[Any], bench: Bench) -> Json:
    if match and not bench.matched(rule, match[0]):
        dry = any(effect.fields.get("dry_run") for effect in bench.effects(match[0]))
        why = "It only shows help or what it would do." if dry else ""
        raise GuardError(f"the rule would not fire on its example {show(match[0])}. {why}".strip())
    for example in allowed:
        while effects := bench.matched(rule, example):
            mistakes = [effect for shown in match for effect in bench.matched(rule, shown)]
            for exception in _exceptions(example, commands.exceptions(effects[0], mistakes)):
                trial = rule | {"unless": [*rule["unless"], exception]}
                spares = effects[0] not in bench.matched(trial, example)
                if spares and all(bench.matched(trial, shown) for shown in match[:1]):
                    rule = trial
                    break
            else:
                mistake = show(match[0]) if match else "the mistake"
                raise GuardError(f"a rule cannot tell {mistake} from {show(example)}.")
    if everyday := bench.everyday_match(rule):
        raise GuardError(
            f"the rule is too broad: it would catch everyday work, such as {show(everyday)}."
        )
    return rule


def _exceptions(example: Any, general: Iterator[Json]) -> Iterable[Json]:
    if isinstance(example, dict) and "content" in example:
        return [{"content": f"*{example['content']}*"}]
    if isinstance(example, dict) and "mcp" in example:
        return [{"tool": re.split("/|__", example["mcp"])[-1]}]
    return general


def _requirement(lesson: Lesson, rule: Json, bench: Bench) -> Json:
    if bench.matched(rule, lesson.requires):
        raise GuardError(f"`{lesson.requires}` could never run, as the rule would stop it too.")
    for condition in commands.Example(lesson.requires, bench).as_requirement():
        if not bench.everyday_match({"when": [condition]}):
            break
    return {"when": [condition], "since": lesson.since, "match": [lesson.requires]}


def name_of(rule: Json) -> str:
    """A short name, from what the rule tests."""
    parts = _naming(rule["when"][0])
    if required := rule.get("requires"):
        parts = [*_naming(required["when"][0]), "before", *parts]
    if rule.get("limit"):
        parts = ["limit", *parts]
    text = re.sub(r"\\[a-zA-Z]", " ", " ".join(parts)).lower()
    lines = textwrap.wrap(" ".join(re.findall(r"[a-z0-9]+", text)), _LONGEST_NAME)
    return lines[0].replace(" ", "-") if lines else "rule"


def _naming(condition: Json) -> list[str]:
    kind = as_list(condition["effect"])[0]
    parts = [] if kind in ("run", "tool", "mcp") else [kind]
    for field, test in condition.items():
        if isinstance(test, dict):
            test = test.get("all") or [test.get("regex")]
        elif field in ("path", "reaches"):
            test = [posixpath.splitext(as_list(test)[0])[0].strip("*/") or as_list(test)[0]]
        else:
            test = [field] * (field != "exists") if test is True else as_list(test)[:1]
        parts += [str(item) for item in test if item] if field != "effect" else []
    return parts
