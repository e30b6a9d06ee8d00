"""Reads the plain forms of instruction. A clause counts only if every word of it is understood."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING

from guard.core.errors import GuardError
from guard.learn import forms, spans
from guard.learn.draft import path_patterns, sample_path
from guard.learn.forms import fully
from guard.learn.markdown import SPAN, Statement
from guard.learn.words import words

if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.core.policy import Policy


class Reader:
    def __init__(self, statement: Statement, policy: Policy) -> None:
        self._policy = policy
        self._spans: list[str] = []
        self._context = [_prose(line).rstrip(": ") for line in statement.context]
        self._lead = self._context[-1] if self._context else ""
        text = re.sub(forms.LABEL, "", _prose(SPAN.sub(self._stash, statement.text)), flags=re.I)
        self._text = _with_lead(text, self._lead)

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
        found = []
        for clause, lessons in read.items():
            for fields, action in lessons:
                self._spare(fields, self._named(" ".join(rest), forms.CODE), clause)
                self._check_scope(fields, rest)
                found.append((fields | {"message": self._restored(self._text)}, action))
        return found

    def _spare(self, fields: Json, others: list[str], clause: str) -> None:
        """What the rest of the line names is likely to be the right way, or an exception."""
        if "edit" in fields and not re.match(forms.GENERATED, self._text, re.I):
            paths = (name for name in others if spans.is_path(name, said_so=False))
            fields["not_match"] = [{"edit": sample_path(path)} for path in paths]
        if "command" in fields and "allow" in fields:
            fields["not_match"] = commands = self._commands(others)
            fields["allow"] += [c for c in commands if spans.adds_flags(c, fields["command"])]
            if "directly" in clause.lower() and not fields["allow"] + commands:
                raise GuardError('it says "directly", and does not name the right way.')

    def _check_scope(self, fields: Json, rest: list[str]) -> None:
        """What was not understood must not be a condition or an exception."""
        clauses = [text for text in rest if _is_condition(text, self._text)]
        narrow = [forms.NARROW_HEADING] if fields.keys() & {"command", "content"} else []
        narrow += [forms.NARROW_OCCASION] * ("requires" in fields)
        headings = [
            text
            for text in self._context
            if not ("requires" in fields and fully(forms.BEFORE, text))
            and re.search("|".join([f"^{forms.CONDITION}", *narrow]), text, re.I)
        ]
        if conditions := [*map(self._restored, clauses), *headings]:
            raise GuardError(f'it may hold only under "{conditions[0]}".')
        if any(re.search(forms.EXCEPTION, clause, re.I) for clause in rest):
            raise GuardError("it has an exception that guard cannot read.")
        is_total_ban = "command" in fields and fields.get("allow") == []
        if is_total_ban and any(map(self._is_manner, rest)):
            raise GuardError("it may be about how the command is run, and not whether.")

    def _is_manner(self, clause: str) -> bool:
        """As in "always add `-d`", or "run a single file"."""
        has_flag = any(name.startswith("-") for name in self._named(clause, forms.CODE))
        return has_flag or bool(re.search(forms.MANNER, clause, re.I))

    def _read(self, clause: str) -> list[tuple[Json, str]]:
        plain = re.sub(forms.ASKING, "", clause, flags=re.I)
        plain = re.sub(forms.ASK_BEFORE, "never", plain, flags=re.I)
        plain = re.sub(forms.ONLY_WHEN_ASKED, r"never \1", plain, flags=re.I)
        for form in (self._ban, self._protection, self._order, self._deed):
            if lessons := form(plain):
                return [(fields, "warn" if plain == clause else "ask") for fields in lessons]
        return []

    def _commands(self, names: list[str]) -> list[str]:
        return [spans.as_command(name) for name in names if spans.is_command(name, self._policy)]

    def _is_tool(self, name: str) -> bool:
        return spans.is_command(name, self._policy, is_run=False)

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
            elif name in words()["homonyms"] and not (is_run or any(map(self._is_tool, instead))):
                return []
            elif not is_written and spans.is_command(name, self._policy, is_run=is_run):
                allow = self._commands(instead)
                lessons.append({"command": spans.as_command(name), "exact": True, "allow": allow})
            elif verb == "prefer":  # a preference in source leaves room for the other way
                return []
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
        patterns = [spans.as_path_pattern(path, self._policy.project) for path in paths]
        verbs = re.sub(r"(?i)read-only|off.limits", "edit", match["verbs"])
        return _about_paths(verbs, patterns)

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
        branch = rf"(?:main|master|develop|trunk|{forms.CODE})"
        branches = rf"{branch}(?:(?:/|, |,? or ){branch})*"
        for form, template in words()["deeds"].items():
            deed = form.replace("BRANCHES", branches)
            if match := fully(f"{forms.NEVER} {deed}{forms.HERE}", clause):
                names = self._named(match.groupdict().get("branches", ""), branch) or [""]
                if all(re.fullmatch(r"[\w./-]*", name) for name in names):
                    return [json.loads(json.dumps(template).replace("{branch}", n)) for n in names]
        return []


def _with_lead(text: str, lead: str) -> str:
    """An item that only names something, as a sentence with the heading or label before it."""
    label, colon, rest = text.partition(": ")
    if colon and fully(forms.FORBIDDING, label):
        lead, text = label, rest
    if fully(forms.ASK_FIRST, lead):
        return re.sub(r"(?i)^running (?=`)", "Ask before you run ", text)
    plain_lead = re.sub(forms.ASKING, "", lead, flags=re.I)
    forbidding = fully(forms.FORBIDDING, plain_lead)
    if not forbidding or not text.startswith("`"):
        return text
    verb = forbidding["verb"] or ("run" if forbidding["commands"] else "use")
    return f"{'Never' if plain_lead == lead else 'Ask before you'} {verb.lower()} {text}"


def _is_condition(clause: str, line: str) -> bool:
    """A label, as in `Frontend: ...`, is one too."""
    if re.match(forms.CONDITION, clause, re.I):
        return not re.match(forms.ON_FAILURE, clause, re.I)
    is_label = line.startswith(f"{clause}:") and "`" not in clause
    return is_label and not re.match(f"{forms.NEVER}|no |use ", clause, re.I)


def _prose(text: str) -> str:
    """Without emphasis, links, and the signs that people put before a warning."""
    text = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", text.replace("\u2019", "'"))
    text = re.sub(r"\*+|(?<!\w)_+|_+(?!\w)", "", text)
    return " ".join(re.sub(r"^[^\w`|~]+", "", text).split())


def _about_paths(verbs: str, paths: list[str]) -> list[Json]:
    kinds = {"read": forms.READING, "edit": forms.EDITING, "delete": forms.DELETING}
    fields = {kind: paths for kind, form in kinds.items() if re.search(form, verbs, re.I)}
    lessons: list[Json] = [fields | {"exact": True}] if fields else []
    if re.search(forms.STAGING, verbs, re.I):
        file = sample_path(paths[0])
        example = {"run": f"git add -f {file}", "files": {file: ""}}
        when = {"effect": "git.stage", "contains": path_patterns(paths)}
        lessons.append({"when": when, "match": [example]})
    return lessons
