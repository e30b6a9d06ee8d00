"""Whether a note bears on a task, as far as keywords can tell."""

from __future__ import annotations

import os
import unicodedata
from collections import Counter
from collections.abc import Collection
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, NamedTuple, cast

from guard.core.errors import GuardError
from guard.notes.index import weigh
from guard.notes.note import Note

if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.core.types import Settings, VerifierSettings
    from guard.host.context import Context
    from guard.notes.library import Hit, Library

# Search scores. benchmarks/relevance.py shows what moving them costs.
CLEAR_MATCH = 0.36
WEAK_MATCH = 0.27
SURE_MATCH = 0.45
# Beside a far better match, a note is only named, or not even that.
_CLEAR_SHARE = 0.7
_WEAK_SHARE = 0.45


class Assessment(NamedTuple):
    note: str
    verdict: str  # relevant, off-topic or unclear
    score: float
    decided_by: str
    reason: str
    terms: dict[str, float]
    better: list[Hit]


def split_matches(hits: list[Hit]) -> tuple[list[Hit], list[Hit]]:
    """The clear matches, three at most, and the weaker ones."""
    best = hits[0].score if hits else 0
    clear = [hit for hit in hits[:3] if hit.score >= max(CLEAR_MATCH, best * _CLEAR_SHARE)]
    weak = [hit for hit in hits[len(clear) :] if hit.score >= max(WEAK_MATCH, best * _WEAK_SHARE)]
    return clear, weak[:3]


def verifier_settings(context: Context, settings: Settings) -> VerifierSettings:
    """The `verifier` section, with the GUARD_VERIFY_* variables applied."""
    section: Json = dict(settings["verifier"])
    for key in section:
        variable = f"GUARD_VERIFY_{key.upper()}"
        if text := context.env.get(variable, "").strip():
            section[key] = _parse(key, text, variable)
    if section["low"] > section["high"]:
        low, high = section["low"], section["high"]
        raise GuardError(f"with GUARD_VERIFY_* applied, `low` ({low}) is above `high` ({high}).")
    return cast("VerifierSettings", section)


def _parse(key: str, text: str, variable: str) -> object:
    if key == "always_relevant":
        return [item.strip() for item in text.split(",") if item.strip()]
    if key == "mode":
        if text.lower() not in ("warn", "require", "off"):
            raise GuardError(f"{variable} is `{text}`. It should be warn, require or off.")
        return text.lower()
    try:
        if 0 <= (number := float(text)) <= 1:
            return number
    except ValueError:
        pass
    raise GuardError(f"{variable} is `{text}`. It should be a number from 0 to 1, such as 0.5.")


class Task:
    """A task, and the notes that fit it best."""

    def __init__(self, text: str, library: Library, verifier: VerifierSettings) -> None:
        self.text = text
        self._library = library
        self._verifier = verifier
        self._query = library.query(text)
        self.hits = library.search(self._query, 4, advice_only=True)

    def assess(self, note: Note, named: Collection[str] = ()) -> Assessment:
        """`named` has the paths of the notes that guard itself pointed to."""
        terms = self._query.matches(weigh(note))
        own = sum(terms.values())
        best = max([own, *(hit.score for hit in self.hits)])
        # Being the best that the vault has counts for something, but cannot make up for no match.
        score = round(min(1.0, own / best**0.5), 3) if own else 0.0
        better = [hit for hit in split_matches(self.hits)[0] if hit.score > own + 1e-6]
        if note.path in named:
            verdict, by, reason = "relevant", "guard", "guard named this note for the task"
        elif any(_names(pattern, note) for pattern in self._verifier["always_relevant"]):
            verdict, by, reason = "relevant", "always-relevant", "it is listed as always relevant"
        elif note.is_index:
            verdict, by, reason = "unclear", "keywords", "an index or a worklog proves nothing"
        else:
            by, (verdict, reason) = "keywords", self._by_keywords(note, score, best)
        return Assessment(note.name, verdict, score, by, reason, terms, better)

    def _by_keywords(self, note: Note, score: float, best: float) -> tuple[str, str]:
        low, high = self._verifier["low"], self._verifier["high"]
        if score >= high:
            return "relevant", f"the score is at least {high}"
        if score > low:
            return "unclear", f"the score is between {low} and {high}"
        # Sharing no words is weak evidence: the right note for a paraphrase shares none either.
        if best < SURE_MATCH or not self.hits:
            return "unclear", "it shares few words with the task, but no other note fits well"
        if _script(note.body) != _script(self.text):
            return "unclear", "it shares few words with the task, but is in another script"
        match = self._library.read(self.hits[0].path)
        if note.links_to(match) or match.links_to(note):
            return "unclear", "it shares few words with the task, but is linked to the best match"
        return "off-topic", f"the score is at most {low}, and another note fits well"


def _names(pattern: str, note: Note) -> bool:
    pattern = pattern.casefold().rstrip("/")
    names = (note.name, os.path.basename(note.name), os.path.splitext(note.name)[0])
    return any(
        fnmatchcase(name.casefold(), wanted)
        for name in (*names, note.stem, note.title)
        for wanted in (pattern, f"{pattern}/*")
    )


def _script(text: str) -> str:
    """Latin words turn up in every language, so a fair share of another script decides."""
    letters = [character for character in text[:2000] if character.isalpha()]
    scripts = Counter(unicodedata.name(letter, "?").split()[0] for letter in letters)
    del scripts["LATIN"]
    return scripts.most_common(1)[0][0] if scripts.total() > len(letters) / 5 else "LATIN"
