"""Takes a lesson to a saved rule and its note, without ever weakening a rule that is there."""

from __future__ import annotations

import json
import os
import zlib
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from guard.core.errors import GuardError, describe
from guard.core.policy import Policy
from guard.core.rules import complete
from guard.host import files
from guard.learn.bench import Bench, show
from guard.learn.draft import draft, name_of
from guard.learn.lesson import Lesson
from guard.learn.rulebook import Rulebook
from guard.notes import writing
from guard.notes.vault import Vault
from guard.policy.loading import load_policy
from guard.session import ladder
from guard.state.store import StateError

if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.host.context import Context

# Ids differ by layer, since a rule whose id is taken would put its whole file out of force.
_PREFIXES = {"user": "learned.", "project": "project."}
_NOTES_FOLDER = "lessons"
_LOCK_SECONDS = 60


@dataclass
class Proposal:
    rule: Json
    file: str
    status: Literal["new", "replaces", "known"]
    warnings: list[str] = field(default_factory=list)

    def outcome(self, context: Context) -> str:
        rule, file = self.rule, context.abbreviate(self.file)
        if self.status == "known":
            return f"{rule['id']} is already in {file}. Nothing has changed."
        note = f", with the note {rule['notes'][0]}" if rule["notes"] else ""
        return f"{'Saved' if self.status == 'new' else 'Replaced'} {rule['id']} in {file}{note}."


class Teacher:
    def __init__(
        self, context: Context, policy: Policy, *, project: bool = False, replace: bool = False
    ) -> None:
        self.context = context
        self.bench = Bench(policy)
        self._policy = policy
        self._layer = "project" if project else "user"
        self._replace = replace
        self._vault = Vault.of(context, policy)
        try:
            self._retired = {s.rule for s in ladder.levels(context, policy) if s.level == "retired"}
        except StateError as error:
            raise GuardError(
                f"{error}. It says which rules are retired, so nothing was learned. If it is"
                " damaged, `guard escalate` rebuilds it from the log."
            ) from None
        if project and policy.project == context.home:
            raise GuardError("this is your home folder, not a project. Leave out --project.")

    def propose(self, lesson: Lesson, action: str = "warn") -> Proposal:
        """What `save` would do. Nothing is written."""
        rule = draft(lesson, self.bench) | {"action": action, "ladder": True}
        return self._place(
            rule, lesson.id, Rulebook(self.context, self._policy.project, self._layer)
        )

    def save(self, proposal: Proposal, lesson: Lesson) -> Proposal:
        """The proposal as it turned out: another process may have learned the same meanwhile."""
        with files.Lock(os.path.join(self.context.state_dir, "learn.lock"), _LOCK_SECONDS):
            book = Rulebook(self.context, self._policy.project, self._layer)
            proposal = self._place(proposal.rule, lesson.id, book)
            if proposal.status == "known":
                return proposal
            rule = proposal.rule
            book.with_rule(rule)  # fails now, if it will, before there is a note
            # The note comes first, so that no rule ever points to one that is missing.
            self._write_note(proposal)
            book.write(book.with_rule(rule))
            self._record(proposal)
        in_force = load_policy(self.context, self._policy.project).rule(rule["id"])
        if not in_force or in_force["action"] == "off":
            proposal.warnings.append(
                "The rule is not in force: a setting turns it or its file off."
            )
        return proposal

    def _place(self, rule: Json, name: str, book: Rulebook) -> Proposal:
        """Give the rule its id and its note, unless it is known already."""
        for problem in self._policy.problems:
            if problem.startswith(f"{self.context.abbreviate(book.path)}:"):
                raise GuardError(f"{problem} Nothing can be learned until that is fixed.")
        prefix, saved = _PREFIXES[self._layer], {entry["id"]: entry for entry in book.rules()}
        wanted = prefix + (name.removeprefix(prefix) or name_of(rule))
        same = next((old for old in saved.values() if _subject(old) == _subject(rule)), None)
        same = saved.get(wanted, same) if name else same
        if not same and self._is_taken(wanted, saved):
            if name:
                raise GuardError(f"another file has the rule `{wanted}`. Choose another id.")
            wanted += f"-{zlib.crc32(_subject(rule).encode()) & 0xFFFF:04x}"
        rule = rule | {"id": same["id"] if same else wanted}
        if not self._replace:
            self._respect_retirements(rule)
            if same:
                return self._known(rule, same, book)
        proposal = Proposal(rule, book.path, "replaces" if same else "new")
        try:
            rule["notes"] = [self._vault.name(self._note_path(rule))]
        except GuardError as error:
            rule["notes"] = []
            proposal.warnings.append(f"The rule has no note: {error}.")
        return proposal

    def _is_taken(self, identifier: str, saved: Json) -> bool:
        return identifier in saved or self._policy.rule(identifier) is not None

    def _known(self, rule: Json, same: Json, book: Rulebook) -> Proposal:
        again = "To change it, the user can add --replace."
        if _subject(same) != _subject(rule):
            raise GuardError(f"`{same['id']}` is already a different rule. {again}")
        narrower = self.bench.first_match(same, rule["not_match"])
        wider = not all(self.bench.matched(same, example) for example in rule["match"])
        amounts = [(entry.get("limit"), _since(entry)) for entry in (rule, same)]
        stricter = rule["action"] not in ("warn", same["action"])
        if narrower or wider or stricter or amounts[0] != amounts[1]:
            raise GuardError(f"`{same['id']}` is already learned, on other terms. {again}")
        kept = [f"Its message is kept. {again}"] * (same["message"] != rule["message"])
        return Proposal(same, book.path, "known", kept)

    def _respect_retirements(self, rule: Json) -> None:
        """Neither a narrower nor a wider wording brings back what the person has ended."""
        ended = [rule["id"]] * ladder.is_retired(
            self.context, self._policy, complete(rule | {"layer": self._layer})
        )
        for other in self._policy.rules():
            is_off = other["action"] == "off" and other["id"].startswith(tuple(_PREFIXES.values()))
            if (is_off or other["id"] in self._retired) and self._overlap(rule, dict(other)):
                ended.append(other["id"])
        if ended:
            raise GuardError(
                f"the user has retired `{ended[0]}`, which covers this. Only they can bring it"
                " back, with --replace."
            )

    def _overlap(self, rule: Json, other: Json) -> bool:
        if _kind(rule) != _kind(other):
            return False
        return _subject(rule) == _subject(other) or any(
            self.bench.first_match(one, another["match"])
            for one, another in ((rule, other), (other, rule))
        )

    def _note_path(self, rule: Json) -> str:
        title = rule["id"].removeprefix(_PREFIXES[self._layer])
        in_project = self._layer == "project"
        return writing.path_for(self._vault, title, project=in_project, folder=_NOTES_FOLDER)

    def _write_note(self, proposal: Proposal) -> None:
        rule = proposal.rule
        if not rule["notes"]:
            return
        title = rule["id"].removeprefix(_PREFIXES[self._layer])
        text = "## Revised\n\n" * (proposal.status == "replaces") + _lesson_text(rule)
        in_project = self._layer == "project"
        try:
            writing.add_note(self._vault, title, text, project=in_project, folder=_NOTES_FOLDER)
        except (GuardError, OSError) as error:
            rule["notes"] = []
            proposal.warnings.append(f"The rule has no note: {describe(error).rstrip('.')}.")

    def _record(self, proposal: Proposal) -> None:
        rule = complete(proposal.rule | {"layer": self._layer})
        try:
            ladder.control(
                self.context, self._policy, rule, "learn" if proposal.status == "new" else "replace"
            )
        except (GuardError, OSError) as error:
            proposal.warnings.append(f"The rule is saved, but {describe(error).rstrip('.')}.")


def _kind(rule: Json) -> list[object]:
    return [(rule.get("requires") or {}).get("when"), bool(rule.get("limit"))]


def _subject(rule: Json) -> str:
    """Two rules with the same subject are one lesson."""
    return json.dumps([rule["when"], *_kind(rule)], sort_keys=True)


def _since(rule: Json) -> object:
    return (rule.get("requires") or {}).get("since")


def _lesson_text(rule: Json) -> str:
    shown = ", ".join(map(show, rule["match"][:3]))
    lines = [rule["message"], ""]
    if required := rule.get("requires"):
        spans = {"edit": "since the last edit", "turn": "in that turn", "session": "earlier"}
        step = show(required["match"][0])
        lines.append(f"- {step} must have passed {spans[required['since']]}, before {shown}.")
    if limit := rule.get("limit"):
        lines.append(f"- At most {limit['count']} per {limit['per']}: {shown}")
    if shown and not required and not limit:
        lines.append(f"- Wrong: {shown}")
    lines += [f"- Fine: {show(example)}" for example in rule["not_match"]]
    return "\n".join([*lines, f"- Rule: `{rule['id']}`"])
