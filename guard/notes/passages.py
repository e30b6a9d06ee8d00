"""Cutting a note into passages: its sections, each small enough to hand over with two others."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from guard.secrets.mask import mask

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

    from guard.notes.note import Note

LIMIT = 900  # characters
SHORT_NOTE = 1500  # a note up to this long is one passage
_HEADING_LIMIT = 120
_LONGEST_FENCE = 20
# Markup that a reader does not see.
_UNSEEN = re.compile(
    r"(?<=\])\([^()\s]*\)|</?(?:a|span|div|img|br|p|td|tr|th)\b[^<>]*>|\{#[\w-]+\}"
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)


class Passage(NamedTuple):
    headings: tuple[str, ...]  # from the outermost, without the note's title
    line: int  # in the file, from 1
    text: str
    whole: bool = False  # whether it is all of the note

    @property
    def heading(self) -> str:
        return " > ".join(self.headings)


class Section(NamedTuple):
    headings: tuple[str, ...]
    start: int  # lines of the note's body, from 0
    end: int | None


class _Block(NamedTuple):
    line: int
    text: str


@cache
def _parser() -> MarkdownIt:
    """Reads blocks only. Parsing the text inside them would take four times as long."""
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])


def visible(text: str) -> str:
    """Without the targets of links and the tags of HTML, whose words say nothing of the subject."""
    return _UNSEEN.sub("", text)


def split(note: Note) -> list[Passage]:
    """At least one passage, with secrets masked. A short note is not cut, and needs no parser."""
    body = mask(note.body)  # before cutting, since half of a private key is not recognised
    text = body.strip()
    if len(text) > SHORT_NOTE:
        origins = _origins(body, note.body)
        found = [
            Passage(headings, note.first_line + origins[block.line], block.text)
            for headings, blocks in _sections(body, note.title)
            for block in _joined(blocks)
        ]
        if found:
            return found
    blank_lines = body[: body.find(text)].count("\n")
    return [Passage((), note.first_line + blank_lines, text[:SHORT_NOTE], len(text) <= SHORT_NOTE)]


def _origins(masked: str, original: str) -> Sequence[int]:
    """Where each masked line was in the original, as a mask can stand for several lines."""
    lines, before = masked.split("\n"), original.split("\n")
    lost = len(before) - len(lines)
    if lost <= 0:
        return range(len(lines))
    origins, shift = [], 0
    for number, line in enumerate(lines):
        origins.append(number + shift)
        if line != before[number + shift]:
            following = lines[number + 1 : number + 2]
            later = before[number + shift + 1 : number + lost + 2]
            shift += later.index(following[0]) if following and following[0] in later else 0
    return origins


def outline(note: Note) -> list[Section]:
    """The note's headings, each with the lines of its text and of the headings under it."""
    tokens = _parser().parse(note.body)
    found: list[Section] = []
    unclosed: list[tuple[int, int]] = []  # the depth of each, and its place in `found`
    for position, token in enumerate(tokens):
        if token.type == "heading_open" and token.map:
            depth, start = int(token.tag[1]), token.map[0]
            while unclosed and unclosed[-1][0] >= depth:
                place = unclosed.pop()[1]
                found[place] = found[place]._replace(end=start)
            unclosed.append((depth, len(found)))
            above = found[unclosed[-2][1]].headings if unclosed[1:] else ()
            found.append(Section((*above, _plain(tokens[position + 1].content)), start, None))
    return found


def section(note: Note, heading: str) -> Passage | None:
    """All that is under the first heading of this name, which may be a path: `Setup > Linux`."""
    wanted = f" > {_plain(heading).casefold()}"
    for found in outline(note):
        if " > ".join(["", *map(_short, found.headings)]).casefold().endswith(wanted):
            text = "\n".join(note.body.split("\n")[found.start : found.end])
            return Passage(found.headings, note.first_line + found.start, text.rstrip())
    return None


def _sections(body: str, title: str) -> Iterator[tuple[tuple[str, ...], list[_Block]]]:
    """Each section that has text of its own. Its first block starts at its heading's line."""
    lines = body.split("\n")
    tokens = _parser().parse(body)
    path: dict[int, str] = {}
    blocks: list[_Block] = []
    heading_line = None
    for position, token in enumerate(tokens):
        if token.level or not token.map:
            continue
        if token.type == "heading_open":
            yield tuple(filter(None, path.values())), blocks
            depth, heading = int(token.tag[1]), _plain(tokens[position + 1].content)
            is_title = not path and heading == _plain(title)
            path = {level: text for level, text in path.items() if level < depth}
            path[depth] = "" if is_title else _short(heading)
            blocks, heading_line = [], token.map[0]
        elif token.type != "hr":
            for block in _cut(lines, tokens, position):
                is_first = not blocks and heading_line is not None
                blocks.append(_Block(heading_line or 0, block.text) if is_first else block)
    yield tuple(filter(None, path.values())), blocks


def _plain(heading: str) -> str:
    text = re.sub(r"\]\[\w[\w -]*\]|[`*\[\]\\]", "", visible(heading[:1000]))
    return " ".join(text.split())


def _short(heading: str) -> str:
    return heading[:_HEADING_LIMIT].strip()


def _cut(lines: Sequence[str], tokens: Sequence[Token], position: int) -> Iterator[_Block]:
    """A top-level block, in pieces if it is too long: between its items or rows if it has any."""
    token = tokens[position]
    start, end = token.map or (0, 0)
    text = "\n".join(lines[start:end]).rstrip()
    if token.type == "html_block":  # a comment is hidden, but its lines still count
        text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    if len(text) <= LIMIT:
        if visible(text).strip():
            yield _Block(start, text.strip("\n"))
    elif token.type == "fence" and len(token.markup) <= _LONGEST_FENCE:
        # Each piece is fenced again, so that none leaves a fence open in the agent's context.
        opening = f"{token.markup}{token.info[:20]}"
        room = LIMIT - 2 * len(opening) - 2
        for piece in _pieces(start + 1, token.content, room):
            yield _Block(piece.line, f"{opening}\n{piece.text}\n{token.markup}")
    elif token.type.endswith("list_open"):
        starts = []
        for inner in map(tokens.__getitem__, range(position + 1, len(tokens))):
            if not inner.level:
                break
            if inner.level == 1 and inner.map:
                starts.append(inner.map[0])
        for begin, stop in zip(starts, [*starts[1:], end], strict=True):
            yield from _pieces(begin, "\n".join(lines[begin:stop]), LIMIT)
    else:
        yield from _pieces(start, text, LIMIT)


def _pieces(line: int, text: str, limit: int) -> Iterator[_Block]:
    """Cut at the end of a line or, failing that, of a sentence or a word."""
    start = 0
    while start < len(text):
        end = start + limit
        if end < len(text):
            breaks = (text.rfind(mark, start + limit // 3, end) for mark in ("\n", ". ", "。", " "))
            end = next((found + 1 for found in breaks if found >= 0), end)
        piece = text[start:end]
        if piece.strip():
            yield _Block(line, piece.rstrip().lstrip("\n"))
        line, start = line + piece.count("\n"), end


def _joined(blocks: Sequence[_Block]) -> list[_Block]:
    joined: list[_Block] = []
    for block in blocks:
        if joined and len(joined[-1].text) + len(block.text) + 2 <= LIMIT:
            joined[-1] = _Block(joined[-1].line, f"{joined[-1].text}\n\n{block.text}")
        else:
            joined.append(block)
    return joined
