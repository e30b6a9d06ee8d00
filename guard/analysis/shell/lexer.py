"""Splits shell text into simple commands, keywords and operators.

tree-sitter-bash silently misreads many words, redirections and heredocs (`rm -rf 2>/dev/null src`,
`$a/$b.x`, two backtick pairs on a line). So those are read here, and it gets only the structure.
"""

from __future__ import annotations

from guard.analysis.shell.syntax import Parameter, Redirect, Text, Token, plain
from guard.analysis.shell.words import BREAKS, Unterminated, WordReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.shell.syntax import Word

CLOSERS = ("}", ")", "fi", "done", "esac")
_KEYWORDS = {"if", "then", "elif", "else", "fi", "while", "until", "do", "done", "esac", "{", "}"}
_OPERATORS = (";;&", ";;", ";&", "&&", "||", "|&", ";", "&", "|", "(", ")")
_SAME_AS = {";;&": ";;", ";&": ";;", "|&": "|", "until": "while"}
_REDIRECTS = ("<<<", "<<-", "&>>", "<<", "<>", "<&", ">>", ">|", ">&", "&>", "<", ">")


class Lexer(WordReader):
    def tokens(self, *, nested: bool = False) -> list[Token]:
        with self.budget:
            return _Commands(self, nested).read()


class _Commands:
    """The state of reading one list of commands: a whole script, or a substitution in it."""

    def __init__(self, reader: Lexer, nested: bool) -> None:
        self._reader = reader
        self._nested = nested
        self._tokens: list[Token] = []
        self._heredocs: list[tuple[Redirect, str, bool]] = []
        self._subshells = 0

    def read(self) -> list[Token]:
        reader = self._reader
        while True:
            reader.skip_blanks()
            start = reader.position
            if self._nested and not self._subshells and reader.take(")"):
                return self._tokens
            if not reader.peek():
                if self._nested:
                    raise Unterminated
                return self._tokens
            try:
                self._next()
            except Unterminated:
                if self._nested:
                    raise
                return [*self._tokens, Token("unparsed", reader.text[start:])]

    def _add(self, kind: str) -> Token:
        self._tokens.append(Token(_SAME_AS.get(kind, kind)))
        return self._tokens[-1]

    def _next(self) -> None:
        reader = self._reader
        reader.budget.check_time()
        if reader.peek() == "\n":
            self._newline()
            if self._tokens and self._tokens[-1].kind in ("command", "for", *CLOSERS):
                self._add(";")
        elif word := reader.arithmetic():
            self._add("command").words = [(Text(":", False),), word]
        elif reader.peek() in ";&|()" and reader.peek(2) != "&>":
            self._operator(next(text for text in _OPERATORS if reader.take(text)))
        elif not self._keyword():
            self._simple_command()

    def _operator(self, operator: str) -> None:
        self._subshells = max(0, self._subshells + (operator == "(") - (operator == ")"))
        token = self._add(operator)
        if token.kind == ";;":
            self._pattern()
        elif token.kind == ")":
            self._trailing_redirects(token)

    def _bare_word(self) -> str:
        """The next word, if it is short enough to be a keyword. Nothing is consumed."""
        window = self._reader.peek(10)
        return window[: next((i for i, c in enumerate(window) if c in BREAKS), len(window))]

    def _take_word(self, expected: str) -> bool:
        return self._bare_word() == expected and self._reader.take(expected)

    def _word(self) -> Word:
        self._reader.skip_blanks()
        return self._reader.word()

    def _keyword(self) -> bool:
        reader, word = self._reader, self._bare_word()
        if word in _KEYWORDS:
            reader.take(word)
            token = self._add(word)
            if word in CLOSERS:
                self._trailing_redirects(token)
        elif word in ("time", "coproc", "!") and self._prefixes_compound(word):
            pass
        elif word in ("for", "select"):
            reader.take(word)
            self._loop_head()
        elif word == "case" and reader.take(word):
            self._add("case").words = [self._word()]
            self._skip_lines()
            self._take_word("in")
            self._pattern()
        elif word == "function" and reader.take(word):
            self._add("function").words = [self._word()]
            self._empty_parentheses()
        else:
            return False
        return True

    def _prefixes_compound(self, prefix: str) -> bool:
        """Drop a prefix such as `time` before `{`. Before a simple command it stays a word."""
        reader, start = self._reader, self._reader.position
        reader.take(prefix)
        reader.skip_blanks()
        self._take_word("-p")
        reader.skip_blanks()
        compounds = ("{", "if", "for", "while", "until", "case", "time", "!")
        if reader.peek() == "(" or self._bare_word() in compounds:
            return True
        reader.position = start
        return False

    def _empty_parentheses(self) -> bool:
        reader, start = self._reader, self._reader.position
        for expected in "()":
            reader.skip_blanks()
            if not reader.take(expected):
                reader.position = start
                return False
        return True

    def _loop_head(self) -> None:
        reader, token = self._reader, self._add("for")
        reader.skip_blanks()
        if arithmetic := reader.arithmetic():
            token.words = [(Text("_", False),), arithmetic]
        else:
            token.words = [self._word()]
            self._skip_lines()
            if self._take_word("in"):
                token.words += iter(self._word, ())
            else:
                token.words.append((Parameter("@", True),))
        reader.skip_blanks()
        reader.take(";")
        self._add(";")

    def _pattern(self) -> None:
        reader = self._reader
        self._skip_lines()
        if self._bare_word() == "esac" or not reader.peek():
            return
        token = self._add("pattern")
        reader.take("(")
        while word := self._word():
            token.words.append(word)
            reader.skip_blanks()
            if not reader.take("|"):
                break
        reader.take(")")

    def _simple_command(self) -> None:
        reader, token = self._reader, Token("command")
        start = end = reader.position
        in_test = False
        while True:
            if in_test and reader.peek() and reader.peek() in BREAKS:
                # Inside [[ ]], operators are only words.
                token.words.append((Text(reader.peek(), True),))
                reader.position += 1
            elif in_test or not self._redirect(token):
                if not (word := reader.word()):
                    break
                text = plain(word)
                in_test = text != "]]" if in_test else text == "[[" and len(token.words) < 2
                token.words.append(word)
            end = reader.position
            reader.skip_blanks()
            reader.budget.check_time()
        token.source = reader.text[start:end]
        if len(token.words) == 1 and self._empty_parentheses():
            token.kind = "function"
        self._tokens.append(token)

    def _trailing_redirects(self, token: Token) -> None:
        self._reader.skip_blanks()
        while self._redirect(token):
            self._reader.skip_blanks()

    def _redirect(self, token: Token) -> bool:
        reader = self._reader
        window = reader.peek(6)
        rest = window.lstrip("0123456789")
        if not rest.startswith(("<", ">", "&>")) or rest.startswith(("<(", ">(")):
            return False
        descriptor = window[: len(window) - len(rest)]
        reader.position += len(descriptor)
        operator = next(text for text in _REDIRECTS if reader.take(text))
        reader.skip_blanks()
        start = reader.position
        redirect = Redirect(descriptor, operator, reader.word())
        token.redirects.append(redirect)
        if operator in ("<<", "<<-"):
            written = reader.text[start : reader.position]
            delimiter = written.replace("'", "").replace('"', "").replace("\\", "")
            self._heredocs.append((redirect, delimiter, written == delimiter))
            redirect.target = ()
        return True

    def _skip_lines(self) -> None:
        self._reader.skip_blanks()
        while self._reader.peek() == "\n":
            self._newline()
            self._reader.skip_blanks()

    def _newline(self) -> None:
        self._reader.position += 1
        for redirect, delimiter, expands in self._heredocs:
            body = self._heredoc_body(delimiter, strip_tabs=redirect.operator == "<<-")
            redirect.target = (Text(body, True),)
            if expands and ("$" in body or "`" in body or "\\" in body):
                try:
                    redirect.target = Lexer(body, self._reader.budget).quoted("")
                except Unterminated:
                    self._tokens += (Token(";"), Token("unparsed", body))
        self._heredocs.clear()

    def _heredoc_body(self, delimiter: str, *, strip_tabs: bool) -> str:
        reader, lines = self._reader, []
        while reader.peek():
            end = reader.line_end()
            line = reader.text[reader.position : end]
            line = line.lstrip("\t") if strip_tabs else line
            if self._nested and line.startswith(delimiter + ")"):
                reader.position = end - len(line) + len(delimiter)
                break
            reader.position = end + 1
            if line.rstrip("\r") == delimiter:
                break
            lines.append(line + "\n")
        return "".join(lines)
