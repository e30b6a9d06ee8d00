"""Checks one of a person's or a project's rule files, and adds it to the rules so far."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from guard.core.types import Rule
from guard.host.yamlfile import Document, InvalidFile
from guard.policy import examples, vocabulary
from guard.policy.builtin import located_rules
from guard.policy.grammars import compile_programs
from guard.policy.ruleset import RuleSet
from guard.policy.schema import RuleFile
from guard.policy.vocabulary import Problem

Json = dict[str, Any]
_NEEDS_TRUST = "could loosen other rules, so a project needs `guard trust` for it."


def added(
    base: RuleSet, document: Document, layer: str, *, may_loosen: bool, deadline: float = math.inf
) -> RuleSet:
    """`base` with the file's content. A draft may take the place of a rule with the same id."""
    data = document.validate(RuleFile).model_dump(exclude_defaults=True)
    rules = located_rules(document, data, layer)
    result = base.copy()
    result.extend_lists(data.get("lists", {}))
    _raise_for(document, _check_definitions(base, result, data, may_loosen))
    result.add_programs(compile_programs(data.get("programs", {})))
    _raise_for(document, _check_rules(result, rules, layer == "draft", deadline))
    return result


def _raise_for(document: Document, problems: Iterator[Problem]) -> None:
    if found := [document.problem(location, text) for location, text in problems]:
        raise InvalidFile(*found)


def _check_definitions(
    base: RuleSet, result: RuleSet, data: Json, may_loosen: bool
) -> Iterator[Problem]:
    for name in data.get("lists", {}):
        if name in base.lists and not may_loosen:
            yield ("lists", name), f"adding to the list `{name}` {_NEEDS_TRUST}"
    for name, program in data.get("programs", {}).items():
        if not may_loosen:
            yield ("programs", name), f"a grammar {_NEEDS_TRUST}"
        if "'reader':" in repr(program):
            yield ("programs", name), "`reader` names guard's own code, and is not for rule files."
        for location, text in vocabulary.check_grammar(program):
            yield ("programs", name, *location), text
    for index, rule in enumerate(data.get("rules", ())):
        for location, text in vocabulary.check_rule(rule, result.lists):
            yield ("rules", index, *location), text


def _check_rules(
    result: RuleSet, rules: list[Rule], replaces: bool, deadline: float
) -> Iterator[Problem]:
    policy = result.as_policy(examples.PROJECT)
    for index, rule in enumerate(rules):
        if (other := result.rules.get(rule["id"])) and not replaces:
            where = "built in" if other["layer"] == "built-in" else f"at {other['file']}"
            advice = "Change it under `rules:` in the config, or choose another id."
            yield ("rules", index, "id"), f"the rule `{rule['id']}` is already {where}. {advice}"
        for location, text in examples.failures(rule, policy, deadline):
            yield ("rules", index, *location), text
        result.rules[rule["id"]] = rule
