"""Puts the findings into words for the agent, and the decision into the log."""

from __future__ import annotations

from guard.core.model import blocks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.run import Run


def announce(run: Run) -> None:
    findings, event = run.judgement.findings, run.event
    if not findings or not event.call:
        return
    from guard.core import wording

    verdict = run.judgement.verdict
    if verdict == "ask" and not run.can_ask:
        verdict = "deny"
    if blocks(verdict):
        run.outcome.hold(verdict, wording.refusal(verdict, findings, run.details.get("snapshot")))
    elif verdict == "warn":
        run.outcome.context.append(wording.warning(findings))
    if event.kind == "permission" and verdict != "deny":
        return  # the same call is logged at its own before-tool event
    try:
        if verdict == "deny":
            from guard.session import approvals

            approvals.offer(run)
    finally:
        _record(run, verdict)


def _record(run: Run, verdict: str) -> None:
    from guard.core.describe import describe_effects, describe_finding

    call, findings = run.event.call, run.judgement.findings
    assert call
    rules = list(dict.fromkeys(finding.rule for finding in findings))
    opt_ins = [finding.opt_in for finding in findings if finding.opt_in]
    run.memo |= {"rules": rules, "summary": run.mask(call.summary())[:200]}
    run.memo["decision"] = run.log(
        "decision",
        tool=call.tool,
        input=call.input,
        verdict=verdict,
        rules=rules,
        findings=[
            describe_finding(finding) | {"definition": _definition(run, finding.rule)}
            for finding in findings
        ],
        effects=describe_effects(run.judgement.effects),
        **run.details | ({"opt_in": opt_ins[0]} if opt_ins else {}),
    )


def _definition(run: Run, identifier: str) -> dict[str, object]:
    left_out = ("match", "not_match", "enabled")
    rule = run.policy.rule(identifier) or {}
    return {key: value for key, value in rule.items() if value and key not in left_out}
