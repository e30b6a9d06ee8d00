"""Reads the plain forms of instruction. A clause counts only if every word of it is understood."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING

from guard.errors import GuardError
from guard.learn import forms, spans
from guard.learn.draft import path_patterns, sample_path
from guard.learn.forms import fully
from guard.learn.markdown import SPAN, Statement
from guard.learn.words import words

if TYPE_CHECKING:
    from guard.model import Json
    from guard.policy.compiled import Policy


class Reader:
    def __init__(self, statement: Statement, policy: Policy) -> None:
        self._policy = policy
        self._spans: list[str] = []
        self._context = [_prose(line).rstrip(": ") for line in statement.context]
        text = re.sub(forms.LABEL, "", _prose(SPAN.sub(self._stash, statement.text)), flags=re.I)
        self._lead = self._context[-1] if self._context else ""
        if text.startswith("`") and (lead := fully(forms.FORBIDDING, self._lead)):
            verb = lead["verb"] or ("run" if lead["commands"] else "use")
            text = f"Never {verb.lower()} {text}"
        self._text = text

    def _stash(self, match: re.Match[str]) -> str:
        self._spans.append(match[2].strip())
        return f"`{len(self._spans) - 1}`"

    def _named(self, text: str, pattern: str = forms.THING) -> list[str]:
        found = re.findall(pattern, text, re.I)
        return [self._spans[int(name[1:-1])] if name[0] == "`" else name.lower() for name in found]

    def _restored(self, text: str) -> str:
        return re.sub(forms.CODE, lambda code: f"`{self._spans[int(code[0][1:-1])]}`", text)

    def lessons(self) -> list[tuple[Json, str]]:
        """The fields of each lesson, and its action. Raises `GuardError` if the line is unsafe."""
        text = re.sub(forms.ASIDE, r", \1 ", self._text, flags=re.I)
        text = re.sub(forms.LEADING_BEFORE, r"\1", text, flags=re.I)
        clauses = [c.strip(" ,") for c in re.split(forms.BREAK, text, flags=re.I) if c.strip(" ,")]
        read = {clause: self._read(clause) for clause in clauses}
        rest = [clause for clause, lessons in read.items() if not lessons]
        offers = " ".join(clause for clause in rest if re.match(forms.OFFER, clause, re.I))
        offered = self._commands(self._named(offers))
        found = []
        for clause, lessons in read.items():
            for fields, action in lessons:
                self._check_scope(rest, is_order="requires" in fields)
                if "command" in fields and "allow" in fields:
                    fields["allow"] += offered
                    if "directly" in clause.lower() and not fields["allow"]:
                        raise GuardError('it says "directly", and does not name the right way.')
                found.append((fields | {"message": self._restored(self._text)}, action))
        return found

    def _check_scope(self, rest: list[str], *, is_order: bool) -> None:
        """What was not understood must not be a condition or an exception."""
        conditions = [
            text for text in self._context + rest if re.match(forms.CONDITION, text, re.I)
        ]
        if is_order:
            conditions = [text for text in conditions if not re.match("(?i)before|if", text)]
        labels = [text for text in rest if self._text.startswith(f"{text}:") and "`" not in text]
        conditions += [t for t in labels if not re.match(f"{forms.NEVER}|no |use ", t, re.I)]
        if conditions:
            shown = (
                conditions[0] if conditions[0] in self._context else self._restored(conditions[0])
            )
            raise GuardError(f'it may hold only under "{shown}".')
        if any(re.search(forms.EXCEPTION, clause, re.I) for clause in rest):
            raise GuardError("it has an exception that guard cannot read.")

    def _read(self, clause: str) -> list[tuple[Json, str]]:
        plain = re.sub(forms.ASKING, "", clause, flags=re.I)
        plain = re.sub(forms.ASK_BEFORE, "never", plain, flags=re.I)
        for form in (self._ban, self._protection, self._order, self._deed):
            if lessons := form(plain):
                return [(fields, "warn" if plain == clause else "ask") for fields in lessons]
        return []

    def _commands(self, names: list[str]) -> list[str]:
        return [spans.as_command(name) for name in names if spans.is_command(name, self._policy)]

    def _ban(self, clause: str) -> list[Json]:
        match = fully(forms.BANS + forms.CHOICES, clause)
        if not match:
            return []
        verb, instead = (
            (match["verb"] or "").lower(),
            self._named(match.groupdict().get("good", "")),
        )
        is_run, is_written = verb.startswith(("run", "exec")), verb in ("add", "leave", "pass")
        lessons: list[Json] = []
        for name in self._named(match["bad"]):
            if spans.is_distinctive_flag(name):
                lessons.append({"command": name})
            elif not is_written and spans.is_command(name, self._policy, is_run=is_run):
                allow = self._commands(instead)
                lessons.append({"command": spans.as_command(name), "exact": True, "allow": allow})
            elif spans.is_source(name) and not any(name.rstrip("()") in good for good in instead):
                lessons.append(
                    {"content": spans.as_regex(name), "match": [name], "allow": ["*.md"]}
                )
            else:
                return []
        return lessons

    def _protection(self, clause: str) -> list[Json]:
        generated = re.match(forms.GENERATED, self._text, re.I)
        if generated and fully(forms.EDIT_IT, clause):
            clause = f"never edit {generated[0]}"
        match = fully(forms.PROTECTIONS, clause)
        if not match:
            return []
        paths = self._named(match["places"], forms.CODE)
        said_so = re.search(r"(?i)\b(?:director|folder|dir\b|under|inside|files)", match["places"])
        if not all(spans.is_path(path, said_so=bool(said_so)) for path in paths):
            return []
        return _about_paths(match["verbs"], [re.sub(r"/\*\*(?:/\*)?$", "/", p) for p in paths])

    def _order(self, clause: str) -> list[Json]:
        match = fully(forms.ORDERS, clause)
        if not match and "`" not in self._lead and fully(forms.BEFORE, self._lead):
            match = fully(forms.ORDERS, f"{clause} {self._lead}")
        if not match or re.search(r"(?i) or |/", match["steps"]):
            return []
        named = [step.strip() for name in self._named(match["steps"]) for step in name.split("&&")]
        steps = self._commands(named)
        targets = [self._occasion(part) for part in re.split(" or | and ", match["occasion"])]
        if not all(targets) or len(steps) < len(named):
            return []
        return [{"command": target, "requires": step} for target in targets for step in steps]

    def _occasion(self, text: str) -> str:
        if match := fully(rf"(?:(?:you )?run(?:ning)? |every |each |any )?({forms.CODE})", text):
            return "".join(self._commands(self._named(match[1])))
        text = re.sub(r"(?i) (?:your |any )?(?:changes|code|work|anything)$", "", text)
        return next((c for form, c in words()["occasions"].items() if fully(form, text)), "")

    def _deed(self, clause: str) -> list[Json]:
        branches = f"main|master|develop|trunk|{forms.CODE}"
        for form, template in words()["deeds"].items():
            if match := fully(
                f"{forms.NEVER} {form.replace('BRANCH', branches)}{forms.HERE}", clause
            ):
                branch = self._restored(match.groupdict().get("branch", "")).strip("`")
                if re.fullmatch(r"[\w./-]*", branch):
                    return [json.loads(json.dumps(template).replace("{branch}", branch))]
        return []


def _prose(text: str) -> str:
    """Without emphasis, links, and the signs that people put before a warning."""
    text = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", text.replace("\u2019", "'"))
    text = re.sub(r"\*+|(?<!\w)_+|_+(?!\w)", "", text)
    return " ".join(re.sub(r"^[^\w`|~]+", "", text).split())


def _about_paths(verbs: str, paths: list[str]) -> list[Json]:
    kinds = {"read": forms.READING, "edit": forms.EDITING, "delete": forms.DELETING}
    fields = {kind: paths for kind, form in kinds.items() if re.search(form, verbs, re.I)}
    lessons: list[Json] = [fields] if fields else []
    if re.search(forms.STAGING, verbs, re.I):
        file = sample_path(paths[0])
        example = {"run": f"git add -f {file}", "files": {file: ""}}
        when = {"effect": "git.stage", "contains": path_patterns(paths)}
        lessons.append({"when": when, "match": [example]})
    return lessons
