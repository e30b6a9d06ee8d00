"""The one flag parser. What it knows about a program comes from that program's grammar."""

from __future__ import annotations

from guard.core.wildcards import starred

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from guard.core.model import Json

_UNIVERSAL = {
    "--help": ("help", "flag"),
    "--dry-run": ("dry_run", "flag"),
    "--dryrun": ("dry_run", "flag"),
}
_OFF = ("false", "0", "no", "off", "none", "f")
_REST = "argv..."
_LOOKAHEAD = 12


class Arguments:
    """A command line, read by a grammar. A program that has none is read by an empty one.

    `values` holds each flag as a bool, each option as a list and each operand by its name.
    """

    def __init__(self, grammar: Json, words: Sequence[str]) -> None:
        self.nodes = [grammar]
        self.command: list[str] = []  # the subcommands, by their first names
        self.typed: list[str] = []  # the subcommands, as they were written
        self.flags: list[str] = []
        self.operands: list[str] = []
        self.option_values: list[str] = []
        self.maybe_values: set[int] = set()  # operands that may belong to an unknown option
        self.values: Json = {}
        self._style = grammar.get("style", "getopt")
        self._spellings: dict[str, tuple[str, str]] = _UNIVERSAL | grammar.get("spellings", {})
        self._pending = list(reversed(words))
        if self._style == "tar" and words and not words[0].startswith("-"):
            self._unbundle()
        self._read()
        self._name_operands()

    def setting(self, key: str) -> object:
        """A grammar key, from the innermost subcommand that sets it."""
        return next((node[key] for node in reversed(self.nodes) if key in node), None)

    def all_spellings(self) -> list[str]:
        """The flags as written, and every other way to write the known ones."""
        given = {self._spellings[flag][0] for flag in self.flags if flag in self._spellings}
        given.discard("other")
        others = (text for text, (name, _) in self._spellings.items() if name in given)
        return list(dict.fromkeys((*self.flags, *others)))

    def _unbundle(self) -> None:
        """`tar czf x.tgz` is `tar -c -z -f x.tgz`."""
        words = []
        for letter in self._pending.pop():
            words.append(f"-{letter}")
            if self._pending and self._spellings.get(f"-{letter}", ("", ""))[1] == "option":
                words.append(self._pending.pop())
        self._pending += reversed(words)

    def _read(self) -> None:
        options_ended = after_unknown = False
        while self._pending:
            word = self._pending.pop()
            if word == "--" and not options_ended:
                options_ended, after_unknown = True, False
                self.values["separator"] = len(self.operands) + 1
            elif word.startswith("-") and word != "-" and not options_ended:
                after_unknown = not self._flag(word) and "=" not in word
                options_ended = any(map(self.values.get, self.nodes[-1].get("final", ())))
            elif not self.operands and self._enter(word):
                after_unknown = False
            elif after_unknown and self._is_followed_by_command():
                self.option_values.append(word)
                after_unknown = False
            else:
                slots = self._slots()
                if slots[len(self.operands) :][:1] == [_REST]:
                    self.operands += [word, *reversed(self._pending)]
                    return
                if after_unknown:
                    self.maybe_values.add(len(self.operands))
                self.operands.append(word)
                after_unknown = False

    def _is_followed_by_command(self) -> bool:
        """Whether the word just taken is better read as the value of an unknown option."""
        reach = 1 if _REST in self._slots() else _LOOKAHEAD
        return not self.operands and any(map(self._command_key, self._pending[-reach:]))

    def _command_key(self, word: str) -> str | None:
        commands = self.nodes[-1].get("commands", ())
        wild = (pattern for pattern in commands if "*" in pattern and starred(pattern, word))
        return word if word in commands else next(wild, None)

    def _enter(self, word: str) -> bool:
        if (key := self._command_key(word)) is None:
            return False
        commands = self.nodes[-1]["commands"]
        # An alias holds the name of the command that it stands for.
        name = commands[key] if isinstance(commands[key], str) else key
        self.nodes.append(commands[name])
        self.command.append(word if "*" in name else name)
        self.typed.append(word)
        self._spellings = self._spellings | commands[name].get("spellings", {})
        return True

    def _flag(self, word: str) -> bool:
        """Read one word that starts with a dash, and say whether its last flag is known."""
        spelling, equals, value = word.partition("=")
        if (
            word.startswith("--")
            or self._style == "go"
            or (spelling[2:] and spelling in self._spellings)
        ):
            return self._set(self._complete(spelling), value if equals else None)
        for index, letter in enumerate(word[1:], 2):
            takes = self._spellings.get(f"-{letter}", ("", "flag"))[1]
            if takes != "flag":
                value = word[index:]
                return self._set(f"-{letter}", value.removeprefix("=") or value or None)
            known = self._set(f"-{letter}", None)
        return known

    def _complete(self, spelling: str) -> str:
        if spelling in self._spellings:
            return spelling
        if self._style == "go":
            other = spelling[1:] if spelling.startswith("--") else f"-{spelling}"
            return other if other in self._spellings else spelling
        if self._style == "gnu":
            longer = [known for known in self._spellings if known.startswith(spelling)]
            if len({self._spellings[known] for known in longer}) == 1:
                return longer[0]
        return spelling

    def _set(self, spelling: str, value: str | None) -> bool:
        name, takes = self._spellings.get(spelling, ("", ""))
        if takes == "option" and value is None and self._pending:
            value = self._pending.pop()
        if value is not None:
            self.option_values.append(value)
        if takes == "flag":
            is_on = value is None or value.lower() not in _OFF
            if not isinstance(self.values.get(name), list):
                self.values[name] = is_on
            if not is_on:
                return True
        elif takes:
            self._collect(name, [value or ""])
        elif spelling.startswith("--no-"):
            name, takes = self._spellings.get("--" + spelling[5:], ("", ""))
            self.values.pop(name, None)
        self.flags.append(spelling)
        return bool(takes)

    def _collect(self, name: str, items: list[str]) -> None:
        """A name may be shared by a flag and an option, and then the values count."""
        if not isinstance(self.values.get(name), list):
            self.values[name] = []
        self.values[name] += items

    def _slots(self) -> list[str]:
        """The operands still to be named: an option of the same name takes an operand's place."""
        slots = self.nodes[-1].get("operands", ())
        return [slot for slot in slots if slot.endswith("...") or slot not in self.values]

    def _name_operands(self) -> None:
        slots, left = self._slots(), list(self.operands)
        for index, slot in enumerate(slots):
            if slot.endswith("..."):
                count = max(len(left) - (len(slots) - index - 1), min(len(left), 1))
                self._collect(slot[:-3], left[:count])
                del left[:count]
            elif left:
                self.values[slot] = left.pop(0)
