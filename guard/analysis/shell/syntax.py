"""The shapes of a parsed shell command."""

from __future__ import annotations


class Text:
    __slots__ = ("quoted", "text")

    def __init__(self, text: str, quoted: bool) -> None:
        self.text = text
        self.quoted = quoted


class Parameter:
    """`$name` or `${name[index]<operator>argument}`. `${#name}` has the operator `length`."""

    def __init__(
        self, name: str, quoted: bool, index: str = "", operator: str = "", argument: Word = ()
    ) -> None:
        self.name = name
        self.quoted = quoted
        self.index = index
        self.operator = operator
        self.argument = argument


class Substitution:
    """`$(...)` or backticks, when `kind` is `$`; else `<(...)` or `>(...)`."""

    def __init__(self, kind: str, tokens: list[Token], quoted: bool) -> None:
        self.kind = kind
        self.tokens = tokens
        self.quoted = quoted


class Arithmetic:
    def __init__(self, inner: Word) -> None:
        self.inner = inner


class Array:
    """The `(a b)` of an assignment."""

    def __init__(self, items: list[Word]) -> None:
        self.items = items


Part = Text | Parameter | Substitution | Arithmetic | Array
Word = tuple[Part, ...]


class Redirect:
    """The target of a heredoc is its body."""

    def __init__(self, descriptor: str, operator: str, target: Word) -> None:
        self.descriptor = descriptor
        self.operator = operator
        self.target = target


class Token:
    """An operator or keyword, or with the kind `command`, a whole simple command.

    `for`, `case` and `pattern` tokens hold their own words, and the token that closes a compound
    command holds its redirections. `unparsed` is text that could not be read.
    """

    __slots__ = ("kind", "redirects", "source", "words")

    def __init__(self, kind: str, source: str = "") -> None:
        self.kind = kind
        self.source = source
        self.words: list[Word] = []
        self.redirects: list[Redirect] = []


class Compound:
    """A node of the tree. What `children` and `head` hold depends on `kind`:

    sequence, pipeline, group, subshell   the members
    list                                  the members, with `&&` and `||` tokens between them
    if                                    condition, body, ... and perhaps a last body for `else`
    while                                 condition, body
    for, function, branch                 the body; `head` has the words, the name or the patterns
    case                                  its branches; `head` has the subject
    """

    def __init__(self, kind: str, children: list[Node], head: Token | None = None) -> None:
        self.kind = kind
        self.children = children
        self.head = head or Token(kind)
        self.redirects: list[Redirect] = []


Node = Token | Compound


def plain(word: Word) -> str | None:
    """The text of a word that has no quotes and no expansions."""
    if len(word) == 1 and isinstance(word[0], Text) and not word[0].quoted:
        return word[0].text
    return None
