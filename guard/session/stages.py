"""The stages of rules that have a `ladder`, `requires` or `limit`. Every event loads this."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.run import Run


def apply(run: Run) -> None:
    if run.policy.requirements():
        _note_attempts(run)
    if run.facts.standings:
        from guard.session import evidence

        evidence.before_tool(run)


def record(run: Run) -> None:
    for identifier, attempt in run.memo.get("attempts", {}).items():
        from guard.session import requirements

        requirements.conclude(identifier, attempt, run.event, run.session)
    if "breaks" in run.memo or "asks" in run.memo:
        from guard.session import evidence

        evidence.after_tool(run)


def review(run: Run) -> None:
    from guard.session import evidence

    evidence.review(run)


def reminders(run: Run) -> list[str]:
    """A line for each rule at verify, and for the few others most broken lately."""
    from guard.session import evidence

    return evidence.reminders(run)


def _note_attempts(run: Run) -> None:
    """Remember, until it has run, a call that does what some rule requires."""
    from guard.core import matching
    from guard.core.scope import Scope

    scope, effects = Scope(run.policy, run.facts), run.judgement.effects
    for identifier in run.policy.requirements():
        wanted = (run.policy.rule(identifier) or {})["requires"]["when"]
        steps = [effect for effect in effects if matching.meets(wanted, effect, scope)]
        if steps and run.event.call:
            from guard.session import requirements

            attempt = requirements.attempt(steps[-1], run.event.call, effects, run.now)
            run.memo.setdefault("attempts", {})[identifier] = attempt
