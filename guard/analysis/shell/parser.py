"""Builds the tree of a token list, by handing tree-sitter a skeleton with no words in it."""

from __future__ import annotations

from guard.analysis.shell.syntax import Compound, Text, Token
from guard.host.loading import binding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node as Syntax
    from tree_sitter import Parser

    from guard.analysis.shell.syntax import Node
    from guard.core.limits import Budget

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
    "for_statement": "for",
    "function_definition": "function",
    "case_statement": "case",
    "case_item": "branch",
}
_JOINERS = (";", "|", "&&", "||")
_parsers: list[Parser] = []


def _parser() -> Parser:
    if not _parsers:
        tree_sitter = binding("tree_sitter")
        language = tree_sitter.Language(binding("tree_sitter_bash").language())
        _parsers.append(tree_sitter.Parser(language))
    return _parsers[0]


def parse(tokens: list[Token], budget: Budget) -> Node:
    """Most commands are only joined by operators, and loading tree-sitter is a fifth of a hook."""
    is_flat = all(token.kind in (*_JOINERS, "command") for token in tokens)
    return _flat(tokens) if is_flat else _structured(tokens, budget)


def _structured(tokens: list[Token], budget: Budget) -> Node:
    pieces, at_offset, offset = [], {}, 0
    for token in tokens:
        piece = _SKELETON.get(token.kind, token.kind)
        at_offset[offset] = token
        pieces.append(piece)
        offset += len(piece) + 1
    root = _parser().parse(" ".join(pieces).encode()).root_node
    if root.has_error:
        return _flat(tokens)
    return _Lowering(at_offset, budget).lower(root)


def _flat(tokens: list[Token]) -> Node:
    """Commands as their operators join them. Keywords are left out, if the script is broken."""
    chains: list[list[Node]] = []
    joiner = ";"
    for token in tokens:
        if token.kind not in ("command", "unparsed"):
            if not token.words and not token.redirects:
                joiner = token.kind if token.kind in _JOINERS else ";"
                continue
            # Its words and redirections still have their effects, but name no program.
            token.kind, token.words = "command", [(Text(":", False),), *token.words]
        if joiner == ";" or not chains:
            chains.append([token])
        else:
            chains[-1] += [Token(joiner), token]
        joiner = ";"
    return Compound("sequence", [_joined(chain) for chain in chains])


def _joined(chain: list[Node]) -> Node:
    """Group members that have operators between them: `|` binds tighter than `&&` and `||`."""
    parts: list[list[Node]] = [chain[:1]]
    for operator, member in zip(chain[1::2], chain[2::2], strict=True):
        if operator.kind == "|":
            parts[-1].append(member)
        else:
            parts += [[operator], [member]]
    members = [Compound("pipeline", part) if part[1:] else part[0] for part in parts]
    return Compound("list", members) if members[1:] else members[0]


class _Lowering:
    def __init__(self, at_offset: dict[int, Token], budget: Budget) -> None:
        self._at_offset = at_offset
        self._budget = budget

    def lower(self, syntax: Syntax) -> Node:
        if syntax.type == "command":
            return self._at_offset[syntax.start_byte]
        with self._budget:
            if syntax.type in ("list", "pipeline"):
                return _joined(self._chain(syntax))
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
        """Members and operators in order. tree-sitter groups `a | b | c && d` wrongly."""
        members: list[Node] = []
        pending = [syntax]
        while pending:
            part = pending.pop()
            if part.type in ("list", "pipeline"):
                pending += reversed(part.children)
            elif part.is_named:
                members.append(self.lower(part))
            else:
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
