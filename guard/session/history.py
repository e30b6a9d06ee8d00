"""What earlier calls mean for a finding: its rule's level, requirement and limit."""

from __future__ import annotations

from guard.core.decision import History, SessionView
from guard.core.rules import depends_on_history
from guard.state.store import StateError, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from guard.core.model import Finding
    from guard.core.policy import Policy
    from guard.core.types import Rule
    from guard.host.context import Context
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


def levels_only(context: Context, policy: Policy, findings: Iterable[Finding]) -> SessionView:
    """Outside an agent session the ladder still holds, but order and amount cannot be judged."""
    from guard.session.ledger import Ledger

    view, levels = SessionView(), {}
    for finding in findings:
        rule = finding.definition
        if not rule or not depends_on_history(rule):
            continue
        if rule["requires"] or rule["limit"]:
            levels[finding.rule] = History(excused=True)
        elif finding.rule not in levels:
            try:
                ledger = Ledger(Store(context, read_only=True), policy)
                levels[finding.rule] = at_rung(rule, ledger.current(rule, context.now))
            except StateError:
                levels[finding.rule] = History()
        view.history[finding] = levels[finding.rule]
    return view


def _assess(run: Run, rule: Rule, finding: Finding) -> History:
    from guard.session.ledger import Ledger

    session = None if run.dry_run else run.session
    store = session.store if session else Store(run.context, read_only=True)
    rung = Ledger(store, run.policy).current(rule, run.now)
    faults = []
    if rule["requires"] and finding.effect and not rung.retired:
        from guard.session import requirements

        faults.append(requirements.unmet(run, rule, finding.effect, session))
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
