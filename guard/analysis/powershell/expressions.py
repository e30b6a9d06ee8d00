"""Parses PowerShell's expressions: operators, literals, members and casts."""

from __future__ import annotations

from guard.analysis.powershell.scanner import (
    DASHES,
    DELIMITERS,
    END,
    Node,
    Scanner,
    Unreadable,
    is_name,
)

_COMPARISONS = """eq ne gt ge lt le like notlike match notmatch contains notcontains in notin
replace split join is isnot as shl shr"""
# Loosest first. A comma binds tighter than all of these.
_LEVELS = ("and or xor", "band bor bxor", _COMPARISONS, "??", "+ -", "* / %", "f", "..")
_PRECEDENCE = {name: level for level, names in enumerate(_LEVELS) for name in names.split()}
_UNITS = {"kb": 1 << 10, "mb": 1 << 20, "gb": 1 << 30, "tb": 1 << 40, "pb": 1 << 50, "": 1}


class Expressions(Scanner):
    def statement(self) -> Node:
        raise NotImplementedError

    def block(self) -> Node:
        raise NotImplementedError

    def at_expression(self) -> bool:
        """Whether the statement that starts here is an expression, and not a command."""
        character = self.peek()
        if character.isdecimal() or (character == "." and self.peek(1).isdecimal()):
            start, is_number = self.at, self._number() is not None
            self.at = start
            return is_number
        return character in f"$(@[{{!,+{DASHES}" or self.at_string()

    def expression(self, *, commas: bool = True) -> Node:
        with self.budget:
            condition = self._binary(0, commas)
            if self.skip() != "?" or self.peek(1) == "?":
                return condition
            self.at += 1
            chosen = self.expression(commas=False)
            self.expect(":")
            return Node("if", "", [condition, chosen, self.expression(commas=False)])

    def _binary(self, loosest: int, commas: bool) -> Node:
        operands = [self._array(commas)]
        operators: list[str] = []
        while True:
            start, operator = self.at, self._operator()
            level = _PRECEDENCE.get(operator, -1)
            if level < loosest:
                self.at = start
                # Flat, so that a long sum of strings does not nest.
                return Node("binary", " ".join(operators), operands) if operators else operands[0]
            operators.append(operator)
            operands.append(self._binary(level + 1, commas))

    def _operator(self) -> str:
        character = self.skip()
        if character in DASHES and self.peek(1).isalpha():
            self.at += 1
            name = self.name().lower()
            return name[1:] if name[0] in "ci" and name[1:] in _PRECEDENCE else name
        text = self.text[self.at : self.at + 2]
        text = text if text in ("..", "??") else character
        self.at += len(text)
        if (
            self.peek() == "="
            or (text in "+-" and self.peek() == text)
            or (text == "*" and self.peek() == ">")
            or text.isalpha()
        ):
            return ""
        return "-" if text in DASHES else text

    def _array(self, commas: bool) -> Node:
        items = [self._unary()]
        while commas and self.skip() == ",":
            self.at += 1
            items.append(self._unary())
        return Node("array", "", items) if items[1:] else items[0]

    def _unary(self) -> Node:
        character = self.skip_lines()
        if character == "[":
            return self._typed()
        if character not in f"!,+{DASHES}":
            return self.postfix(self.primary())
        with self.budget:
            self.at += 1
            if character == ",":
                return Node("array", "", [self._unary()])
            if character in "+-" and self.take(character):
                return Node("step", character, [self._unary()])
            name = self.name().lower() if character in DASHES and self.peek().isalpha() else ""
            return Node("unary", "not" if character == "!" else name or character, [self._unary()])

    def _typed(self) -> Node:
        """A type, or the cast or attribute that it makes of what follows."""
        name = self.type_name()
        if self.peek() in ":.":
            return self.postfix(Node("type", name))
        character = self.skip_lines() if name.endswith(")") else self.skip()
        is_signed = character in DASHES and not self.peek(1).isalpha()
        if character in "$(@[{!" or character.isdecimal() or is_signed or self.at_string():
            with self.budget:
                return Node("cast", name, [self._unary()])
        return Node("type", name)

    def type_name(self) -> str:
        """What stands between square brackets, in lower case and without `System.`."""
        start, depth = self.at, 0
        while (character := self.peek()) != END:
            if self.at_string():
                self.string()
                continue
            self.at = self.find("\n") if character == "#" else self.at + 1
            depth += (character == "[") - (character == "]")
            if not depth:
                return self.text[start + 1 : self.at - 1].strip().lower().removeprefix("system.")
        raise Unreadable

    def primary(self) -> Node:
        if self.take("(") or self.take("$(") or self.take("@("):
            kind = {"$(": "subexpression", "@(": "list"}.get(self.text[self.at - 2 : self.at])
            return Node(kind or "group", "", [self.statements(")")])
        if self.take("@{"):
            return self._table()
        if self.peek() == "{":
            return self.block()
        if self.at_variable():
            return self.variable()
        if self.at_string():
            return self.string()
        if number := self._number():
            return number
        raise Unreadable

    def _number(self) -> Node | None:
        text = self.name()
        if self.peek() == "." and self.peek(1).isdecimal():
            self.at += 1
            text += "." + self.name()
        if text[-1:] in ("e", "E") and self.peek() in "+-" and self.peek(1).isdecimal():
            self.at += 1
            text += self.peek(-1) + self.name()
        text = text.lower()
        unit = text[-2:] if text[-2:] in _UNITS else ""
        digits = text.removesuffix(unit).rstrip("luysn")
        ends = (
            self.peek() in f"{DELIMITERS}+*/%=]<>:#{DASHES}" or self.peek() == self.peek(1) == "."
        )
        try:
            is_based = digits.startswith(("0x", "0b"))
            value = int(digits, 0) if is_based else float(digits.removesuffix("d"))
            return Node("number", str(int(value * _UNITS[unit]))) if ends else None
        except (ValueError, OverflowError):
            return None

    def _table(self) -> Node:
        entries: list[Node] = []
        with self.budget:
            while (character := self.skip_lines()) != "}":
                if self.take(";"):
                    continue
                entries.append(Node("text", self.name()) if is_name(character) else self._unary())
                self.expect("=")
                entries.append(self.statement())
        self.at += 1
        return Node("table", "", entries)

    def postfix(self, node: Node) -> Node:
        """Members, calls and indexes. None may follow a blank."""
        start = self.at
        while True:
            self.at += self.peek() == "?" and self.peek(1) in ".["
            if self.take("["):
                node = Node("index", "", [node, self.expression()])
                self.expect("]")
            elif self.take("++") or (self.peek(2) in DELIMITERS + "]" and self.take("--")):
                return Node("step", self.peek(-1), [node])
            elif member := self._member():
                node = Node("member", "", [node, member])
                if self.peek() in "({":
                    node = Node("call", "", [*node.children, *self._arguments()])
                    node.source = self.text[self.text.rfind("\n", 0, start) + 1 : self.at].strip()
            else:
                return node

    def _member(self) -> Node | None:
        start = self.at
        if self.take("::") or (self.peek(1) != "." and self.take(".")):
            if self.peek() in "\r\n":
                self.skip_lines()
            if is_name(self.peek()):
                return Node("text", self.name())
            if self.peek() in "$(" or self.at_string():
                return self.primary()
        self.at = start
        return None

    def _arguments(self) -> list[Node]:
        if not self.take("("):
            return [self.block()]
        arguments = []
        while self.skip_lines() != ")":
            arguments.append(self.expression(commas=False))
            self.skip_lines()
            self.take(",")
        self.at += 1
        return arguments
