"""Which stages each kind of event passes through, and what happens when one fails."""

from __future__ import annotations

from guard.core.errors import describe
from guard.host import loading
from guard.run import Run
from guard.state.store import StateError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Event, Outcome
    from guard.core.policy import Policy

# Stages are named, not imported, so that an event loads only the modules that it uses.
STAGES: dict[str, tuple[str, ...]] = {
    "session_start": (
        "pipeline.upkeep.prune",
        "timeline.survey.at_start",
        "session.stages.review",
        "session.health.report",
        "notes.stages.priming.prime",
    ),
    "subagent_start": ("notes.stages.priming.prime",),
    "compaction": ("notes.stages.priming.compacted",),
    "turn_start": (
        "session.activity.begin_turn",
        "timeline.survey.at_start",
        "session.health.report",
        "notes.stages.priming.catch_up",
        "notes.stages.gate.begin_turn",
        "session.activity.deliver",
    ),
    "before_tool": (
        "session.judging.judge",
        "session.controls.apply",
        "session.stages.apply",
        "notes.stages.gate.check",
        "timeline.protect.protect",
        "session.announce.announce",
        "session.health.report",
        "session.activity.deliver",
        "session.activity.start_call",
    ),
    "permission": (
        "session.judging.judge",
        "session.controls.apply",
        "notes.stages.gate.drop_consults",
        "session.announce.announce",
    ),
    "after_tool": (
        "session.activity.end_call",
        "session.stages.record",
        "notes.stages.verifier.verify",
        "session.activity.deliver",
    ),
    "other": (),
}


def process(event: Event, policy: Policy, now: float) -> Outcome:
    """Run the event's stages. One that fails opens and says so, and the rest still run."""
    run = Run(event, policy, now)
    for stage in STAGES[event.kind]:
        try:
            loading.function(f"guard.{stage}")(run)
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
