"""`guard learn`: make a rule from an example, a path, a pattern, a record or instructions."""

from __future__ import annotations

import json
import os
import re
import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from guard.cli import output
from guard.core.errors import GuardError
from guard.host import files
from guard.host.context import Context

if TYPE_CHECKING:
    from guard.learn.past import Preview
    from guard.learn.teacher import Proposal, Teacher

_MOST_SHOWN = 5
_LARGEST_INPUT = 1 << 20


def _text(name: str, metavar: str, help: str) -> Any:
    return typer.Option(*name.split(), metavar=metavar, help=help, show_default=False)


def learn(
    example: Annotated[
        str,
        typer.Argument(
            help="A command, a log record's id, or `-` for JSON on standard input.",
            show_default=False,
        ),
    ] = "",
    message: Annotated[str, _text("--message -m", "TEXT", "What to do instead.")] = "",
    allow: Annotated[
        list[str] | None, _text("--allow", "EXAMPLE", "What must stay allowed.")
    ] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Keep the example's operands.")] = False,
    read: Annotated[list[str] | None, _text("--read", "PATH", "It must not be read.")] = None,
    edit: Annotated[list[str] | None, _text("--edit", "PATH", "It must not be changed.")] = None,
    content: Annotated[str, _text("--content", "REGEX", "Written text must not match.")] = "",
    regex: Annotated[str, _text("--regex", "REGEX", "A command must not match.")] = "",
    tool: Annotated[str, _text("--tool", "NAME", "A tool, or SERVER/TOOL for MCP.")] = "",
    requires: Annotated[str, _text("--requires", "COMMAND", "It must have passed first.")] = "",
    since: Annotated[
        Literal["edit", "turn", "session"] | None,
        typer.Option(help="How long --requires stays met. The default is until an edit."),
    ] = None,
    limit: Annotated[int | None, _text("--limit", "N", "Let this many such calls pass.")] = None,
    per: Annotated[
        Literal["session", "day"] | None,
        typer.Option(help="What --limit counts over. The default is an agent session."),
    ] = None,
    name: Annotated[str, _text("--id", "NAME", "The end of the rule's id.")] = "",
    action: Annotated[
        Literal["warn", "ask", "deny"], typer.Option(help="What the rule does while it is soft.")
    ] = "warn",
    from_file: Annotated[
        str, _text("--from-file", "FILE", "Propose rules from instructions.")
    ] = "",
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Accept every proposed rule.")] = False,
    project: Annotated[bool, typer.Option("--project", help="Save it in the project.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Change a learned rule, or bring a retired one back.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Save nothing.")] = False,
) -> None:
    """Turn a mistake into a rule.

    For example: guard learn "npm install left-pad" --message "Use pnpm"
    """
    from guard.learn.teacher import Teacher
    from guard.policy.loading import load_policy

    context = Context.current()
    policy = load_policy(context, context.cwd, write_cache=False)
    given: dict[str, Any] = {
        "message": message,
        "allow": allow,
        "exact": exact,
        "read": [_from_project(context, path, policy.project) for path in read or ()],
        "edit": [_from_project(context, path, policy.project) for path in edit or ()],
        "content": content,
        "regex": regex,
        "tool": tool,
        "requires": requires,
        "since": since,
        "per": per,
        "id": name,
    }
    fields = {key: value for key, value in given.items() if value}
    fields |= {} if limit is None else {"limit": limit}
    teacher = Teacher(context, policy, project=project, replace=replace)
    if from_file and (example or fields or action != "warn"):
        raise typer.BadParameter("--from-file takes no example, and nothing that describes one.")
    if from_file:
        _learn_from_file(teacher, from_file, project=project, yes=yes, dry_run=dry_run)
    else:
        fields = _subject(context, example, fields, action) | fields
        _learn_one(teacher, fields, action, project=project, dry_run=dry_run)


def _from_project(context: Context, path: str, project: str) -> str:
    """Rules name paths from the top of the project. A name or a glob stays as it is."""
    absolute = os.path.normpath(os.path.join(context.cwd, path))
    if not (path.startswith(("/", "./", "../")) or ("/" in path and os.path.lexists(absolute))):
        return path
    relative = os.path.relpath(absolute, project)
    if relative.startswith("..") or project == context.home:
        return context.abbreviate(absolute)
    return relative if "/" in relative else f"./{relative}"


def _subject(context: Context, example: str, fields: dict[str, Any], action: str) -> dict[str, Any]:
    from guard.learn import past

    has_subject = fields.keys() & {"read", "edit", "content", "regex", "tool"}
    if example == "-" or not (example or has_subject or sys.stdin.isatty()):
        return _from_json(action)
    if not example and not has_subject:
        raise typer.BadParameter('give an example, as in: guard learn "npm install" -m "Use pnpm"')
    if re.fullmatch(r"(?=.*\d)[0-9a-f]{6,12}|[a-f]{12}", example):
        return past.subject_of(context, example)
    return {"match": [example]} if example and "content" in fields else {"command": example}


def _from_json(action: str) -> dict[str, Any]:
    text = files.decode(sys.stdin.buffer.read(_LARGEST_INPUT))
    if not text.strip():
        raise GuardError("there is nothing to learn from. Give an example, or JSON on stdin.")
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise GuardError(f"standard input is not JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise GuardError("the JSON must be one object.")
    # Agents are kept from --action by a rule, and no rule can see inside standard input.
    if fields.pop("action", action) != action:
        raise GuardError("a learned rule starts as `warn`. Only --action sets another action.")
    return fields


def _learn_one(
    teacher: Teacher, fields: dict[str, Any], action: str, *, project: bool, dry_run: bool
) -> None:
    from guard.learn.lesson import Lesson
    from guard.learn.past import Past

    if not fields.get("message"):
        raise GuardError("a rule needs a --message that says what to do instead.")
    lesson = Lesson.of(fields)
    proposal = teacher.propose(lesson, action)
    if proposal.status != "known":
        preview = Past(teacher.context, teacher.bench.policy, only_here=project).preview(
            proposal.rule
        )
        preview.refuse_if_broad()
        _show(proposal, preview)
        proposal = proposal if dry_run else teacher.save(proposal, lesson)
    output.say(
        "Nothing was saved."
        if dry_run and proposal.status != "known"
        else proposal.outcome(teacher.context)
    )
    if proposal.status == "new" and _drops_operands(proposal.rule, lesson.command):
        again = "" if dry_run else f" --replace --id {proposal.rule['id']}"
        output.say(f"It fires whatever the operands are. To keep them, add: --exact{again}")
    for warning in proposal.warnings:
        output.warn(f"guard: {warning}")


def _drops_operands(rule: dict[str, Any], example: str) -> bool:
    """Whether a rule from `rm -rf build` is about all of `rm -rf`, which may be a surprise."""
    condition, words = rule["when"][0], [os.path.basename(word) or word for word in example.split()]
    if condition.keys() & {"command", "args"} or condition.get("program") not in words:
        return False
    return any(word[0] != "-" for word in words[words.index(condition["program"]) + 1 :])


def _show(proposal: Proposal, preview: Preview) -> None:
    from guard.learn.rulebook import as_yaml

    output.say("".join(f"  {line}\n" for line in as_yaml(proposal.rule).splitlines()))
    if not preview.calls:
        return
    share = f"{len(preview.matched) or 'none'} of {preview.calls} recent calls"
    output.say(f"It would have matched {share}{':' if preview.matched else '.'}")
    for call, times in Counter(preview.matched).most_common(_MOST_SHOWN):
        output.say(f"  {output.one_line(call)}" + f"  ({times} times)" * (times > 1))


def _learn_from_file(
    teacher: Teacher, path: str, *, project: bool, yes: bool, dry_run: bool
) -> None:
    from guard.learn.instructions import Instructions
    from guard.learn.past import Past
    from guard.log.wording import count

    text = _read_instructions(path, teacher)
    past = Past(teacher.context, teacher.bench.policy, only_here=project)
    instructions = Instructions(teacher.context, text, teacher, past)
    tally: Counter[str] = Counter()
    seen = set()
    for instruction in instructions.found:
        for proposal, lesson in instruction.proposals:
            key = json.dumps([proposal.rule["id"], proposal.rule["when"]])
            if proposal.status == "known" or key in seen:
                tally["known"] += 1
                continue
            seen.add(key)
            origin = " (drafted by the model)" * instruction.by_model
            output.say(f"Line {instruction.statement.line}{origin}:")
            _show(proposal, past.preview(proposal.rule))
            tally["proposed"] += 1
            if not dry_run and (yes or _accepts()):
                saved = teacher.save(proposal, lesson)
                tally["saved"] += saved.status != "known"
                output.say("\n".join([saved.outcome(teacher.context), *saved.warnings, ""]))
    unenforced = [each for each in instructions.found if each.reason]
    if unenforced:
        output.say("Not enforced:")
    for each in unenforced:
        partly = "In part: " * bool(each.proposals)
        output.say(f"  {each.statement.line}: {output.one_line(each.statement.text)}")
        output.say(f"      {partly}{each.reason}")
    for problem in instructions.problems:
        output.warn(f"guard: {problem}")
    output.say(
        f"{count(tally['proposed'], 'rule')} proposed, {tally['saved']} saved,"
        f" {tally['known']} already known; {count(len(unenforced), 'line')} not enforced."
    )


def _read_instructions(name: str, teacher: Teacher) -> str:
    """A file, or else a note of that name."""
    from guard.notes.library import Library
    from guard.notes.vault import Vault

    if not os.path.lexists(name):
        found = Library(Vault.of(teacher.context, teacher.bench.policy)).find(name)
        if not found:
            raise GuardError(f"there is no file or note `{name}`.")
        name = found[0]
    data = files.read_bytes(name, _LARGEST_INPUT + 1)
    if len(data) > _LARGEST_INPUT or "\0" in files.decode(data):
        raise GuardError(f"{name} is not a text file of at most 1 MB.")
    return files.decode(data)


def _accepts() -> bool:
    try:
        return typer.confirm("Save this rule?")
    except typer.Abort:
        raise GuardError(
            "no answer came, so this rule and the rest were not saved. --yes accepts them all."
        ) from None


def register(app: typer.Typer) -> None:
    app.command()(learn)
