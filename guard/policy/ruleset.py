"""Rules, lists and grammars gathered from several files, and packed for the hook."""

from __future__ import annotations

import hashlib
import json
import marshal
from dataclasses import dataclass, field
from typing import Any

from guard.core.conditions import as_list
from guard.core.policy import Policy
from guard.core.types import Rule
from guard.policy import vocabulary
from guard.policy.prefilter import required_texts

Json = dict[str, Any]


@dataclass
class RuleSet:
    rules: dict[str, Rule] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)
    programs: dict[str, bytes | str] = field(default_factory=dict)
    shapes: dict[str, Json] = field(default_factory=dict)

    def copy(self) -> RuleSet:
        return RuleSet(dict(self.rules), dict(self.lists), dict(self.programs), dict(self.shapes))

    def extend_lists(self, lists: dict[str, list[str]]) -> None:
        for name, patterns in lists.items():
            self.lists[name] = [*self.lists.get(name, ()), *patterns]

    def add_programs(self, table: dict[str, Json | str]) -> None:
        for name, grammar in table.items():
            self.programs[name] = grammar if isinstance(grammar, str) else marshal.dumps(grammar)

    def pack(self, settings: Json, problems: list[str]) -> Json:
        active = {key: rule for key, rule in self.rules.items() if rule["action"] != "off"}
        index: dict[str, list[Any]] = {}
        for identifier, rule in active.items():
            for kind in vocabulary.kinds_of(rule["when"]):
                conditions = [c for c in rule["when"] if kind in as_list(c["effect"])]
                unsure = rule["unresolved"] == "ask"
                prefilter = ("", ()) if unsure else required_texts(conditions)
                index.setdefault(kind, []).append((identifier, *prefilter))
        return {
            "revision": self._revision(active, settings),
            "problems": problems,
            "settings": settings,
            "path_fields": vocabulary.load()["path_fields"],
            "rules": {key: marshal.dumps(dict[str, Any](rule)) for key, rule in self.rules.items()},
            "index": index,
            "requirements": [key for key, rule in active.items() if rule["requires"]],
            "lists": self.lists,
            "programs": self.programs,
            "shapes": marshal.dumps(self.shapes),
        }

    def as_policy(self, project: str) -> Policy:
        """A policy with no rules in force, against which examples can be analysed."""
        return Policy(RuleSet({}, self.lists, self.programs, self.shapes).pack({}, []), project)

    def _revision(self, rules: dict[str, Rule], settings: Json) -> str:
        placeless = [{k: v for k, v in rule.items() if k != "file"} for rule in rules.values()]
        parts = [placeless, self.lists, self.shapes, settings]
        content = json.dumps(parts, sort_keys=True, default=str)
        return hashlib.sha256(content.encode()).hexdigest()[:12]
