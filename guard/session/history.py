"""The action that a rule's level, requirement or limit gives it now. Nothing here writes."""

from __future__ import annotations

import time

from guard.core.model import rank
from guard.session.ledger import Ledger
from guard.state.store import StateError, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from guard.core.model import Json, Verdict
    from guard.core.scope import Occasion
    from guard.session.rung import Rung
    from guard.state.sessions import Session


def standing(
    rule: Json, occasion: Occasion, session: Callable[[], Session] | None
) -> tuple[Verdict, str]:
    """The action and a remark for the agent. `explain` and `replay` have no `session`."""
    try:
        current = session() if session else None
        return _assess(rule, occasion, current.store if current else Store(read_only=True), current)
    except StateError as error:
        if not rule.get("requires") and not rule.get("limit"):
            return rule["action"], ""
        # Nothing that the agent does could be recorded, so a hold would never end.
        return min(rule["action"], "warn", key=rank), f"(Earlier calls are not known: {error}.)"


def _assess(
    rule: Json, occasion: Occasion, store: Store, session: Session | None
) -> tuple[Verdict, str]:
    rung = Ledger(store, occasion.scope.policy).current(rule, time.time())
    faults = []
    if rung.retired:
        return "pass", ""
    if rule.get("requires"):
        from guard.session import requirements

        faults.append(requirements.unmet(rule, occasion, session))
    if rule.get("limit"):
        from guard.session import limits

        faults.append(limits.exceeded(rule, occasion, store, session))
    if faults and not any(faults):
        return "pass", ""
    return action_at(rule, rung), " ".join(filter(None, [*faults, _remark(rule, rung)]))


def action_at(rule: Json, rung: Rung) -> Verdict:
    """The ladder only ever adds to the action that a rule is written with."""
    action: Verdict = rule["action"]
    return "deny" if rule.get("ladder") and rung.level != "soft" else action


def _remark(rule: Json, rung: Rung) -> str:
    if action_at(rule, rung) == rule["action"] or rung.pinned:
        return ""
    return "This rule now refuses, because it kept being broken."
