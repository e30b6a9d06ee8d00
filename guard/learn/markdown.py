"""The statements of a Markdown file, each with what introduces it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

SPAN = re.compile(r"(`+)(.+?)\1")
_FENCE = re.compile(r"\s*(```|~~~)")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_ITEM = re.compile(r"(\s*)(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?(.*)")
_OPENER = re.compile(r"(?i)[*_]*(?:never|always|do not|don['\u2019]t|use|run|important)\b")
_CONDITIONAL = re.compile(r"(?i)\W*(?:if|when|while|on|in|for|before|after)\b")
_INTRODUCES = re.compile(r":[*_ ]*$|^\*\*[^*]+\*\*$")
_WRAPPED = 60  # a shorter line was not broken for its length
_HIDDEN = re.compile(r"(?s)<!--.*?(?:-->|\Z)|\A---\n.*?\n---\n")


@dataclass
class Statement:
    line: int
    text: str
    context: list[str] = field(default_factory=list)  # its headings, then the lines that lead to it
    is_code: bool = False


def statements(text: str) -> list[Statement]:
    """List items, paragraphs and lines of code blocks. Wrapped lines are joined."""
    found: list[Statement] = []
    headings: dict[int, str] = {}
    leads: dict[int, Statement] = {}  # by indent; a paragraph has -1
    fence, is_open = "", False
    visible = _HIDDEN.sub(lambda match: "\n" * match[0].count("\n"), text)
    for number, raw in enumerate(visible.split("\n"), 1):
        line = re.sub(r"^\s*(?:> ?)+", "", raw).rstrip()
        marker = _FENCE.match(line)
        if marker and fence in ("", marker[1]):
            fence, is_open = "" if fence else marker[1], False
            leads = {n: lead for n, lead in leads.items() if n < marker.start(1)}
        elif fence:
            found += [Statement(number, line.strip(), _context(headings, leads), True)] * bool(line)
        elif heading := _HEADING.fullmatch(line):
            headings = {n: title for n, title in headings.items() if n < len(heading[1])}
            headings[len(heading[1])], leads, is_open = heading[2], {}, False
        elif not re.search(r"\w", line):
            is_open = False
        elif (item := _ITEM.fullmatch(line)) or not (is_open and _continues(found[-1].text, line)):
            indent = len(item[1]) if item else -1
            leads = {n: lead for n, lead in leads.items() if n < indent}
            leads[indent] = Statement(number, item[2] if item else line.strip())
            leads[indent].context = _context(headings, leads, but=indent)
            found.append(leads[indent])
            is_open = True
        else:
            found[-1].text += " " + line.strip()
    return found


def _continues(text: str, line: str) -> bool:
    """People also write one instruction to a line, with no marks at all."""
    if line.startswith("|"):
        return False
    opens = _OPENER.match(line) and not text.endswith(",") and not _CONDITIONAL.match(text)
    return not (opens and (len(text) < _WRAPPED or not line[0].islower()))


def _context(
    headings: dict[int, str], leads: dict[int, Statement], but: int | None = None
) -> list[str]:
    parents = ((indent, lead.text) for indent, lead in leads.items() if indent != but)
    introducing = (text for indent, text in parents if indent >= 0 or _INTRODUCES.search(text))
    return [*headings.values(), *introducing]
