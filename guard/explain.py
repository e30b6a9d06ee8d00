"""A dry run of one call, as `guard explain --json` and the MCP server give it."""

from __future__ import annotations

from typing import Any

from guard.analysis.evaluate import judge
from guard.core.describe import describe_effects, describe_finding
from guard.core.errors import describe
from guard.core.model import ToolCall, blocks
from guard.observe.disk import DiskFacts
from guard.policy.loading import load_policy
from guard.state import pause


def explain(call: ToolCall, cwd: str) -> dict[str, Any]:
    """Judge a call without leaving a trace. With no agent session, no work is the agent's own."""
    policy = load_policy(cwd, write_cache=False)
    judgement = judge(call, cwd, policy, DiskFacts())
    if paused := pause.current():
        paused.lift(judgement.findings)
    verdict = judgement.verdict
    verdict = "deny" if verdict == "ask" and policy.settings["ask"] == "deny" else verdict
    failures = [f"not all of the call was checked: {describe(e)}" for e in judgement.failures[:1]]
    verdict = "deny" if failures and policy.settings["on_error"] == "deny" else verdict
    return {
        "version": 1,
        "verdict": verdict,
        "runs": not blocks(verdict),
        "findings": [describe_finding(finding) for finding in judgement.findings],
        "effects": describe_effects(judgement.effects),
        "cwd": cwd,
        "revision": policy.revision,
        "problems": policy.problems + failures + ([paused.describe()] if paused else []),
    }
