"""Turning text in any script into the terms that are indexed and searched for."""

from __future__ import annotations

import os
import re
import unicodedata
from collections import Counter
from functools import cache

from guard.host import files

# Scripts written without spaces, or with endings joined on: Thai, kana, Han and Hangul.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
_INDIC = "\u0900-\u0963\u0966-\u0dff"  # `\w` leaves out their vowel signs
_IDENTIFIER_PART = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+")
_ASCII_WORD = re.compile(r"[A-Za-z0-9]+")
_LONGEST_WORD = 30
_LONGEST_RUN = 80  # a longer one is encoded data


def words(text: str) -> list[str]:
    """In lower case and without accents. Identifiers are split, and unspaced scripts paired."""
    if text.isascii():
        runs = _ASCII_WORD.findall(text)
    else:
        bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
        runs = _word_pattern().findall(unicodedata.normalize("NFC", bare))
    return [word for run in runs for word in _words_of_run(run)]


@cache
def _word_pattern() -> re.Pattern[str]:
    return re.compile(f"[{_UNSPACED}]+|[{_INDIC}]+|[^\\W_{_UNSPACED}]+")


@cache
def _words_of_run(run: str) -> tuple[str, ...]:
    if not run.isascii() and re.match(f"[{_UNSPACED}]", run):
        return tuple(run[start : start + 2] for start in range(max(1, len(run) - 1)))
    if len(run) > _LONGEST_RUN:
        return ()
    parts = [run]
    if run.isascii() and not run[1:].islower():
        pieces = _IDENTIFIER_PART.findall(run)
        parts += pieces if len(pieces) > 1 and not run.isupper() else []
    return tuple(part.casefold() for part in parts if len(part) <= _LONGEST_WORD)


def content_words(text: str) -> list[str]:
    stop = word_list("stop")
    return [word for word in words(text) if word not in stop and (word[1:] or not word.isascii())]


def terms(text: str) -> list[str]:
    return list(map(stem, content_words(text)))


@cache
def stem(word: str) -> str:
    """Takes off English inflections only. A search bridges other endings by their shared start."""
    if len(word) < 4 or not (word.isascii() and word.isalpha()):
        return word
    if len(word) > 4 and word.endswith(("ies", "ied")):
        word = word[:-3] + "y"
    elif word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    for ending in ("ing", "ed", "ly"):
        root = word.removesuffix(ending)
        if root != word and len(root) >= 3 and set(root) & set("aeiouy"):
            word = root
            break
    if len(word) > 3 and word[-1] == "e":
        word = word[:-1]
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def _lines(name: str) -> list[str]:
    text = files.read_text(os.path.join(os.path.dirname(__file__), "words", f"{name}.txt"))
    return [line for line in text.split("\n") if not line.startswith("#")]


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(words(" ".join(_lines(name))))


@cache
def _common_terms() -> frozenset[str]:
    return frozenset(map(stem, word_list("common") | word_list("follow-up")))


def is_common(term: str) -> bool:
    """Whether it turns up on any subject. Japanese spells its grammar in hiragana."""
    return term in _common_terms() or all("\u3040" <= letter <= "\u309f" for letter in term)


@cache
def synonyms() -> dict[str, set[str]]:
    related: dict[str, set[str]] = {}
    for line in _lines("synonyms"):
        group = set(map(stem, line.split()))
        for term in group:
            related.setdefault(term, set()).update(group)
    return related


def script(text: str) -> str:
    """Latin words turn up in every language, so a fair share of another script decides."""
    letters = [character for character in text[:2000] if character.isalpha()]
    scripts = Counter(unicodedata.name(c, "?").split()[0] for c in letters if not c.isascii())
    del scripts["LATIN"]
    return scripts.most_common(1)[0][0] if scripts.total() > len(letters) / 5 else "LATIN"


def topic_words(text: str) -> set[str]:
    return {word for word in content_words(text) if not is_common(stem(word))}
