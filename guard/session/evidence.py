"""Counts breaks, overrides and uses as calls go by, and tells the person when a rule moves."""

from __future__ import annotations

from guard.core.model import Finding, blocks, rank
from guard.session.history import action_at
from guard.session.ledger import Ledger, ladder_rules, scope_of, turn_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.core.scope import Occasion
    from guard.run import Run
    from guard.session.rung import Rung

_MOST_REMINDERS = 3  # besides the rules at verify
_MEANINGS = {
    "soft": "It acts as it is written again.",
    "hard": "It refuses. `guard policy demote {}` lowers it.",
    "verify": "It refuses, and its note must be read. `guard policy demote {}` lowers it.",
}


def before_tool(run: Run) -> None:
    ledger = Ledger(run.session.store, run.policy)
    rules = [run.policy.rule(identifier) or {} for identifier in run.facts.standings]
    if not all(map(ledger.has, rules)):
        review(run)  # or this break would start a new count, in the place of a lost one
    for rule in rules if run.judgement.verdict != "deny" else ():
        if rule.get("limit") and not (rung := ledger.current(rule, run.now)).retired:
            _claim(run, rule, rung)
    actions = {finding.rule: finding.action for finding in reversed(run.judgement.findings)}
    excused = {finding.rule for finding in run.judgement.findings if finding.opt_in}
    for rule in rules:
        identifier = rule["id"]
        if not rule.get("ladder") or identifier not in actions or identifier in excused:
            continue
        if "approval" in run.details:
            if blocks(run.facts.standings[identifier][1]):
                _count_override(run, ledger, rule)
        elif rank(actions[identifier]) >= rank("ask"):
            # The call may never run, so the attempt is the evidence.
            if _count_break(run, ledger, rule).level == "verify":
                from guard.notes.stages import gate

                gate.require(run, rule["notes"])
            if actions[identifier] == "ask":
                run.memo.setdefault("asks", []).append(identifier)
        elif not run.paused:
            run.memo.setdefault("breaks", []).append(identifier)


def after_tool(run: Run) -> None:
    """The call has run: so a warning went unheeded, or the person has said yes to a question."""
    ledger = Ledger(run.session.store, run.policy)
    for key, count in (("breaks", _count_break), ("asks", _count_override)):
        for rule in filter(None, map(run.policy.rule, run.memo.get(key, ()))):
            count(run, ledger, rule)


def review(run: Run) -> None:
    """Make the moves that time has made due, and recover what a lost state knew."""
    rules = ladder_rules(run.policy)
    if not rules:
        return
    ledger = Ledger(run.session.store, run.policy)
    if any(not ledger.has(rule) or ledger.current(rule, run.now).moves for rule in rules):
        from guard.session import ladder

        for standing in ladder.escalate(run.policy, rebuild=False, dry_run=False):
            run.outcome.notices += [_notice(standing.rule, move) for move in standing.rung.moves]


def reminders(run: Run) -> list[str]:
    ledger = Ledger(run.session.store, run.policy)
    rules = (rule for rule in ledger.known() if rule.get("ladder") and rule["action"] != "off")
    rungs = ((rule, ledger.current(rule, run.now)) for rule in rules)
    live = [(rule, rung) for rule, rung in rungs if not rung.retired]
    live.sort(key=lambda pair: (-len(pair[1].breaks), -pair[1].last_hit))
    always = [rule for rule, rung in live if rung.level == "verify"]
    lately = [rule for rule, rung in live if rung.level != "verify" and rung.breaks]
    return [_reminder(rule) for rule in always + lately[:_MOST_REMINDERS]]


def _reminder(rule: Json) -> str:
    examples = [f"Not `{example}`: " for example in rule["match"] if isinstance(example, str)]
    opening = examples[0] if examples and not (rule.get("requires") or rule.get("limit")) else ""
    notes = f" Read: {', '.join(rule['notes'])}." if rule["notes"] else ""
    return f"{opening}{rule['message']}{notes} [{rule['id']}]"


def _claim(run: Run, rule: Json, rung: Rung) -> None:
    from guard.session import limits

    occasion, judged = run.facts.standings[rule["id"]]
    fault = limits.claim(rule, occasion, run.session, run.now)
    if fault and judged == "pass" and "approval" not in run.details:
        run.facts.standings[rule["id"]] = (occasion, action_at(rule, rung))
        _add_finding(run, rule, occasion, fault)


def _add_finding(run: Run, rule: Json, occasion: Occasion, fault: str) -> None:
    """Another hook took the last use after the rules had passed this call."""
    from guard.core.messages import fill
    from guard.session import controls

    message = f"{fill(rule['message'], occasion.effect, occasion.scope)} {fault}"
    action = run.facts.standings[rule["id"]][1]
    run.judgement.findings.append(
        Finding(rule["id"], action, message, occasion.effect, rule["notes"])
    )
    controls.apply(run)


def _count_break(run: Run, ledger: Ledger, rule: Json) -> Rung:
    from guard.secrets.mask import mask

    turn = turn_key(run.event.agent, run.event.session, run.session.turn)
    held = run.event.kind == "before_tool"
    with ledger.store:
        rung = ledger.get(rule)
        is_new = rung.broken(turn, run.now, held=held)
        ledger.put(rule, rung)

    if is_new and run.event.call:
        summary = mask(run.event.call.summary())[:200]
        about = {"decision": run.memo.get("decision"), "held": held, "call": summary}
        logged = _log(run, "evidence", rule, **about)
        # A held call's decision is logged later, so there it is the decision that points here.
        run.details.setdefault("evidence", []).append(logged)
    _announce(run, rule, rung)
    return rung


def _count_override(run: Run, ledger: Ledger, rule: Json) -> None:
    with ledger.store:
        rung = ledger.get(rule)
        rung.overridden(run.now)
        ledger.put(rule, rung)
    _log(run, "control", rule, control="override")
    _announce(run, rule, rung)


def _log(run: Run, kind: str, rule: Json, **fields: object) -> str:
    return run.log(kind, rule=rule["id"], scope=scope_of(rule, run.policy), **fields)


def _announce(run: Run, rule: Json, rung: Rung) -> None:
    for move in rung.moves:
        run.outcome.notices.append(_notice(rule["id"], move))
        _log(run, "escalation", rule, **move)


def _notice(identifier: str, move: Json) -> str:
    meaning = _MEANINGS[move["to"]].format(identifier)
    return f"guard: {identifier} went from {move['from']} to {move['to']}: {move['why']}. {meaning}"
