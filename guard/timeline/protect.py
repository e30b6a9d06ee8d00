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
    """A dry run only finds out whether there would be room."""
    effects = [effect for effect in run.judgement.effects if _may_destroy(effect, run)]
    if not effects or not run.policy.settings["undo"]["snapshot_mb"]:
        return
    if run.decision.verdict in ("consult", "deny"):
        return
    from guard.timeline import capture

    try:
        run.view.snapshot = capture.before_call(run, effects)
    except (GuardError, OSError) as error:
        _report_no_snapshot(run, effects[0], describe(error))


def _report_no_snapshot(run: Run, effect: Effect, cause: str) -> None:
    message = f"No snapshot could be taken ({cause}), so `guard undo` cannot bring this back."
    run.judgement.findings.append(Finding(RULE, "ask", message, effect))
    # What the person has let through, knowing this or not, is not held a second time.
    if not blocks(run.decision.verdict):
        run.outcome.notices.append(f"guard: {message}")


def prune(run: Run) -> None:
    from guard.timeline import snapshots

    snapshots.prune(run.context, run.policy.settings["undo"])
