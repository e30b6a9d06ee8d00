"""Scoring passages against a prompt: BM25, with each word also finding the words that are near it.

A score is divided by the length of the query's own vector, so one threshold serves prompts of any
length in a vault of any size. Words that no note has lower every score.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile, zip_longest
from string import ascii_lowercase
from typing import NamedTuple

from guard.notes.index import Index
from guard.notes.terms import content_words, is_common, stem, synonyms
from guard.notes.weights import FULL_WEIGHT

# What a near word is worth, beside the word itself.
_MISTYPED = 0.7
_SYNONYM = 0.7
_SAME_START = 0.75
_PART = 0.6
_COMMON = 0.5

_SHARED_START = 4
# These bound the time that a pasted log can take.
_MAX_WORDS = 120
_MAX_CORRECTED = 12
_MAX_POSTINGS = 150_000


class Word(NamedTuple):
    text: str
    importance: float
    finds: dict[str, float]  # each term that it finds, and what a full match of that term is worth


class Query:
    def __init__(self, text: str, indexes: Sequence[Index]) -> None:
        self._indexes = indexes
        self.passages = max(2, sum(index.passage_count() for index in indexes))
        self._frequency: Counter[str] = Counter()
        said = content_words(text)
        near = self._near_terms(said)
        self.count(term for terms in near.values() for term in terms)
        self.words = self._affordable([self._word(word, terms) for word, terms in near.items()])
        # The 1 keeps a prompt of one ordinary word from being a perfect match.
        self._scale = FULL_WEIGHT * math.hypot(1, *(word.importance for word in self.words))
        self._asked = {stem(word.text): word.importance for word in self.words}
        self._phrases = {
            f" {one} {two} ": min(self._asked[one], self._asked[two]) * FULL_WEIGHT / self._scale
            for one, two in pairwise(map(stem, said))
            if one in self._asked and two in self._asked
        }

    def count(self, terms: Iterable[str]) -> None:
        """Look up how common these terms are, all at once."""
        wanted = set(terms) - self._frequency.keys()
        for index in self._indexes:
            self._frequency.update(dict(index.frequencies(wanted)))

    def _near_terms(self, words: list[str]) -> dict[str, dict[str, float]]:
        distinct = list({stem(word): word for word in words}.values())
        if len(distinct) > _MAX_WORDS:  # the request is at one end or the other
            distinct = distinct[: _MAX_WORDS // 2] + distinct[-_MAX_WORDS // 2 :]
        self.count(map(stem, distinct))
        unknown = [
            word
            for word in distinct
            if word.isalpha() and stem(word) not in self._frequency and not _is_listed(stem(word))
        ][:_MAX_CORRECTED]
        following = dict(zip_longest(words, words[1:], fillvalue=""))
        near = {}
        for word in distinct:
            term = stem(word)
            found = self._same_start(term) | dict.fromkeys(synonyms().get(term, ()), _SYNONYM)
            if word in unknown:
                found |= dict.fromkeys(self._parts(word), _PART)
                found |= dict.fromkeys(map(stem, _misspellings(word)), _MISTYPED)
            near[word] = found | {stem(word + following[word]): 1.0, term: 1.0}
        return near

    def _same_start(self, term: str) -> dict[str, float]:
        """`deploy` finds `deployment`, and a Russian or Spanish word finds its other forms."""
        found = {}
        if len(term) >= _SHARED_START and term.isalpha():
            for index in self._indexes:
                for other in index.terms_starting(term[:_SHARED_START]):
                    shared = sum(takewhile(bool, map(str.__eq__, term, other)))
                    if shared > _SHARED_START or shared == min(len(term), len(other)):
                        found[other] = _SAME_START * 2 * shared / (len(term) + len(other))
        return found

    def _parts(self, word: str) -> list[str]:
        """`sourcemaps` finds `source` and `map`."""
        splits = [(stem(word[:cut]), stem(word[cut:])) for cut in range(3, len(word) - 2)]
        self.count(part for split in splits for part in split)
        return [part for split in splits if all(map(self._frequency.get, split)) for part in split]

    def _importance(self, term: str) -> float:
        """Inverse document frequency, scaled so that a term of one passage, or of none, has 1."""

        def inverse(frequency: int) -> float:
            return math.log((self.passages + 1) / (min(frequency, self.passages) + 0.5))

        rarity = inverse(self._frequency[term] or 1) / inverse(1)
        return rarity * (_COMMON if is_common(term) else 1)

    def _word(self, word: str, near: dict[str, float]) -> Word:
        importance = self._importance(stem(word))
        finds = {
            term: worth * min(importance, self._importance(term))
            for term, worth in near.items()
            if term in self._frequency or term == stem(word)
        }
        return Word(word, importance, finds)

    def _affordable(self, words: list[Word]) -> list[Word]:
        """Drops the matches that tell least for their cost, if there are too many to add up."""
        cost = 0
        matches = [(word, term) for word in words for term in word.finds if self._frequency[term]]
        matches.sort(key=lambda match: self._frequency[match[1]] / match[0].finds[match[1]])
        for word, term in matches:
            cost += self._frequency[term]
            if cost > _MAX_POSTINGS:
                del word.finds[term]
        return words

    def scores(self, index: Index) -> tuple[dict[int, float], dict[int, float]]:
        """The score of each passage that matches at all, and the most that one word adds to it."""
        postings = index.postings({term for word in self.words for term in word.finds})
        totals: dict[int, float] = {}
        strongest: dict[int, float] = {}
        for word in self.words:
            best: dict[int, float] = {}
            for term in word.finds.keys() & postings.keys():
                worth = word.finds[term] / self._scale
                for number, weight in zip(*postings[term], strict=False):
                    if worth * weight > best.get(number, 0):
                        best[number] = worth * weight
            for number, value in best.items():
                if number in totals:
                    totals[number] += value
                    if value > strongest[number]:
                        strongest[number] = value
                else:
                    totals[number] = strongest[number] = value
        return totals, strongest

    def phrases(self, wording: str) -> float:
        """What the words that stand together in the prompt are worth, where they do here too."""
        return sum(worth for phrase, worth in self._phrases.items() if phrase in wording)

    def share_of(self, terms: Iterable[str]) -> float:
        """How much of these terms the prompt has, by their importance. `count` them first."""
        worth = {term: self._importance(term) for term in terms}
        return sum(worth[term] for term in worth.keys() & self._asked) / (sum(worth.values()) or 1)

    def matches(self, weights: dict[str, int]) -> dict[str, float]:
        """What each word adds to the score of a passage with these weights, largest first."""
        found = {}
        for word in self.words:
            value = max((worth * weights.get(t, 0) for t, worth in word.finds.items()), default=0)
            if value:
                found[word.text] = value / self._scale
        return dict(sorted(found.items(), key=lambda item: -item[1]))


def _is_listed(term: str) -> bool:
    """A word from our own lists is spelled correctly, whether or not the vault has it."""
    return is_common(term) or term in synonyms()


def _misspellings(word: str) -> set[str]:
    """The words one slip away. The first letter is seldom the wrong one."""
    if len(word) < 5 or not word.isascii():
        return set()
    found = set()
    for cut in range(1, len(word) + 1):
        start, end = word[:cut], word[cut:]
        found |= {start + end[1:], start + end[1:2] + end[:1] + end[2:]}
        found |= {start + letter + rest for letter in ascii_lowercase for rest in (end, end[1:])}
    return found
