"""Reads one shell word: its quotes, escapes and expansions."""

from __future__ import annotations

from guard.analysis.shell.syntax import Arithmetic, Array, Parameter, Substitution, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.shell.syntax import Part, Token, Word
    from guard.core.limits import Budget

BREAKS = " \t\r\n;&|()<>"
_OPERATORS = (":-", ":=", ":?", ":+", "##", "%%", "//", "^^", ",,", *"-=?+#%/^,:@")
_PREFIXES = {"#": "length", "!": "indirect"}


class Unterminated(Exception):
    """A quote or a bracket is never closed."""


class WordReader:
    def __init__(self, text: str, budget: Budget) -> None:
        self.text = text
        self.budget = budget
        self.position = 0

    def tokens(self, *, nested: bool = False) -> list[Token]:
        """The commands from here to the end or, if `nested`, to the closing parenthesis."""
        raise NotImplementedError

    def peek(self, count: int = 1) -> str:
        return self.text[self.position : self.position + count]

    def take(self, expected: str) -> bool:
        found = self.text.startswith(expected, self.position)
        self.position += len(expected) if found else 0
        return found

    def skip_blanks(self, *, newlines: bool = False) -> None:
        """Skip spaces, continued lines and a comment."""
        blanks = " \t\r\n" if newlines else " \t\r"
        while character := self.peek():
            if character in blanks:
                self.position += 1
            elif character == "#":
                self.position = self.line_end()
            elif not self.take("\\\n"):
                return

    def line_end(self) -> int:
        end = self.text.find("\n", self.position)
        return len(self.text) if end < 0 else end

    def word(self, stop: str = BREAKS) -> Word:
        parts: list[Part] = []
        while character := self.peek():
            if character in "<>" and self.peek(2)[1:] == "(":
                self.position += 2
                parts.append(Substitution(character, self.tokens(nested=True), True))
            elif character == "(" and parts and self._bracket_continues(parts):
                continue
            elif character in stop:
                break
            elif character == "'":
                parts.append(Text(self._until("'", escapes=False), True))
            elif self.take('"'):
                parts += self.quoted('"')
            elif self.take("\\"):
                if not self.take("\n"):
                    parts.append(Text(self.peek() or "\\", True))
                    self.position += 1
            elif character in "$`":
                parts += self._expansion(quoted=False)
            else:
                text = self._run(stop + "'\"\\$`")
                if parts and isinstance(last := parts[-1], Text) and not last.quoted:
                    last.text += text
                else:
                    parts.append(Text(text, False))
        return tuple(parts)

    def quoted(self, closer: str) -> Word:
        """The inside of double quotes or, with no `closer`, of a heredoc."""
        parts: list[Part] = []
        while not (closer and self.take(closer)):
            character = self.peek()
            if not character:
                if closer:
                    raise Unterminated
                break
            if self.take("\\"):
                escaped = self.peek()
                if escaped and escaped in "$`\\\n" + closer:
                    self.position += 1
                    parts.append(Text(escaped.strip("\n"), True))
                else:
                    parts.append(Text("\\", True))
            elif character in "$`":
                parts += self._expansion(quoted=True)
            else:
                parts.append(Text(self._run("\\$`" + closer), True))
        return tuple(parts) or (Text("", True),)

    def arithmetic(self) -> Word | None:
        """`((...))`, unless those are two subshells."""
        if self.peek(2) != "((":
            return None
        start, end = self.position + 2, self._closing(self.position + 1)
        if self.text[end : end + 2] != "))":
            return None
        self.position = end + 2
        with self.budget:
            return (Arithmetic(type(self)(self.text[start:end], self.budget).quoted("")),)

    def _run(self, special: str) -> str:
        text, start = self.text, self.position
        end, size = start + 1, len(text)
        while end < size and text[end] not in special:
            end += 1
        self.position = end
        return text[start:end]

    def _until(self, closer: str, *, escapes: bool) -> str:
        """What lies between the opening character here and `closer`."""
        start = end = self.position + 1
        while (end := self.text.find(closer, end)) >= 0:
            slashes = 0
            while escapes and end - slashes > start and self.text[end - slashes - 1] == "\\":
                slashes += 1
            if slashes % 2 == 0:
                self.position = end + 1
                return self.text[start:end]
            end += 1
        raise Unterminated

    def _closing(self, opening: int) -> int:
        depth = 0
        for index in range(opening, len(self.text)):
            depth += (self.text[index] == "(") - (self.text[index] == ")")
            if not depth:
                return index
        raise Unterminated

    def _bracket_continues(self, parts: list[Part]) -> bool:
        """Read a parenthesis that belongs to the word: an array, or an extended glob."""
        last = parts[-1]
        if not isinstance(last, Text) or last.quoted:
            return False
        if last.text.endswith("="):
            self.position += 1
            parts.append(Array(self._array_items()))
        elif last.text[-1] in "?*+@!":
            self.position = self._closing(self.position) + 1
            last.text = last.text[:-1] + "*"
        else:
            return False
        return True

    def _array_items(self) -> list[Word]:
        items = []
        with self.budget:
            self.skip_blanks(newlines=True)
            while not self.take(")"):
                if not (item := self.word()):
                    raise Unterminated
                items.append(item)
                self.skip_blanks(newlines=True)
        return items

    def _expansion(self, *, quoted: bool) -> Word:
        if self.peek() == "`":
            inner = self._until("`", escapes=True)
            for escaped in '`$"\\' if quoted else "`$\\":
                inner = inner.replace("\\" + escaped, escaped)
            return (Substitution("$", type(self)(inner, self.budget).tokens(), quoted),)
        self.position += 1
        if arithmetic := self.arithmetic():
            return arithmetic
        if self.take("("):
            return (Substitution("$", self.tokens(nested=True), quoted),)
        if self.take("{"):
            with self.budget:
                return (self._braced(quoted),)
        if not quoted and self.peek() == "'":
            from guard.analysis.shell.escapes import unescape

            return (Text(unescape(self._until("'", escapes=True)), True),)
        if not quoted and self.take('"'):
            return self.quoted('"')
        name = self._name(braced=False)
        return (Parameter(name, quoted) if name else Text("$", quoted),)

    def _name(self, *, braced: bool) -> str:
        start, first = self.position, self.peek()
        if first and (first in "@*#?-$!" or (first in "0123456789" and not braced)):
            self.position += 1
        else:
            while (character := self.peek()).isascii() and (
                character.isalnum() or character == "_"
            ):
                self.position += 1
        return self.text[start : self.position]

    def _braced(self, quoted: bool) -> Parameter:
        prefix = self.peek() if self.peek() in ("#", "!") and self.peek(2)[1:] != "}" else ""
        self.position += len(prefix)
        name = self._name(braced=True)
        index = self._until("]", escapes=False) if self.peek() == "[" else ""
        operator = next((operator for operator in _OPERATORS if self.take(operator)), "")
        argument = self.word(stop="}")
        if not self.take("}"):
            raise Unterminated
        return Parameter(name, quoted, index, _PREFIXES.get(prefix, operator), argument)
