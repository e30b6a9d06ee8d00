"""Rules with `requires`: whether the call that must come first has succeeded, and still counts."""

from __future__ import annotations

import json

from guard.core import matching
from guard.core.errors import FactsUnavailable
from guard.core.holes import has_hole
from guard.core.messages import short_path
from guard.core.wildcards import is_within
from guard.session.chain import Chain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from guard.core.model import Effect
    from guard.core.scope import Scope
    from guard.core.types import Requirement, Rule
    from guard.run import Run
    from guard.state.sessions import Session

_MOST_CHECKED = 20  # edits that git is asked about; past them, one is taken to matter
_LATER_CALLS = """
SELECT memo FROM calls WHERE session = ? AND started != ? AND coalesce(ended, started) > ?
AND verdict NOT IN ('deny', 'consult') AND (verdict != 'ask' OR ended IS NOT NULL)
AND (succeeded IS NOT 0 OR memo LIKE '%"ran_programs"%') AND memo LIKE '%"changed"%'
ORDER BY id DESC
"""


def unmet(
    run: Run, rule: Rule, required: Requirement, effect: Effect, session: Session | None
) -> str:
    """Why the requirement is not met by the time of `effect`, if it is not."""
    (scope, effects), since = run.judgement.reading(rule, run.scope), required["since"]
    before, name = effects[: effects.index(effect)], _name(required)
    if run.event.call and (step := _last_step(required, before, scope)):
        if not Chain(run.event.call, effects).depends_on(step, effect):
            return f"This would run even if `{step.source}` failed, so join the two with `&&`."
        edits = _edits_after(step, before)
    else:
        attempt = session.get(_mark(rule["id"])) if session else None
        if not session or not attempt:
            return f"{name} has not run in this session."
        if attempt["fault"]:
            return f"{name} {attempt['fault']}"
        if since == "turn" and attempt["turn"] != session.turn:
            return f"{name} has not run in this turn."
        edits = [*_edits(before), *attempt["edits"], *_edits_since(session, attempt["started"])]
    if since == "edit" and (path := _first_that_matters(edits, scope)):
        shown = short_path(path, scope.project, scope.places["~"])
        return f"{name} has not run since {shown} was changed."
    return ""


def note_attempts(run: Run) -> None:
    """Remember, until its result is known, a call that does what some rule requires."""
    call = run.event.call
    for (identifier, _), (scope, effects) in run.judgement.readings.items():
        required = scope.policy[identifier]["requires"]
        if call and required and (step := _last_step(required, effects, scope)):
            run.memo.setdefault("attempts", {})[identifier] = {
                "decides": Chain(call, effects).decides_status(step),
                "edits": list(dict.fromkeys(_edits_after(step, effects)))[: _MOST_CHECKED + 1],
                "started": run.now,
            }


def conclude_attempts(run: Run) -> None:
    """Keep the result of each attempt, unless one that began later has already ended."""
    from guard.session.results import fault

    session = run.session
    for identifier, attempt in run.memo["attempts"].items():
        failure = fault(run.event, decides=attempt["decides"])
        result = attempt | {"fault": failure, "turn": session.turn}
        with session.store:
            if session.get(_mark(identifier), result)["started"] <= result["started"]:
                session.set(_mark(identifier), result)


def _mark(identifier: str) -> str:
    return f"requires.{identifier}"


def _name(required: Requirement) -> str:
    examples = [example for example in required["match"] if type(example) is str]
    return f"`{examples[0]}`" if examples else "What must come first"


def _last_step(required: Requirement, effects: list[Effect], scope: Scope) -> Effect | None:
    wanted = required["when"]
    return next((e for e in reversed(effects) if matching.meets(wanted, e, scope)), None)


def _edits(effects: list[Effect]) -> list[str]:
    changes = (e for e in effects if e.kind in ("write", "delete", "move"))
    paths = (e.fields["path"] for e in changes if not e.fields.get("host"))
    return [path for path in paths if not has_hole(path)]


def _edits_after(step: Effect, effects: list[Effect]) -> list[str]:
    """The step's own output, as in `pytest > log` or `pytest | tee log`, is no edit."""
    later = effects[effects.index(step) :]
    others = [e for e in later if e.source != step.source]
    return _edits([e for e in others if not has_hole(e.fields.get("content", ""))])


def _edits_since(session: Session, started: float) -> Iterator[str]:
    for (memo,) in session.store.execute(_LATER_CALLS, session.id, started, started):
        yield from json.loads(memo).get("changed", ())


def _first_that_matters(paths: list[str], scope: Scope) -> str:
    project = scope.facts.real(scope.project)
    real = dict.fromkeys(map(scope.facts.real, paths))
    inside = [p for p in real if is_within(p, project) and not is_within(p, f"{project}/.git")]
    for index, path in enumerate(inside):
        if index >= _MOST_CHECKED or not _is_ignored(path, scope):
            return scope.project + path[len(project) :]
    return ""


def _is_ignored(path: str, scope: Scope) -> bool:
    repository = scope.facts.repository(path)
    try:
        states = set(repository.status(path).values()) if repository else set()
    except FactsUnavailable:
        return False
    return states == {"ignored"}
