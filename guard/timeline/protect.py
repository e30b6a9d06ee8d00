"""Takes a snapshot before a call that destroys unsaved work goes ahead or is put to the person."""

from __future__ import annotations

from guard.core.errors import GuardError, describe
from guard.core.holes import has_hole
from guard.core.model import Finding, blocks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Effect
    from guard.run import Run

RULE = "guard.no-snapshot"


def _may_destroy(effect: Effect, run: Run) -> bool:
    fields = effect.fields
    if effect.kind == "delete" or (effect.kind == "write" and fields["mode"] == "replace"):
        path = fields.get("moved_from") or fields["path"]
        return not fields.get("host") and (has_hole(path) or bool(run.facts.kind(path)))
    return effect.kind in ("git.discard", "git.drop")


def protect(run: Run) -> None:
    judgement, settings = run.judgement, run.policy.settings
    is_asked = judgement.verdict == "ask" and run.can_ask
    is_refused = blocks(run.outcome.verdict) or (blocks(judgement.verdict) and not is_asked)
    if is_refused or not settings["undo"]["snapshot_mb"] or not run.event.call:
        return
    effects = [effect for effect in judgement.effects if _may_destroy(effect, run)]
    if not effects:
        return
    from guard.timeline import capture

    try:
        if snapshot := capture.before_call(run, effects):
            run.details["snapshot"] = snapshot
    except (GuardError, OSError) as error:
        _report_no_snapshot(run, effects[0], describe(error))


def _report_no_snapshot(run: Run, effect: Effect, cause: str) -> None:
    message = f"No snapshot could be taken ({cause}), so `guard undo` cannot bring this back."
    run.judgement.findings.append(Finding(RULE, "ask", message, effect))
    # What the person has let through, knowing this or not, is not held a second time.
    if "approval" in run.details or (run.pause and run.pause.everything):
        run.judgement.findings[-1].action = "log"
        run.outcome.notices.append(f"guard: {message}")
    else:
        from guard.session import approvals

        approvals.redeem(run)
