"""The timeline's stages. Every call loads this, so it imports the rest only when that is due."""

from __future__ import annotations

from guard.core.errors import GuardError, LimitReached, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Effect
    from guard.run import Run
    from guard.timeline.journal import Timeline

MEMO = "point"
_DESTRUCTIVE = ("write", "delete", "git.discard", "git.drop", "sql")
_QUIET = ("tool", "read", "env")


def timeline_of(run: Run) -> Timeline:
    from guard.timeline.journal import Timeline

    # A call may have changed the agent's folder, and must end in the timeline that it began in.
    return Timeline(
        run.facts.project_files(run.policy.project, run.memo.get("timeline", "")), run.policy
    )


def begin_session(run: Run) -> None:
    _record(run, "begin_session")


def begin_turn(run: Run) -> None:
    _record(run, "begin_turn")


def before_call(run: Run) -> None:
    """A dry run only finds out whether what the call destroys could be kept."""
    call, effects = run.event.call, run.judgement.effects
    if not call or call.role != "action":
        return
    is_understood = call.actions and not run.judgement.findings and not run.judgement.failures
    if is_understood and all(map(_only_looks, effects)):
        return
    if run.decision.verdict in ("consult", "deny"):
        return
    point = None if run.dry_run else _record(run, "begin_call")
    if any(effect.kind in _DESTRUCTIVE for effect in effects):
        from guard.timeline import snapshot

        snapshot.take(run, point)


def _only_looks(effect: Effect) -> bool:
    if effect.kind == "code":
        # A shell's commands have effects of their own.
        return effect.fields.get("language") in ("shell", "powershell", "cmd")
    return effect.kind in _QUIET or (effect.kind == "run" and effect.fields["read_only"])


def hold_call(run: Run) -> None:
    _record(run, "hold_call")


def after_call(run: Run) -> None:
    if MEMO in run.memo:
        _record(run, "end_call")


def end_turn(run: Run) -> None:
    _record(run, "end_turn")


def _record(run: Run, step: str) -> int | None:
    """A timeline that fails says so. It must not be taken for a failure of the agent session."""
    from guard.timeline.recorder import Recorder

    try:
        point: int | None = getattr(Recorder(run, timeline_of(run)), step)()
    except LimitReached:
        raise
    except (GuardError, OSError) as error:
        notice = f"guard: no restore point could be taken: {describe(error).rstrip('.')}."
        run.outcome.notices.append(notice)
        return None
    return point
