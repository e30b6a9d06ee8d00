"""For a rule that the person keeps overriding, the narrowest config line that would end that."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import yaml

from guard import wildcards
from guard.host import paths, yamlfile
from guard.log.mask import MASK
from guard.log.wording import count

if TYPE_CHECKING:
    from guard.model import Json
    from guard.policy.compiled import Policy
    from guard.report.figures import Figures

_HABIT = 2
_PATHS_LISTED = 4
# Fields that say what an effect acts on, and those that say what acts.
_OBJECTS = ("host", "target", "branch", "server", "tool")
_SUBJECTS = ("program",)


@dataclass(frozen=True)
class Exemption:
    rule: str
    frequency: str
    example: str
    instruction: str
    line: str


def suggest(figures: Figures, policy: Policy) -> list[Exemption]:
    config = os.path.join(paths.config_dir(), "config.yaml")
    configured, where = _configured_rules(config), paths.abbreviate(config)
    found = []
    for rule, times in figures.overrides.most_common():
        if times < _HABIT:
            break
        cases, present = figures.cases[rule], (configured or {}).get(rule)
        setting, purpose = _narrowest(cases)
        entry = {rule: _merged(present, setting)}
        if configured is None:
            instruction, line = f"add this to {where}:", f"rules: {_flow(entry)}"
        else:
            verb = "add this" if present is None else "make this its entry"
            instruction, line = f"{verb} under rules: in {where}:", _flow(entry)[1:-1]
        instruction = f"To {purpose}, {instruction}"
        if entry[rule] == present:
            instruction, line = f"{where} now covers it.", ""
        example = cases[0]["call"] if cases else ""
        frequency = f"overridden {count(times, 'time')}"
        found.append(Exemption(rule, frequency, example, instruction, line))
    return found


def _configured_rules(config: str) -> Json | None:
    try:
        data = yamlfile.load(config).data
    except yamlfile.InvalidFile:
        return None  # absent, or broken and already reported with the policy's problems
    if not isinstance(data, dict) or "rules" not in data:
        return None
    return data["rules"] if isinstance(data["rules"], dict) else {}


def _narrowest(cases: Sequence[Json]) -> tuple[Json, str]:
    effects = [effect for case in cases for effect in case["effects"]]
    shared = {
        name: value
        for name in (*_SUBJECTS, *_OBJECTS)
        if effects
        and _is_exact(value := effects[0].get(name))
        and all(effect.get(name) == value for effect in effects)
    }
    if shared.keys() & _OBJECTS:
        return {"unless": shared}, "exempt this case"
    places = [e.get("path") or case["cwd"] for case in cases for e in case["effects"] or [{}]]
    if places and all(_is_exact(place) and os.path.isabs(place) for place in places):
        by_path = all(effect.get("path") for effect in effects)
        purpose = "exempt this case" if effects and by_path else "exempt calls made there"
        return {"exempt": _globs(places, [case["project"] for case in cases])}, purpose
    return {"action": "warn"}, "make it a warning"


def _is_exact(value: object) -> bool:
    return isinstance(value, str) and bool(value) and MASK not in value and "…" not in value


def _globs(places: Sequence[str], projects: Sequence[str]) -> list[str]:
    """The latest few places or, if there are more, the folder within a project that has them."""
    distinct = list(dict.fromkeys(places))
    folder = os.path.commonpath(distinct)
    inside = any(root and wildcards.is_within(os.path.dirname(folder), root) for root in projects)
    if len(distinct) > _PATHS_LISTED and inside:
        return [f"{_glob(folder)}/**"]
    return [_glob(place) for place in distinct[:_PATHS_LISTED]]


def _glob(path: str) -> str:
    return wildcards.escape(paths.abbreviate(path))


def _merged(present: object, setting: Json) -> object:
    """The rule's entry with `setting` added, so that pasting it undoes nothing."""
    if present in ("off", False):
        return present
    entry = dict(present) if isinstance(present, dict) else {"action": present} if present else {}
    for key, value in setting.items():
        if key in entry and key != "action":
            old = entry[key] if isinstance(entry[key], list) else [entry[key]]
            new = [
                item for item in (value if isinstance(value, list) else [value]) if item not in old
            ]
            entry[key] = [*old, *new] if new else entry[key]
        else:
            entry[key] = value
    return entry["action"] if list(entry) == ["action"] else entry


def _flow(value: object) -> str:
    text: str = yaml.safe_dump(value, default_flow_style=True, sort_keys=False, width=1 << 20)
    return text.strip()
