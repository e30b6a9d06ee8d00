"""A rule as it is written, and as it is compiled."""

from __future__ import annotations

from guard.core.conditions import as_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from guard.core.model import Json
    from guard.core.types import Rule

_LISTS = ("when", "unless", "notes", "match", "not_match", "tags", "exempt", "excepted")
_DEFAULTS: Json = {
    **dict.fromkeys(("owner", "url", "source", "project", "pack", "layer", "file"), ""),
    **dict.fromkeys(("opt_in", "requires", "limit")),
    **dict.fromkeys(("ladder", "overridden", "mandatory"), False),
    "unresolved": "pass",
    "enabled": True,
    "approvable": True,
}


def complete(written: Mapping[str, Any]) -> Rule:
    """The rule with every key. What it says has been validated already."""
    rule: Any = {**written, **_DEFAULTS, **written}
    rule |= {key: as_list(written.get(key)) for key in _LISTS}
    if required := rule["requires"]:
        rule["requires"] = {"when": [], "since": "edit", "match": []} | required
    if limit := rule["limit"]:
        rule["limit"] = {"count": 0, "per": "session"} | limit
    completed: Rule = rule
    return completed


def without_defaults(rule: Rule) -> Json:
    return {key: value for key, value in rule.items() if value and value != _DEFAULTS.get(key)}


def depends_on_history(rule: Rule) -> bool:
    """Whether the rule's action depends on what has happened before."""
    return bool(rule["ladder"] or rule["requires"] or rule["limit"])
