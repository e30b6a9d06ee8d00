"""Builds the tree of a token list, by handing tree-sitter a skeleton with no words in it."""

from __future__ import annotations

from guard.analysis.shell.syntax import Compound, Token
from guard.host.native import binding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node as Syntax
    from tree_sitter import Parser

    from guard.analysis.limits import Budget
    from guard.analysis.shell.syntax import Node

_SKELETON = {
    "command": "c",
    "unparsed": "c",
    "function": "f ()",
    "for": "for v",
    "case": "case w in",
    "pattern": "p)",
}
_KINDS = {
    "compound_statement": "group",
    "subshell": "subshell",
    "pipeline": "pipeline",
    "for_statement": "for",
    "function_definition": "function",
    "case_statement": "case",
    "case_item": "branch",
}
_parsers: list[Parser] = []


def _parser() -> Parser:
    if not _parsers:
        tree_sitter = binding("tree_sitter")
        language = tree_sitter.Language(binding("tree_sitter_bash").language())
        _parsers.append(tree_sitter.Parser(language))
    return _parsers[0]


def parse(tokens: list[Token], budget: Budget) -> Node:
    if len(tokens) == 1 and tokens[0].kind == "command":
        return tokens[0]
    pieces, at_offset, offset = [], {}, 0
    for token in tokens:
        piece = _SKELETON.get(token.kind, token.kind)
        at_offset[offset] = token
        pieces.append(piece)
        offset += len(piece) + 1
    root = _parser().parse(" ".join(pieces).encode()).root_node
    if root.has_error:
        return _without_structure(tokens)
    return _Lowering(at_offset, budget).lower(root)


def _without_structure(tokens: list[Token]) -> Node:
    """Every command of a script whose structure is broken, keeping only the pipes."""
    pipelines: list[list[Node]] = []
    piped = False
    for token in tokens:
        if token.kind in ("command", "unparsed") or token.words or token.redirects:
            if token.kind not in ("command", "unparsed"):
                token.kind = "command"
                token.words = [(), *token.words]
            if piped and pipelines:
                pipelines[-1].append(token)
            else:
                pipelines.append([token])
        piped = token.kind == "|"
    members = (nodes[0] if len(nodes) == 1 else Compound("pipeline", nodes) for nodes in pipelines)
    return Compound("sequence", list(members))


class _Lowering:
    def __init__(self, at_offset: dict[int, Token], budget: Budget) -> None:
        self._at_offset = at_offset
        self._budget = budget

    def lower(self, syntax: Syntax) -> Node:
        if syntax.type == "command":
            return self._at_offset[syntax.start_byte]
        with self._budget:
            if syntax.type in ("list", "pipeline"):
                return Compound(syntax.type, self._chain(syntax))
            if syntax.type in ("if_statement", "while_statement"):
                node = Compound(syntax.type.partition("_")[0], self._clauses(syntax))
            else:
                head = self._at_offset.get(syntax.start_byte)
                node = Compound(_KINDS.get(syntax.type, "sequence"), self._members(syntax), head)
            if node.kind not in ("sequence", "function", "branch"):
                node.redirects = self._closer(syntax).redirects
            return node

    def _closer(self, syntax: Syntax) -> Token:
        while syntax.children:
            syntax = syntax.children[-1]
        return self._at_offset.get(syntax.start_byte) or Token("")

    def _members(self, syntax: Syntax) -> list[Node]:
        placeholders = ("word", "variable_name", "extglob_pattern")
        members: list[Node] = []
        for part in syntax.children:
            if part.type == "&" and members:
                members[-1] = Compound("subshell", [members[-1]])
            elif part.is_named and part.type not in placeholders:
                members.append(self.lower(part))
        return members

    def _chain(self, syntax: Syntax) -> list[Node]:
        """The members of nested lists or pipelines, without recursion: chains can be long."""
        members: list[Node] = []
        pending = [syntax]
        while pending:
            part = pending.pop()
            if part.type == syntax.type:
                pending += reversed(part.children)
            elif part.is_named:
                members.append(self.lower(part))
            elif syntax.type == "list":
                members.append(Token(part.type))
        return members

    def _clauses(self, syntax: Syntax) -> list[Node]:
        clauses: list[Compound] = []
        pending = list(reversed(syntax.children))
        while pending:
            part = pending.pop()
            if part.type in ("elif_clause", "else_clause", "do_group"):
                pending += reversed(part.children)
            elif part.type in ("if", "elif", "then", "else", "while", "do"):
                clauses.append(Compound("sequence", []))
            elif part.is_named:
                clauses[-1].children.append(self.lower(part))
        return list(clauses)
