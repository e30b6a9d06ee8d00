"""The smallest parts of PowerShell: blanks, comments, names, variables and strings.

There is no list of tokens, since what a character means depends on whether it stands in an
expression or among a command's arguments. The parser asks for what it expects.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from guard.core.limits import Budget

END = "\0"
# PowerShell takes typographic quotes and dashes for plain ones.
SINGLE = "'\u2018\u2019\u201a\u201b"
DOUBLE = '"\u201c\u201d\u201e'
DASHES = "-\u2013\u2014\u2015"
BLANKS = " \t\r\f\v\xa0\ufeff"
DELIMITERS = f"{BLANKS}\n{END}{{}}();,|&"
_ESCAPES = dict(zip("abefnrtv", "\a\b\x1b\f\n\r\t\v", strict=True)) | {"0": ""}


class Node:
    """One piece of syntax. What `value` and `children` hold depends on its `kind`."""

    __slots__ = ("children", "kind", "source", "value")

    def __init__(self, kind: str, value: str = "", children: Sequence[Node] = ()) -> None:
        self.kind = kind
        self.value = value
        self.children = children
        self.source = ""


class Unreadable(Exception):
    """The text is not PowerShell, from the scanner's position on."""


def is_name(character: str) -> bool:
    return character.isalnum() or character == "_"


class Scanner:
    def __init__(self, text: str, budget: Budget) -> None:
        self.text = text
        self.at = 0
        self.budget = budget

    def statements(self, closer: str) -> Node:
        raise NotImplementedError

    def peek(self, ahead: int = 0) -> str:
        return self.text[self.at + ahead : self.at + ahead + 1] or END

    def take(self, text: str) -> bool:
        found = self.text.startswith(text, self.at)
        self.at += len(text) * found
        return found

    def expect(self, text: str) -> None:
        self.skip_lines()
        if not self.take(text):
            raise Unreadable

    def find(self, text: str) -> int:
        found = self.text.find(text, self.at)
        return len(self.text) if found < 0 else found

    def skip(self) -> str:
        """Pass blanks, comments and continued lines, and return the character after them."""
        while True:
            character = self.peek()
            if character in BLANKS:
                self.at += 1
            elif character == "#":
                self.at = self.find("\n")
            elif character == "<" and self.take("<#"):
                self.at = self.find("#>") + 2
            elif character != "`" or not (self.take("`\n") or self.take("` ")):
                return character

    def skip_lines(self) -> str:
        while (character := self.skip()) == "\n":
            self.at += 1
        return character

    def name(self, also: str = "") -> str:
        start = self.at
        while is_name(character := self.peek()) or character in also:
            self.at += 1
        return self.text[start : self.at]

    def keyword(self, *words: str) -> str:
        """One of the words, on this line or a later one. If none is there, nothing is passed."""
        start = self.at
        self.skip_lines()
        word = self.name("-.\\/").lower()
        if word not in words:
            self.at, word = start, ""
        return word

    def at_variable(self) -> bool:
        return self.peek() == "$" and (is_name(self.peek(1)) or self.peek(1) in "{?^$")

    def variable(self) -> Node:
        self.at += 1
        if self.take("{"):
            start, self.at = self.at, self.find("}")
            self.expect("}")
            return Node("variable", self.text[start : self.at - 1].replace("`", ""))
        if not (name := self.name()):
            self.at += 1
            return Node("variable", self.peek(-1))
        if self.peek() == ":" and is_name(self.peek(1)):
            self.at += 1
            name += ":" + self.name()
        return Node("variable", name)

    def at_string(self) -> bool:
        return self.peek(int(self.peek() == "@")) in SINGLE + DOUBLE

    def string(self) -> Node:
        if self.peek() == "@":
            return self._here_string()
        self.at += 1
        if self.peek(-1) in DOUBLE:
            return self._double_quoted()
        pieces, start = [], self.at
        while (character := self.peek()) != END:
            self.at += 1
            if character in SINGLE:
                pieces.append(self.text[start : self.at - 1])
                if self.peek() not in SINGLE:
                    return Node("text", "'".join(pieces))
                start = self.at = self.at + 1
        raise Unreadable

    def _here_string(self) -> Node:
        expands, opened = self.peek(1) in DOUBLE, self.at + 2
        self.at = self.find("\n")
        if self.text[opened : self.at].strip():
            raise Unreadable
        parts: list[Node] = []
        while self.peek() == "\n":
            if self.peek(1) in (DOUBLE if expands else SINGLE) and self.peek(2) == "@":
                self.at += 3
                return Node("template", "", parts[1:])
            parts.append(Node("text", "\n"))
            start = self.at = self.at + 1
            if expands:
                parts += self._expandable("\n")
            else:
                self.at = self.find("\n")
                parts.append(Node("text", self.text[start : self.at]))
        raise Unreadable

    def _expandable(self, stops: str) -> list[Node]:
        parts: list[Node] = []
        specials = f"{stops}$`{END}"
        while True:
            start = self.at
            while self.peek() not in specials:
                self.at += 1
            parts.append(Node("text", self.text[start : self.at]))
            if self.peek() not in "$`":
                return parts
            parts.append(self._special())

    def _double_quoted(self) -> Node:
        parts = self._expandable(DOUBLE)
        while self.peek() != END:
            self.at += 1
            if self.peek() not in DOUBLE:
                return Node("template", "", parts)
            self.at += 1
            parts += [Node("text", '"'), *self._expandable(DOUBLE)]
        raise Unreadable

    def _special(self) -> Node:
        """What a backtick or a dollar sign starts, in a string or a bare word."""
        if self.take("$("):
            return Node("subexpression", "", [self.statements(")")])
        if self.at_variable():
            return self.variable()
        if self.take("$"):
            return Node("text", "$")
        if self.take("`u{"):
            digits = self.name()
            self.expect("}")
            try:
                return Node("text", chr(int(digits, 16)) if int(digits, 16) < 0xD800 else "?")
            except ValueError:
                raise Unreadable from None
        if self.peek(1) == "\n":  # the line may be the last of a here-string
            self.at += 1
            return Node("text")
        escaped, self.at = self.peek(1).strip(END), self.at + 2
        return Node("text", _ESCAPES.get(escaped, escaped))

    def bare_word(self) -> Node:
        """An argument with no quote at its start. Quotes and variables count inside it."""
        parts, first = [], self.at
        while (character := self.peek()) not in DELIMITERS:
            if character == "`" and self.peek(1) == "\n":
                break
            if character in "$`":
                parts.append(self._special())
            elif character in SINGLE + DOUBLE:
                parts.append(self.string())
            else:
                start = self.at
                while self.peek() not in f"{DELIMITERS}$`{SINGLE}{DOUBLE}":
                    self.at += 1
                parts.append(Node("text", self.text[start : self.at]))
        if self.at == first:
            raise Unreadable
        return Node("word", "", parts)
