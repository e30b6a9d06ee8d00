"""A dry run of one call, as `guard explain --json` and the MCP server give it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guard.core.describe import describe_effects, describe_finding
from guard.core.model import blocks
from guard.pipeline import runner
from guard.policy.loading import load_policy

if TYPE_CHECKING:
    from guard.core.model import Json, ToolCall
    from guard.host.context import Context


def explain(context: Context, call: ToolCall, cwd: str) -> Json:
    """Judge a call without leaving a trace. With no agent session, no work is the agent's own."""
    policy = load_policy(context, cwd, write_cache=False)
    run = runner.dry_run(context, call, cwd, policy)
    decision = run.decision
    return {
        "version": 1,
        "verdict": decision.verdict,
        "runs": not blocks(decision.verdict),
        "findings": run.hide([describe_finding(finding) for finding in decision.findings]),
        "effects": run.hide(describe_effects(run.judgement.effects)),
        "cwd": cwd,
        "revision": policy.revision,
        "problems": runner.problems(run),
    }
