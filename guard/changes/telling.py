"""Telling the agent and the log of rules that a change has broken."""

from __future__ import annotations

from guard.core import wording
from guard.core.describe import describe_finding
from guard.core.model import rank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from guard.core.model import Finding
    from guard.run import Run

_MOST_LOGGED = 50


def listing(opening: str, findings: list[Finding]) -> str:
    return "\n".join([opening, *wording.items(findings)])


def is_told(finding: Finding) -> bool:
    return rank(finding.action) >= rank("warn")


def record(
    run: Run, outcome: Literal["told", "sent-back", "left"], findings: list[Finding]
) -> None:
    """Log the findings, and count them against their rules on the ladder."""
    if not findings:
        return
    rules = list(dict.fromkeys(finding.rule for finding in findings))
    described = [describe_finding(finding) for finding in findings[:_MOST_LOGGED]]
    run.memo["decision"] = run.log("unmet", outcome=outcome, rules=rules, findings=described)
    broken = {f.rule: f.definition for f in findings if is_told(f) and f.definition}
    if on_ladder := [rule for rule in broken.values() if rule["ladder"]]:
        from guard.session import evidence

        evidence.count_breaks(run, on_ladder)
