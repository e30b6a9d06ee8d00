"""Whether adding to a list makes a rule fire more often, or less."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from guard.core.conditions import as_list
from guard.core.types import Condition, Rule

_DISPOSABLE = ("temporary", "rebuildable", "build_output", "ignored_output", "project_markers")
# Lists that guard's own code reads to work out a field. The longer they are, the less is at stake.
_BEHIND_FIELDS = {
    "temporary": ("temporary",),
    "disposable": _DISPOSABLE,
    "loss": _DISPOSABLE,
    "contains": ("rebuildable",),
}
_HIDES_EFFECTS = "installed_programs"
# A built-in rule lets a secret be copied only to a file that is as well guarded as the first.
_GUARDED = ("secret_files", "secret_variables")


def uses(rule: Rule) -> set[tuple[str, bool]]:
    """Each list that the rule reads, and whether it fires more often when that list grows."""
    required = [condition for step in rule["requires"] for condition in step["when"]]
    found = {*references(rule["when"], True)}
    found |= {*references([*rule["unless"], *rule["excepted"], *required], False)}
    if rule["layer"] == "built-in":
        return {(name, tightens or name in _GUARDED) for name, tightens in found}
    return found


def references(conditions: Iterable[Condition], sign: bool) -> Iterator[tuple[str, bool]]:
    for condition in conditions:
        for field, test in condition.items():
            yield from ((name, False) for name in _BEHIND_FIELDS.get(field, ()))
            yield from _in_test(test, sign)


def _in_test(test: Any, sign: bool) -> Iterator[tuple[str, bool]]:
    if isinstance(test, dict):
        for operator, operand in test.items():
            if operator != "regex":
                yield from _in_test(operand, sign != (operator == "not"))
        return
    for item in as_list(test):
        if isinstance(item, dict | list):
            yield from _in_test(item, sign)
        elif isinstance(item, str) and item.removeprefix("!").startswith("$"):
            yield item.removeprefix("!")[1:], sign != item.startswith("!")


def loosens(name: str, patterns: Sequence[str], used: set[tuple[str, bool]]) -> bool:
    """A pattern that starts with `!` takes away from a list."""
    grows = {not pattern.startswith("!") for pattern in patterns}
    return any((name, not is_growth) in used for is_growth in grows)


def only_tightens(name: str, patterns: Sequence[str], used: set[tuple[str, bool]]) -> bool:
    """Of a list that no rule reads, only guard's code knows the meaning."""
    if name in (*_DISPOSABLE, _HIDES_EFFECTS) or any(p.startswith("!") for p in patterns):
        return False
    return ((name, True) in used or name in _GUARDED) and (name, False) not in used
