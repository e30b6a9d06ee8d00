"""Tests one rule against one effect."""

from __future__ import annotations

import posixpath

from guard.analysis.conditions import all_of, any_of, as_list, passes
from guard.analysis.holes import UNKNOWN, has_hole
from guard.errors import FactsUnavailable
from guard.host import loading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from guard.analysis.conditions import Answer
    from guard.model import Effect, Json
    from guard.policy.scene import Scene

# Fields that take a look at the disk or git, and the module whose function of that name does so.
# They are tested last, so that nothing is fetched for a rule that has already failed.
_DERIVED = {
    "resolved": "derived",
    "temporary": "derived",
    "exists": "derived",
    "current_branch": "derived",
    "behind": "derived",
    "merged": "derived",
    "disposable": "loss",
    "changes": "changes",
    "loss": "loss",
}
_RELATIONS = ("covers", "reaches", "contains")
_COST = {field: cost for cost, field in enumerate(("path", *_RELATIONS, *_DERIVED), 1)}


def _function(module: str, name: str) -> Any:
    return loading.function(f"guard.policy.{module}.{name}")


def value_of(effect: Effect, field: str, scene: Scene) -> Any:
    if field in _DERIVED and field not in effect.fields:
        try:
            effect.fields[field] = _function(_DERIVED[field], field)(effect, scene)
        except FactsUnavailable as error:
            effect.fields[field] = UNKNOWN
            effect.fields["unavailable"] = str(error)
    return effect.fields.get(field)


def spellings(effect: Effect, scene: Scene) -> list[str]:
    """The effect's path as written, and where symbolic links lead it."""
    path = effect.fields.get("path")
    if not path or effect.fields.get("host") or has_hole(path):
        return as_list(path)
    if effect.kind in ("delete", "move") and not effect.fields.get("through_link"):
        folder, name = posixpath.split(path)
        real = posixpath.join(scene.facts.real(folder), name)
    else:
        real = scene.facts.real(path)
    return [path] if real == path else [path, real]


def _passes(field: str, test: Any, effect: Effect, scene: Scene) -> Answer:
    if field == "path" or field in _RELATIONS:
        return _path_passes(field, test, effect, scene)
    value = value_of(effect, field, scene)
    if value == UNKNOWN and field in _DERIVED:
        return None

    def matches(patterns: Sequence[str], text: str) -> bool:
        if field in scene.policy.path_fields:
            return scene.paths(*patterns).matches(text, exactly=field == "all_in")
        return scene.matches_text(patterns, text, effect.fields.get("cwd", ""))

    return passes(test, value, matches)


def _path_passes(field: str, test: Any, effect: Effect, scene: Scene) -> Answer:
    def matches(patterns: Sequence[str], path: str) -> bool:
        if field == "path":
            return scene.paths(*patterns).matches(path)
        return bool(_function("relations", field)(effect, path, scene.paths(*patterns), scene))

    try:
        return passes(test, spellings(effect, scene), matches)
    except FactsUnavailable:
        return None


def _meets(condition: Json, effect: Effect, scene: Scene) -> Answer:
    if effect.kind not in as_list(condition.get("effect", effect.kind)):
        return False
    if effect.fields.get("dry_run") and "dry_run" not in condition:
        return False
    fields = sorted(condition, key=lambda field: _COST.get(field, 0))
    return all_of(_passes(f, condition[f], effect, scene) for f in fields if f != "effect")


def meets(conditions: list[Json], effect: Effect, scene: Scene) -> Answer:
    """Whether the effect meets any of the conditions."""
    return any_of(_meets(condition, effect, scene) for condition in conditions)


def fires(rule: Json, effect: Effect, scene: Scene) -> Answer:
    """True, False, or None for a rule that asks when it cannot tell."""
    answer = meets(rule["when"], effect, scene)
    if answer is False or (answer is None and rule.get("unresolved") != "ask"):
        return False
    if meets(rule["unless"] + rule.get("excepted", []), effect, scene):
        return False
    if exempt := rule.get("exempt"):
        where = spellings(effect, scene) or as_list(effect.fields.get("cwd"))
        if any(map(scene.paths(*exempt, *_as_folders(exempt)).matches, where)):
            return False
    return answer


def _as_folders(patterns: list[str]) -> list[str]:
    """In `exempt`, a bare name also means a folder of that name."""
    return [f"{pattern}/" for pattern in patterns if "/" not in pattern]
