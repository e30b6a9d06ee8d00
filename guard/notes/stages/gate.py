"""The consult gate. An open gate costs a tool call one mark, and loads nothing of the index."""

from __future__ import annotations

from guard.core.decision import is_mandatory
from guard.core.model import blocks
from guard.notes.stages import consults
from guard.notes.stages.gate_state import GateState

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from guard.run import Run


def _is_lifted(run: Run) -> bool:
    """During a pause, and for the model command that guard itself started."""
    return run.is_paused_for("gate") or bool(run.context.env.get("GUARD_NESTED"))


def begin_turn(run: Run) -> None:
    if run.event.human and not run.event.subagent:
        from guard.notes.stages import prompt_notes

        prompt_notes.offer(run)


def skip_briefings(run: Run) -> None:
    """Let no `consult` rule hold the call."""
    run.view.briefings = dict.fromkeys(finding.rule for finding in run.judgement.findings)


def check(run: Run) -> None:
    lifted = _is_lifted(run)
    due = [finding for finding in run.decision.findings if finding.action == "consult"]
    due = [finding for finding in due if not lifted or is_mandatory(finding)]
    skip_briefings(run)  # first, so that no failure below can leave the call held for ever
    for notes in run.required_notes:
        require(run, notes)
    if due:
        from guard.notes.stages import rule_notes

        rule_notes.hand_over(run, due)
    call = run.event.call
    if lifted or call is None:
        return
    if consult := consults.find(run):
        from guard.secrets.mask import mask

        run.memo["consult"] = mask(consult)
    gate = GateState(run)
    if gate.advice:
        with gate:
            run.outcome.context += gate.advice
            gate.advice = []
    if gate.shut and call.role == "action" and not blocks(run.decision.rule_verdict):
        from guard.notes.stages import holding

        holding.hold_if_due(run, gate)


def require(run: Run, notes: Sequence[str]) -> None:
    """Shut the gate until these notes are read or, if there are none, until any consult."""
    if _is_lifted(run):
        return
    from guard.notes.library import Library
    from guard.notes.vault import Vault

    library = Library(Vault.of(run.context, run.policy), "quick")
    paths = [path for name in notes for path in library.find(name)[:1]]
    with GateState(run) as gate:
        gate.name(paths)
        gate.unread += [path for path in paths if path not in gate.read + gate.unread]
        if not paths and not gate.read:
            gate.awaits = gate.awaits or "rule"
