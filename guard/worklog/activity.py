"""What the hooks recorded in a stretch of time, by project."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from guard.host.context import Context
from guard.log import reader, wording
from guard.log.query import rules_of, seconds_of
from guard.state import sessions
from guard.state.store import Store

Span = tuple[float, float]  # from, and up to but not including


@dataclass
class Work:
    """The activity in one project."""

    agents: set[str] = field(default_factory=set)
    tools: Counter[str] = field(default_factory=Counter)
    changed: dict[str, None] = field(default_factory=dict)
    refusals: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # verdict, rules, call
    holds: int = 0
    first: float = float("inf")

    def saw(self, agent: str, time: float) -> None:
        self.agents.add(agent)
        self.first = min(self.first, time)


def uncovered(span: Span, covered: Sequence[Span]) -> list[Span]:
    (start, end), gaps = span, []
    for taken_from, taken_to in sorted(covered):
        gaps.append((start, min(taken_from, end)))
        start = max(start, taken_to)
    return [(low, high) for low, high in (*gaps, (start, end)) if low < high]


def gather(context: Context, spans: Sequence[Span]) -> dict[str, Work]:
    projects: dict[str, Work] = defaultdict(Work)
    store = Store(context, read_only=True)
    store.declare(sessions.SCHEMA)
    for span in spans:
        _add_calls(projects, store, span)
        _add_changes(projects, store, span)
    if spans:
        _add_refusals(context, projects, spans)
    return dict(projects)


def _add_calls(projects: dict[str, Work], store: Store, span: Span) -> None:
    for project, agent, tool, number, first in store.execute(
        "SELECT project, agent, tool, count(*), min(calls.started) FROM calls"
        " JOIN sessions ON sessions.id = session WHERE calls.started >= ? AND calls.started < ?"
        " GROUP BY 1, 2, 3",
        *span,
    ):
        projects[project].saw(agent, first)
        projects[project].tools[tool] += number


def _add_changes(projects: dict[str, Work], store: Store, span: Span) -> None:
    """A file has changed once its call has ended, which may be a checkpoint after it began."""
    for project, agent, ended, memo in store.execute(
        "SELECT project, agent, ended, memo FROM calls JOIN sessions ON sessions.id = session"
        " WHERE ended >= ? AND ended < ? AND succeeded IS NOT 0 ORDER BY ended",
        *span,
    ):
        if changed := json.loads(memo).get("changed"):
            projects[project].saw(agent, ended)
            projects[project].changed |= dict.fromkeys(changed)


def _add_refusals(context: Context, projects: dict[str, Work], spans: Sequence[Span]) -> None:
    for record in reader.records(context, spans[0][0] - 1, kinds=("decision", "gate")):
        outcome, time = wording.outcome(record), seconds_of(record)
        if outcome in (*wording.REFUSALS, "held") and any(a <= time < b for a, b in spans):
            work = projects[record.get("project", "")]
            work.saw(record.get("agent", ""), time)
            if outcome == "held":
                work.holds += 1
            else:
                work.refusals[outcome, ", ".join(rules_of(record)), wording.summary(record)] += 1
