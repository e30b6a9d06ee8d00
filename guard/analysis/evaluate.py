"""The one evaluator: the hook, `explain`, `selftest` and `replay` all call `judge`."""

from __future__ import annotations

from guard.analysis.calls import analyse
from guard.core import matching
from guard.core.conditions import as_list
from guard.core.errors import GuardError, LimitReached, describe
from guard.core.model import Finding, Judgement, rank
from guard.core.scope import Occasion, Scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from guard.core.facts import Facts
    from guard.core.model import Effect, Json, ToolCall
    from guard.core.policy import Policy

LIMIT_RULE = "guard.limit"
_MOST_PER_RULE = 20


def judge(call: ToolCall, cwd: str, policy: Policy, facts: Facts) -> Judgement:
    analysis = analyse(call, cwd, policy, facts)
    scope = Scope(policy, facts)
    limits = [effect for effect in analysis.effects if effect.kind == "limit"]
    found: dict[str, list[Finding]] = {}
    analysis.budget.restart()
    try:
        # A loop or a long script has the same effect many times over, and once is enough.
        for effect in {repr(effect): effect for effect in analysis.effects}.values():
            analysis.budget.check_time()
            for rule in _candidates(effect, scope):
                group = found.setdefault(rule["id"], [])
                try:
                    if len(group) < _MOST_PER_RULE:
                        group += filter(None, [_find(rule, effect, scope, call, analysis.effects)])
                except LimitReached:
                    raise
                except Exception as error:
                    analysis.failures.append(GuardError(f"{rule['id']} failed: {describe(error)}"))
        reasons = [effect.fields["reason"] for effect in limits]
    except LimitReached as limit:
        reasons = [str(limit)]
    findings = [finding for group in found.values() for finding in group]
    findings += [limit_finding(reason) for reason in reasons[:1]]
    findings.sort(key=lambda finding: -rank(finding.action))
    return Judgement(analysis.effects, findings, analysis.failures)


def limit_finding(reason: str) -> Finding:
    advice = "Split it into smaller calls."
    return Finding(LIMIT_RULE, "ask", f"This call cannot be checked: {reason}. {advice}")


def _candidates(effect: Effect, scope: Scope) -> Iterator[Json]:
    haystacks = {"": ""}
    for identifier, field, needles in scope.policy.candidates(effect.kind):
        if field not in haystacks:
            value = (
                matching.spellings(effect, scope) if field == "path" else effect.fields.get(field)
            )
            haystacks[field] = "\n".join(map(str, as_list(value))).lower()
        haystack = haystacks[field]
        for needle in needles or ("",):
            if needle in haystack:
                yield scope.policy.rule(identifier) or {}
                break


def _find(
    rule: Json, effect: Effect, scope: Scope, call: ToolCall, effects: list[Effect]
) -> Finding | None:
    answer = matching.fires(rule, effect, scope)
    if answer is False:
        return None
    from guard.core.messages import fill

    action, message = rule["action"], fill(rule["message"], effect, scope)
    if rule.get("ladder") or rule.get("requires") or rule.get("limit"):
        action, remark = scope.facts.standing(rule, Occasion(effect, effects, call, scope))
        message = f"{message} {remark}".strip()
    if action == "pass":
        return None
    if answer is None and action == "deny":
        action = "ask"
    finding = Finding(rule["id"], action, message, effect, rule["notes"])
    if (variable := rule.get("opt_in")) and _opts_in(variable, effect, effects):
        finding.action, finding.opt_in = "log", variable
    return finding


def _opts_in(variable: str, effect: Effect, effects: list[Effect]) -> bool:
    """The variable must be set for this one command. Exporting it would cover all that follow."""
    exports = (e for e in effects if e.kind == "run" and e.fields["program"] == "export")
    is_exported = any(variable in export.fields["args"] for export in exports)
    return f"{variable}=1" in effect.fields.get("env", ()) and not is_exported
