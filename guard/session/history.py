"""What earlier calls mean for a finding: its rule's level, requirement and limit."""

from __future__ import annotations

from guard.core.decision import History
from guard.core.rules import depends_on_history
from guard.state.store import StateError, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Finding
    from guard.core.types import Rule
    from guard.run import Run
    from guard.session.rung import Rung


def look_up(run: Run) -> None:
    for finding in run.judgement.findings:
        rule = finding.definition
        if not rule or not depends_on_history(rule) or finding in run.view.history:
            continue
        try:
            history = _assess(run, rule, finding)
        except StateError as error:
            history = History()
            if rule["requires"] or rule["limit"]:
                history = History(unknown=True, remark=f"(Earlier calls are not known: {error}.)")
        run.view.history[finding] = history


def _assess(run: Run, rule: Rule, finding: Finding) -> History:
    from guard.session.ledger import Ledger

    session = None if run.dry_run else run.session
    store = session.store if session else Store(run.context, read_only=True)
    rung = Ledger(store, run.policy).current(rule, run.now)
    faults = []
    if rule["requires"] and finding.effect and not rung.retired:
        from guard.session import requirements

        faults.append(requirements.unmet(run, rule, rule["requires"], finding.effect, session))
    if rule["limit"] and not rung.retired:
        from guard.session.limits import Uses

        faults.append(Uses(run, rule, rule["limit"], store, session).exceeded())
    if faults and not any(faults):
        return History(excused=True)
    return at_rung(rule, rung, " ".join(filter(None, faults)))


def at_rung(rule: Rule, rung: Rung, fault: str = "") -> History:
    """The ladder only ever adds to the action that a rule is written with."""
    escalated = rule["ladder"] and rung.level != "soft"
    if escalated and rule["action"] != "deny" and not rung.pinned:
        fault = f"{fault} This rule now refuses, because it kept being broken.".strip()
    return History(excused=rung.retired, escalated=escalated, remark=fault)
