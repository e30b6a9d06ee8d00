"""For a rule that the person keeps overriding, the narrowest config line that would end that."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import yaml

from guard.core import wildcards
from guard.core.conditions import as_list
from guard.host import yamlfile
from guard.log.wording import count
from guard.policy.loading import load_policy

if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.host.context import Context
    from guard.report.figures import Figures

_HABIT = 2
_MOST_RULES = 20
_MOST_LISTED = 4
# The fields that say what acts, and on what.
_NAMING = ("program", "host", "target", "database", "branch", "tag", "server", "tool")
# In the log, these stand for a part that is secret, or was not known, or was cut.
_INEXACT = re.compile(r"\[masked\]|…|\$|characters left out")


@dataclass(frozen=True)
class Exemption:
    rule: str
    frequency: str
    example: str
    instruction: str
    line: str


def suggest(context: Context, figures: Figures) -> list[Exemption]:
    found = []
    for rule, times in figures.overrides.most_common(_MOST_RULES):
        if times >= _HABIT:
            cases, frequency = figures.cases[rule], f"overridden {count(times, 'time')}"
            found.append(
                Exemption(rule, frequency, cases[0]["call"], *_remedy(context, rule, cases))
            )
    return found


def _remedy(context: Context, rule: str, cases: Sequence[Json]) -> tuple[str, str]:
    """What to do, and the line to do it with."""
    policy = load_policy(context, cases[0]["project"] or os.devnull, write_cache=False)
    definition = policy.rule(rule)
    if not definition:
        return "It is not a rule that the config can change now.", ""
    config = os.path.join(context.config_dir, "config.yaml")
    configured, where = _configured_rules(config), context.abbreviate(config)
    present = (configured or {}).get(rule)
    setting, purpose = _narrowest(context, cases)
    if "action" in setting and definition.get("ladder") and definition["action"] == "warn":
        return "It is the ladder that refuses. To end that, run:", f"guard policy pin {rule} soft"
    entry = {rule: _merged(present, setting)}
    if entry[rule] == present:
        return f"{where} now covers it.", ""
    if configured is None:
        return f"To {purpose}, add this to {where}:", f"rules: {_flow(entry)}"
    verb = "add this" if present is None else "make this its entry"
    return f"To {purpose}, {verb} under `rules` in {where}:", _flow(entry)[1:-1]


def _configured_rules(config: str) -> Json | None:
    try:
        data = yamlfile.load(config).data
    except yamlfile.InvalidFile:
        return None  # absent, or broken and already reported with the policy's problems
    if not isinstance(data, dict) or "rules" not in data:
        return None
    return data["rules"] if isinstance(data["rules"], dict) else {}


def _narrowest(context: Context, cases: Sequence[Json]) -> tuple[Json, str]:
    effects = [effect for case in cases for effect in case["effects"]]
    if effects and all(_is_path(effect.get("path")) and "host" not in effect for effect in effects):
        globs = _globs(context, [effect["path"] for effect in effects], cases)
        return {"exempt": globs}, "exempt this path" if len(globs) == 1 else "exempt these paths"
    condition = {name: test for name in _NAMING if (test := _test_for(name, effects))}
    if condition.keys() - {"program"}:
        return {"unless": condition}, "exempt this case"
    folders = [effect.get("cwd") or case["cwd"] for case in cases for effect in case["effects"]]
    if folders and all(map(_is_path, folders)) and not any("path" in e for e in effects):
        return {"exempt": _globs(context, folders, cases)}, "exempt calls made there"
    return {"action": "warn"}, "make it a warning"


def _is_path(value: object) -> bool:
    return isinstance(value, str) and value[:1] == "/" and not _INEXACT.search(value)


def _test_for(field: str, effects: Sequence[Json]) -> object:
    """A test that the field passes in all these effects and in as few others as may be."""
    lists = [as_list(effect.get(field)) for effect in effects]
    values = list(dict.fromkeys(str(value) for values in lists for value in values))
    inexact = any(_INEXACT.search(value) or "*" in value or value[:1] == "!" for value in values)
    if not values or not all(lists) or inexact or len(values) > _MOST_LISTED:
        return None
    test = values if len(values) > 1 else values[0]
    # Otherwise naming one exempt target would exempt all that are named with it.
    return {"only": test} if any(isinstance(e[field], list) for e in effects) else test


def _globs(context: Context, places: Sequence[str], cases: Sequence[Json]) -> list[str]:
    """The latest few places or, if there are more, the folder within a project that has them."""
    distinct = list(dict.fromkeys(places))
    folder = os.path.commonpath(distinct)
    projects = (case["project"] for case in cases)
    inside = any(root and wildcards.is_within(os.path.dirname(folder), root) for root in projects)
    if len(distinct) > _MOST_LISTED and inside:
        return [f"{_glob(context, folder)}/**"]
    return [_glob(context, place) for place in distinct[:_MOST_LISTED]]


def _glob(context: Context, path: str) -> str:
    return wildcards.escape(context.abbreviate(path))


def _merged(present: object, setting: Json) -> object:
    """The rule's entry with `setting` added, so that pasting it undoes nothing."""
    if present in ("off", False):
        return present
    entry = dict(present) if isinstance(present, dict) else {"action": present} if present else {}
    for key, value in setting.items():
        if key in entry and key != "action":
            old = as_list(entry[key])
            new = [item for item in as_list(value) if item not in old]
            entry[key] = [*old, *new] if new else entry[key]
        else:
            entry[key] = value
    return entry["action"] if list(entry) == ["action"] else entry


def _flow(value: object) -> str:
    text: str = yaml.safe_dump(value, default_flow_style=True, sort_keys=False, width=1 << 20)
    return text.strip()
