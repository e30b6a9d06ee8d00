"""What one statement asks for: lessons, advice, something not understood, or nothing at all."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from guard.learn.reading import bans, duties, lexicon, polarity
from guard.learn.reading.lexicon import conventions, kind, unknown
from guard.learn.reading.markdown import Statement, plain
from guard.learn.reading.things import MARK, Things

if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.core.policy import Policy

_LONGEST = 1000
_SIGNS = r"^[^\w§\u274c\U0001f6ab\u26d4]+"
_CHECKABLE = re.compile(r"§|\d|\b(?:commit|push|branch|pr|pull request|run)s?\b")


@dataclass
class Reading:
    lessons: list[Json] = field(default_factory=list)
    is_directive: bool = False
    is_concrete: bool = False  # it names something that a rule might check
    doubt: str = ""  # why what it names gives no lesson


def read(statement: Statement, policy: Policy) -> Reading:
    return _Reader(statement, policy).read()


class _Reader:
    def __init__(self, statement: Statement, policy: Policy) -> None:
        self._statement = statement
        self._things = Things(policy)
        self._written = f"`{statement.text}`" if statement.is_code else plain(statement.text)
        self._context = [self._mark(each) for each in statement.context]
        self._text = self._mark(self._written)
        self._is_listed = statement.is_item or statement.is_code
        self._lead = ""  # the line above, as written, if the statement needs it to make sense
        self._hedge = ""
        self._latest_due: Json | None = None  # that of an earlier sentence

    def _mark(self, text: str) -> str:
        return re.sub(_SIGNS, "", self._things.mark(text[:_LONGEST]))

    def read(self) -> Reading:
        self._text = self._under_ban() + self._text
        lessons = self._lessons() if len(self._written) <= _LONGEST else []
        reading = Reading([], bool(lessons) or self._is_directive())
        reading.is_concrete = bool(_CHECKABLE.search(self._text)) or not self._is_english()
        reading.doubt = self._doubt(lessons) if lessons else self._hedge
        message = f"{self._lead.rstrip(':.')}: {self._written}" if self._lead else self._written
        message = re.sub(r"^[^\w`.\u274c]+", "", message).removesuffix(":")
        for lesson in () if reading.doubt else lessons:
            if (fields := lesson | {"message": message}) not in reading.lessons:
                reading.lessons.append(fields)
        return reading

    def _under_ban(self) -> str:
        """The cue that an item takes from a line or heading above it, such as "Never run"."""
        own_verb = lexicon.verbs().match(self._text)
        has_own_cue = kind("bans", "favours").match(self._text) and not own_verb
        if has_own_cue or not self._is_listed or self._text.startswith("do:"):
            return ""
        for marked, written in self._above():
            if cue := polarity.handed_down(marked, has_verb=bool(own_verb)):
                self._lead = plain(written)
                return cue
            if not marked.endswith(":") or kind("favours", "bans").search(marked):
                break
        return ""

    def _above(self) -> list[tuple[str, str]]:
        """The lines that lead to it and then its own heading, marked and as written."""
        context = list(zip(self._context, self._statement.context, strict=True))
        return context[-len(self._statement.leads) - 1 :][::-1]

    def _lessons(self) -> list[Json]:
        things, instead = self._things, polarity.favoured(self._text)
        reader = polarity.Polarity(things, self._subject())
        sentences = polarity.sentences(self._text)
        banned = [
            [
                lesson | ({"asking": True} if ban.asks else {})
                for ban in reader.bans(sentence)
                if self._has_context(ban.thing.topic)
                for lesson in bans.lessons(ban, things, instead)
            ]
            for sentence in sentences
        ]
        lessons: list[Json] = []
        for sentence, found in zip(sentences, banned, strict=True):
            if not kind("asks_first").search(sentence):
                found.extend(self._duties(sentence, has_ban=bool(lessons) or any(banned)))
            if found and (hedge := kind("hedges").search(self._spelled(sentence))):
                self._hedge = f'"{hedge[0]}" leaves room that a rule would not.'
            else:
                lessons += found
        return lessons

    def _subject(self) -> str:
        """The things that the statement opens with, which a later "it" may stand for."""
        named = re.search(r"§\d+(?:(?:,? and |, ?)§\d+)*", self._text)
        before = self._text[: named.start()] if named else ""
        return (
            named[0]
            if named and not (kind("favours").search(before) or unknown(before)[2:])
            else ""
        )

    def _spelled(self, text: str) -> str:
        text = kind("asking").sub("", self._things.spelled(text))
        return re.sub(r"bare `?except|\b(?:no|without) exceptions?", "", text)

    def _has_context(self, topic: str) -> bool:
        entry = conventions()["topics"].get(topic, {})
        around = " ".join([*self._statement.context, self._written]).lower()
        is_elsewhere = re.search(entry.get("not_context", "$^"), around)
        return bool(re.search(entry.get("context", ""), around)) and not is_elsewhere

    def _duties(self, sentence: str, *, has_ban: bool) -> Iterator[Json]:
        things, wanted = self._things, polarity.favoured(sentence)
        context = things.spelled(" ".join(self._context[1:] or self._context))
        yield from duties.size(things.spelled(sentence), context)
        yield from duties.branch_names(wanted, things)
        due = self._due(wanted)
        if due is None and re.match(r"(?:use|run) §", wanted):
            due = self._latest_due
        self._latest_due = due or self._latest_due
        if due:
            yield from (due | {"requires": step} for step in duties.steps(wanted, things))
            yield from duties.companions(wanted, due, things)
        if kind("conditions").match(sentence) and unknown(sentence.partition(",")[0]):
            return
        yield from duties.manner(wanted, things)
        if not has_ban:
            yield from duties.choice(wanted, things)
        for thing in things.within(wanted):
            is_soft = re.search(r"\b(?:prefer|or|over)\b", wanted) and "commit" not in thing.topic
            if thing.topic and self._has_context(thing.topic) and not is_soft:
                is_title = duties.is_about_titles(things.spelled(sentence), context)
                yield from bans.of_topic(thing, "demands of titles" if is_title else "demands")

    def _due(self, sentence: str) -> Json | None:
        """A list item with no time of its own has that of the line or heading above it."""
        due = duties.occasion(sentence, self._things)
        is_general = due is None or (
            due.get("finish") and not re.search(r"before|after|when|if", sentence)
        )
        is_first = self._text.startswith(sentence[:8])
        if not (is_general and self._is_listed and is_first):
            return due
        for marked, written in self._above():
            for each in polarity.sentences(polarity.favoured(marked)):
                if (above := duties.occasion(each, self._things)) is not None:
                    self._lead = plain(written) if above else ""
                    return {} if kind("hedges").search(marked) else above
        is_among_rules = any(kind("rule_headings").search(marked) for marked, _ in self._above())
        return due or (duties.plain_check(sentence, self._things) if is_among_rules else None)

    def _doubt(self, lessons: list[Json]) -> str:
        text = self._spelled(self._text)
        if exception := kind("exceptions").search(text):
            return f'"{exception[0]}" makes an exception that a rule would not know.'
        bans_command = any("command" in each and "requires" not in each for each in lessons)
        if bans_command and (manner := kind("manners").search(text)):
            return f'it is about how a command is run ("{manner[0]}").'
        for marked, written in zip(self._context, self._statement.context, strict=True):
            is_title = written in self._statement.headings[:1] and self._statement.headings[1:]
            opens = re.match(r"(?:if|when|while|during|for|on|in)\b", marked) and not self._lead
            is_specific = len(unknown(marked, "work", "changing")) > 2
            is_condition = opens and is_specific and not kind("any_work").search(marked)
            if not is_title and (kind("narrow_headings").search(marked) or is_condition):
                return f'it may hold only under "{plain(written).rstrip(":")}".'
        return ""

    def _is_english(self) -> bool:
        letters = re.findall(r"[^\W\d]", self._text)
        return sum(letter.isascii() for letter in letters) >= 0.9 * len(letters)

    def _is_directive(self) -> bool:
        """In doubt it is one, so that no instruction goes unlisted."""
        text = self._things.spelled(self._text)
        if self._statement.is_code:
            return bool(self._lead) or any(map(kind("imperatives").match, self._context[-1:]))
        if text.endswith(":") and not (MARK.search(text) or ". " in text):
            return False
        if kind("bans", "obliging").search(text) or not self._is_english():
            return True
        # "Run the tests: `make test`" and "`src/` - the source" only say what is where.
        is_reference = self._things.commands(text, is_run=True) or self._things.paths(text)
        if is_reference and re.fullmatch(
            r"[^§]{0,40}(?::| -) §\d+\W*(?:\(.*\))?|§\d+(?:(?::| -| \u2014) .*)?", text
        ):
            return bool(self._lead)
        clauses = re.split(r"[.:;,] | - ", text)
        return self._statement.is_item or any(kind("imperatives").match(c) for c in clauses)
