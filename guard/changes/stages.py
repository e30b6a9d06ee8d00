"""The stages of `change` and `finish` rules. With no such rule, nothing more is loaded."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.run import Run


def _has_rules(run: Run) -> bool:
    return bool(run.policy.candidates("change") or run.policy.candidates("finish"))


def before_call(run: Run) -> None:
    if _has_rules(run):
        from guard.changes import calls

        calls.note_what_is_judged(run)


def after_call(run: Run) -> None:
    if _has_rules(run):
        from guard.changes import calls

        calls.judge_what_changed(run)


def end_turn(run: Run) -> None:
    if _has_rules(run):
        from guard.changes import finishing

        finishing.judge_the_turn(run)


def begin_turn(run: Run) -> None:
    """Before the new turn begins: no event may have told of the last one's end."""
    if _has_rules(run) and run.event.human:
        from guard.changes import finishing

        finishing.catch_up(run)
