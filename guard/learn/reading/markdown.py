"""The statements of a Markdown file, each with what introduces it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

SPAN = re.compile(r"(`+)(.+?)\1")
_FENCE = re.compile(r"\s*(```|~~~)\s*(\w*)")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_ITEM = re.compile(r"(\s*)(?:[-*+\u2022]|\d+[.)])\s+(?:\[[ xX]\]\s+)?(.*)")
_OPENER = re.compile(
    r"(?i)[*_]*(?:never|always|do not|don['\u2019]t|use|run|important)\b|\*\*|[\u274c\u2705]"
)
_CONDITIONAL = re.compile(r"(?i)\W*(?:if|when|while|on|in|for|before|after)\b")
_INTRODUCES = re.compile(r":[*_ ]*$|^\*\*[^*]+\*\*$|\bfollowing\b|\bthese\b")
_WRAPPED = 60  # a shorter line was not broken for its length
_HIDDEN = re.compile(r"(?s)<!--.*?(?:-->|\Z)|\A---\n.*?\n---\n")
_SHELLS = ("", "sh", "bash", "shell", "zsh", "console")


@dataclass
class Statement:
    line: int
    text: str
    headings: list[str] = field(default_factory=list)
    leads: list[str] = field(default_factory=list)  # the lines that introduce it, nearest last
    is_item: bool = False
    is_code: bool = False

    @property
    def context(self) -> list[str]:
        return [*self.headings, *self.leads]


def statements(text: str) -> list[Statement]:
    """List items, paragraphs, table rows and lines of shell. Wrapped lines are joined."""
    found: list[Statement] = []
    headings: dict[int, str] = {}
    leads: dict[int, Statement] = {}  # by indent; a paragraph has -1
    earlier: list[str] = []  # the paragraph before the latest, for "You can run them with:"
    fence, is_shell, is_open = "", False, False

    def add(number: int, text: str, **marks: bool) -> Statement:
        parents = [s.text for n, s in leads.items() if n >= 0 or _INTRODUCES.search(s.text)]
        is_pointer = parents and re.search(r"(?i)\b(?:run|do) (?:them|it|this|so)\b", parents[0])
        parents = earlier * bool(is_pointer) + parents
        found.append(Statement(number, text, list(headings.values()), parents, **marks))
        return found[-1]

    visible = _HIDDEN.sub(lambda match: "\n" * match[0].count("\n"), text)
    for number, raw in enumerate(visible.split("\n"), 1):
        line = re.sub(r"^\s*(?:> ?)+", "", raw).rstrip()
        marker = _FENCE.match(line)
        if marker and fence in ("", marker[1]):
            fence, is_shell, is_open = "" if fence else marker[1], marker[2] in _SHELLS, False
            if fence and not (found and found[-1].text.rstrip("*").endswith(":")):
                leads = {n: lead for n, lead in leads.items() if n < marker.start(1)}
        elif fence:
            if is_shell and (command := re.sub(r"(?:^|\s)#.*|^\s*\$ ", "", line).strip()):
                add(number, command, is_code=True)
        elif heading := _HEADING.fullmatch(line):
            headings = {n: title for n, title in headings.items() if n < len(heading[1])}
            headings[len(heading[1])], leads, is_open = heading[2], {}, False
        elif not re.search(r"\w", line):
            is_open = False
        elif line.lstrip().startswith("|"):
            add(number, " - ".join(c.strip() for c in line.strip(" |").split("|")), is_item=True)
            is_open = False
        elif (item := _ITEM.fullmatch(line)) or not (is_open and _continues(found[-1].text, line)):
            indent = len(item[1]) if item else -1
            earlier = earlier if item else [leads[-1].text] if -1 in leads else []
            leads = {n: lead for n, lead in leads.items() if n < indent}
            leads[indent] = add(number, item[2] if item else line.strip(), is_item=bool(item))
            is_open = True
        else:
            found[-1].text += " " + line.strip()
    return found


def _continues(text: str, line: str) -> bool:
    """People also write one instruction to a line, with no marks at all."""
    opens = _OPENER.match(line) and not text.endswith(",") and not _CONDITIONAL.match(text)
    return not (opens and (len(text) < _WRAPPED or not line[0].islower()))


def plain(text: str) -> str:
    """Without emphasis and link targets. Code spans stay as they are."""
    spans = [match[0] for match in SPAN.finditer(text)]
    text = SPAN.sub("\0", text.replace("\0", "")).replace("\u2019", "'")
    text = re.sub(r"\[([^\]]*)\]\([^)\0]*\)", r"\1", re.sub("[\u201c\u201d]", '"', text))
    text = re.sub(r"\*\*+(?!/)|(?<![\w/.*])\*(?=\w)|(?<=[\w.])\*(?![\w/.])", "", text)
    text = re.sub(r"(?<![\w/])_+([^_]+)_+(?![\w./])", r"\1", text)
    return re.sub("\0", lambda _: spans.pop(0), " ".join(text.split()))
