"""Which stages each kind of event passes through, and what happens when one fails."""

from __future__ import annotations

from guard.errors import describe
from guard.host import loading
from guard.pipeline.run import Run
from guard.state.store import StateError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.model import Event, Outcome
    from guard.policy.compiled import Policy

# Stages are named, not imported, so that an event loads only the modules that it uses.
STAGES: dict[str, tuple[str, ...]] = {
    "session_start": (
        "upkeep.prune",
        "survey.at_start",
        "ladder.review",
        "health.report",
        "priming.prime",
    ),
    "subagent_start": ("priming.prime",),
    "compaction": ("priming.compacted",),
    "turn_start": (
        "activity.begin_turn",
        "survey.at_start",
        "health.report",
        "priming.catch_up",
        "gate.begin_turn",
        "activity.deliver",
    ),
    "before_tool": (
        "rules.judge",
        "controls.apply",
        "ladder.apply",
        "gate.check",
        "undo.protect",
        "decision.announce",
        "health.report",
        "activity.deliver",
        "activity.start_call",
    ),
    "permission": ("rules.judge", "controls.apply", "gate.drop_consults", "decision.announce"),
    "after_tool": ("activity.end_call", "ladder.record", "verifier.verify", "activity.deliver"),
    "other": (),
}


def process(event: Event, policy: Policy, now: float) -> Outcome:
    """Run the event's stages. One that fails opens and says so, and the rest still run."""
    run = Run(event, policy, now)
    for stage in STAGES[event.kind]:
        try:
            loading.function(f"guard.pipeline.{stage}")(run)
        except StateError as error:
            run.state_failed(error)
            _report(run, stage, f"guard: {error}. Rules still apply.")
        except Exception as error:
            _report(run, stage, f"guard: the stage {stage} failed: {describe(error)}")
    return run.outcome


def _report(run: Run, stage: str, notice: str) -> None:
    if notice in run.outcome.notices:
        return
    run.outcome.notices.append(notice)
    try:
        run.log("error", stage=stage, message=notice)
    except Exception:
        pass  # the log may be what failed, and the person has the notice
