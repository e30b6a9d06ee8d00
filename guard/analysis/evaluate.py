"""From a tool call to its effects, and on to the rules that fire on them."""

from __future__ import annotations

from guard.analysis.calls import analyse
from guard.core.findings import find
from guard.core.scope import Scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.facts import Facts
    from guard.core.model import Judgement, ToolCall
    from guard.core.policy import Policy


def judge(call: ToolCall, cwd: str, policy: Policy, facts: Facts) -> Judgement:
    analysis = analyse(call, cwd, policy, facts)
    return find(analysis.effects, Scope(policy, facts), analysis.failures)
