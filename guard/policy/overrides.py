"""Applies a config file. One that may not loosen has each loosening entry left out and reported."""

from __future__ import annotations

from typing import Any

from guard.host.yamlfile import Document, Location, suggest
from guard.policy import vocabulary
from guard.policy.ruleset import RuleSet

Json = dict[str, Any]
# The settings that a project may set, each with its values from the loosest to the strictest.
_ORDERED = {
    "ask": ("ask", "deny"),
    "on_error": ("pass", "deny"),
    "gate": ("off", "relevant", "strict"),
}
_ACTIONS = ("off", "log", "warn", "consult", "ask", "deny")


class Config:
    def __init__(self, document: Document, given: Json, may_loosen: bool) -> None:
        self._document = document
        self._given = given
        self._may_loosen = may_loosen
        self.problems: list[str] = []

    def apply(self, settings: Json, rules: RuleSet) -> Json:
        """Change `rules` in place, and return the new settings."""
        for key, value in self._given.items():
            if key == "packs":
                self._switch_packs(value, rules)
            elif key == "rules":
                for identifier, override in value.items():
                    self._override(identifier, override, rules)
            elif key != "version" and self._allows([key], _tightens(key, settings[key], value)):
                settings = _merged(settings, {key: value})
        return settings

    def _report(self, location: Location, text: str) -> None:
        self.problems.append(self._document.problem(location, text))

    def _allows(self, location: Location, tightens: bool) -> bool:
        if not tightens and not self._may_loosen:
            name = ".".join(map(str, location))
            advice = "A project can only tighten, unless the person runs `guard trust`."
            self._report(location, f"`{name}` is ignored. {advice}")
        return tightens or self._may_loosen

    def _switch_packs(self, wanted: dict[str, bool], rules: RuleSet) -> None:
        packs = {rule["pack"] for rule in rules.rules.values()}
        for pack, enabled in wanted.items():
            if pack not in packs:
                self._report(["packs", pack], f"unknown pack `{pack}`.{suggest(pack, packs)}")
            elif self._allows(["packs", pack], tightens=enabled):
                members = (rule for rule in rules.rules.values() if rule["pack"] == pack)
                rules.rules |= {rule["id"]: rule | {"enabled": enabled} for rule in members}

    def _override(self, identifier: str, override: Json, rules: RuleSet) -> None:
        at = ["rules", identifier]
        if identifier not in rules.rules:
            # A person's config may name a rule of a project that is not the current one.
            built_in = (key for key, rule in rules.rules.items() if rule["layer"] == "built-in")
            is_mistake = identifier.partition(".")[0] in {key.partition(".")[0] for key in built_in}
            hint = " `packs:` turns a whole pack off." if "*" in identifier else ""
            if (
                (hint := hint or suggest(identifier, rules.rules))
                or is_mistake
                or not self._may_loosen
            ):
                self._report(at, f"unknown rule `{identifier}`.{hint}")
            return
        rule = rules.rules[identifier] = rules.rules[identifier].copy()
        if action := override.get("action"):
            tightens = _ACTIONS.index(action) >= _ACTIONS.index(rule["action"])
            if self._allows(at, tightens):
                rule |= {"action": action, "enabled": True, "overridden": True}
        kinds = vocabulary.kinds_of(rule["when"])
        mistakes = list(vocabulary.check_conditions(override.get("unless", []), rules.lists, kinds))
        for location, text in mistakes:
            self._report([*at, "unless", *location], text)
        for key in ("exempt", "unless", "opt_in", "ladder"):
            value = override.get(key)
            if value is None or (key == "unless" and mistakes):
                continue
            if not self._allows([*at, key], tightens=key == "ladder" and value):
                continue
            if key == "exempt":
                rule["exempt"] = rule["exempt"] + value
            elif key == "unless":
                rule["excepted"] = rule["excepted"] + value
            elif key == "opt_in":
                rule["opt_in"] = value
            else:
                rule["ladder"] = value


def _tightens(key: str, current: Any, wanted: Any) -> bool:
    order = _ORDERED.get(key)
    return wanted == current or (order is not None and order.index(wanted) > order.index(current))


def _merged(base: Json, changes: Json) -> Json:
    nested = {
        key: _merged(base[key], value)
        for key, value in changes.items()
        if isinstance(value, dict) and isinstance(base.get(key), dict)
    }
    return base | changes | nested


def switch_off_packs(rules: RuleSet) -> None:
    disabled = (rule for rule in rules.rules.values() if not rule["enabled"])
    rules.rules |= {rule["id"]: rule | {"action": "off"} for rule in disabled}
