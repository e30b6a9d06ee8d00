"""What an agent concluded and what it left open, read from its closing message."""

from __future__ import annotations

import re
from typing import NamedTuple

_CODE = re.compile(r"^[ \t]*(`{3,}|~{3,}).*?(?:^[ \t]*\1|\Z)", re.S | re.M)
_ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,2}[.)])\s+")
_HEADING = re.compile(r"\s*(?:#{1,6}\s+(.+)|\*\*([^*]+)\*\*:?|([^.!?]{1,80}):)\s*$")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z`*])|(?<=[。\uff01\uff1f])")
_OPEN_TOPIC = (
    r"next steps?|(?:next|open)(?=\W*(?:[:,]|$))|open (?:items|issues|points)|to[- ]?dos?|remaining"
    r"|remains|left to do|what'?s left|still (?:open|to|failing)|outstanding|follow[- ]ups?"
    r"|not (?:yet )?(?:done|finished|tested)|unfinished|unresolved|known issues|blocked|blockers?"
    r"|questions?"
)
_OPEN_HEADING = re.compile(rf"(?<![\w`./])(?:{_OPEN_TOPIC})(?![\w`.])", re.I)
_OPEN_SENTENCE = re.compile(
    rf"^\[ \]|^\W*(?:{_OPEN_TOPIC})[\w ]{{0,12}}\**[:,]|[?\uff1f]$|\bTODO\b"
    r"|\bstill (?:fail|need|broken|open|missing|to |ha(?:s|ve) to|does ?n|do ?n|is ?n|red|crash)"
    r"|\bnot yet\b|\byet to\b|\bremains? (?:to|open|un)|\bblocked (?:on|by)\b|\bleft to do\b"
    r"|\b(?:I|we) (?:have ?n[o']t|did ?n[o']t|could ?n[o']t|was ?n[o']t able|was unable)"
    r"|\byou(?:'ll| will| still)? (?:need|have) to\b|\buntested\b|\bnext step\b",
    re.I,
)
_NOTHING_OPEN = re.compile(r"\W*(?:none|nothing)\b|.*\banything else\b", re.I)


class Conclusion(NamedTuple):
    concluded: str
    open: list[str]


def read(message: str) -> Conclusion:
    """It knows the English ways to say that something is open. All else counts as concluded."""
    concluded: list[str] = []
    still_open: list[str] = []
    under_open_heading = was_item = False
    for line in _CODE.sub("", message.replace("\u2019", "'")).split("\n"):
        item = _ITEM.match(line)
        text = line[item.end() if item else 0 :].strip()
        if not text.strip("-*_=|: "):
            continue
        if not item and (heading := _HEADING.match(line)):
            under_open_heading, was_item = bool(_OPEN_HEADING.search(heading[0])), False
            continue
        if was_item and not item and not line[0].isspace():
            under_open_heading = False  # the list under that heading is over
        was_item = bool(item) or (was_item and line[0].isspace())
        if under_open_heading and not text.lower().startswith("[x]"):
            still_open.append(text)
        else:
            for sentence in filter(None, _SENTENCE_END.split(text)):
                (still_open if _OPEN_SENTENCE.search(sentence) else concluded).append(sentence)
    items = (text.removeprefix("[ ]").strip() for text in still_open)
    sentences = (text if text[-1] in ".!:;。" else f"{text}." for text in concluded)
    return Conclusion(" ".join(sentences), [i for i in items if i and not _NOTHING_OPEN.match(i)])
