"""The state of one shell: its variables, functions, options and possible directories."""

from __future__ import annotations

from guard.core import holes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from guard.analysis.command import Place
    from guard.analysis.shell.syntax import Node

_MOST_PLACES = 4


class Scope:
    def __init__(
        self, place: Place, argv: Sequence[str], env: dict[str, str], via: list[str]
    ) -> None:
        self.via = via
        self.places = [place]  # more than one after a `cd` that may not have happened
        self.if_cd_fails: list[Place] = []  # joins `places` when the && chain ends
        self.unsure: list[str] = []  # variables that the && chain may not have changed
        self.previous: list[list[Place]] = []  # for `cd -` and `popd`
        self.argv = list(argv)
        self.variables: dict[str, list[str]] = {name: [value] for name, value in env.items()}
        self.exported = set(env)
        self.functions: dict[str, Node] = {}
        self.options: set[str] = set()
        self.traps: list[str] = []

    def copy(self) -> Scope:
        other = Scope(self.places[0], self.argv, {}, self.via)
        other.places, other.previous = list(self.places), list(self.previous)
        other.variables, other.exported = dict(self.variables), set(self.exported)
        other.functions, other.options = dict(self.functions), set(self.options)
        return other

    def environment(self) -> dict[str, str]:
        names = (name for name in self.exported if self.variables.get(name))
        return {name: self.variables[name][0] for name in sorted(names)}

    def add_places(self, places: Sequence[Place]) -> None:
        by_folder = {place.cwd: place for place in (*places, *self.places)}
        current = [by_folder.pop(place.cwd) for place in self.places if place.cwd in by_folder]
        # The oldest are kept: where the shell began is where most can be lost.
        self.places = [*current, *by_folder.values()]
        del self.places[1 : max(1, len(self.places) - _MOST_PLACES + 1)]

    def end_chain(self) -> None:
        self.variables |= {name: [holes.UNKNOWN] for name in self.unsure}
        self.if_cd_fails, self.unsure = [], []

    def merge(self, other: Scope) -> None:
        """Take in the state of a branch that may or may not have run."""
        self.add_places(other.places)
        self.functions |= other.functions
        self.exported |= other.exported
        self.traps += other.traps
        for name, value in other.variables.items():
            if self.variables.setdefault(name, value) != value:
                self.variables[name] = [holes.UNKNOWN]

    def become(self, other: Scope) -> None:
        traps = self.traps + other.traps
        self.__dict__.update(other.__dict__, traps=traps)
