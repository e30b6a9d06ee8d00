"""Splits SQL into statements of tokens, leaving out comments."""

from __future__ import annotations

import re

from guard.core import holes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A string keeps its opening quote and a quoted name gains `"`, so neither can pass for a keyword.
STRING, NAME, META = "'", '"', "\\"
_PLAIN_STRING = r"'(?:[^']++|'')*+'?"
_ESCAPED_STRING = r"'(?:[^'\\]++|\\[\s\S]|'')*+'?"


def _pattern(dialect: str) -> re.Pattern[str]:
    comment = r"--[^\n]*|/\*[\s\S]*?(?:\*/|\Z)"
    string = rf"[eE]{_ESCAPED_STRING}|{_PLAIN_STRING}"
    meta = r"\\[^\n]*|(?m:^[ \t]*\.[a-z][^\n]*)"
    end = r";|(?mi:^go[ \t]*$)"
    if dialect == "mysql":
        end = r";|\$\$|//"
        # What is inside /*! */ is run.
        comment = rf"/\*!\d*|\*/|#[^\n]*|{comment}"
        string = _ESCAPED_STRING + "|" + _ESCAPED_STRING.replace("'", '"')
        meta = r"\\[!.][^\n]*|(?mi:^[ \t]*(?:source|system|delimiter)[ \t][^\n;]*)"
    return re.compile(
        rf"(?P<meta>{meta})|(?P<end>{end})|(?P<skip>[^\S\n]+|\n|{comment})|(?P<string>{string})"
        r"|(?P<dollar>\$(?P<tag>(?:[A-Za-z_]\w{0,62})?)\$(?P<body>[\s\S]*?)(?:\$(?P=tag)\$|\Z))"
        r"""|(?P<name>"[^"]*+"?|`[^`]*+`?|\[[\w ]{1,128}\])"""
        rf"|(?P<word>[\w#@{holes.OPEN}{holes.CLOSE}]+|<>|!=|[<>]=|[\s\S])"
    )


def statements(text: str, dialect: str) -> Iterator[list[str]]:
    """Words are in lower case. A client's own command is a statement of one token."""
    tokens: list[str] = []
    for match in _pattern(dialect).finditer(text):
        kind, found = match.lastgroup, match.group()
        if kind == "word":
            tokens.append(found if holes.has_hole(found) else found.lower())
        elif kind == "string":
            tokens.append(STRING + found.lstrip("eE")[1:-1].replace("''", "'"))
        elif kind == "dollar":
            tokens.append(STRING + match["body"])
        elif kind == "name":
            tokens.append(NAME + found[1:-1])
        elif kind == "meta" and tokens and found.lstrip()[0] != META:
            # Inside a statement this is the rest of a dotted name, or a column.
            tokens += re.findall(r"\w+|\S", found.lower().partition(";")[0])
        elif kind != "skip":
            if found.startswith("\\gexec"):
                tokens = ["execute", *tokens]
            yield from [tokens] if tokens else []
            yield from [[META + found.strip().removeprefix(META)]] if kind == "meta" else []
            tokens = []
    yield from [tokens] if tokens else []


def outline(tokens: list[str]) -> tuple[list[str], list[list[str]]]:
    """The tokens with `()` in place of each outermost bracket, and what those brackets hold."""
    top: list[str] = []
    groups: list[list[str]] = []
    depth = 0
    for token in tokens:
        if token == "(" and not depth:
            top.append("()")
            groups.append([])
        elif depth and not (token == ")" and depth == 1):
            groups[-1].append(token)
        elif not depth:
            top.append(token)
        depth = max(0, depth + (token == "(") - (token == ")"))
    return top, groups


def split(tokens: list[str], separator: str) -> list[list[str]]:
    """The parts between separators that are outside any bracket."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token == "(") - (token == ")")
        if token == separator and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts
