"""Tries conditions on examples, on the imaginary machine that every rule's examples run on."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from guard.analysis.calls import analyse
from guard.core import matching
from guard.core.rules import complete
from guard.core.scope import Scope
from guard.core.wildcards import is_within
from guard.learn.words import words
from guard.observe.imaginary import HOME, PROJECT, ImaginaryFacts
from guard.policy.examples import as_call

if TYPE_CHECKING:
    from guard.core.model import Effect, Json
    from guard.core.policy import Policy


class Bench:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self._analysed: dict[str, tuple[list[Effect], Scope]] = {}

    def _analyse(self, example: Any) -> tuple[list[Effect], Scope]:
        key = json.dumps(example)
        if key not in self._analysed:
            files = example.get("files") if isinstance(example, dict) else None
            facts = ImaginaryFacts(files if isinstance(files, dict) else None)
            effects = analyse(as_call(example), PROJECT, self.policy, facts).effects
            self._analysed[key] = (effects, Scope(self.policy, facts, PROJECT))
        return self._analysed[key]

    def effects(self, example: Any) -> list[Effect]:
        return self._analyse(example)[0]

    def matched(self, rule: Mapping[str, Any], example: Any) -> list[Effect]:
        effects, scope = self._analyse(example)
        return [e for e in effects if matching.fires(complete(rule), e, scope)]

    def first_match(self, rule: Mapping[str, Any], examples: Iterable[Any]) -> Any:
        return next((example for example in examples if self.matched(rule, example)), None)

    def everyday_match(self, rule: Json) -> Any:
        return self.first_match(rule, words()["everyday"])


def as_pattern(path: str) -> str:
    """A path of the imaginary machine, as a pattern that means the same on any other."""
    if is_within(path, PROJECT):
        relative = path[len(PROJECT) + 1 :]
        return relative if "/" in relative else f"./{relative}"
    return "~" + path[len(HOME) :] if is_within(path, HOME) else path


def show(example: Any) -> str:
    """An example in a few words."""
    if isinstance(example, str):
        return f"`{example}`"
    kind, target = next(iter(example.items()))
    return f"`{target}`" if kind == "run" else f"`{kind} {target}`"
