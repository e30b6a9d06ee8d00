"""The report in a few lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from guard.log.wording import count, share

if TYPE_CHECKING:
    from guard.report.contents import Report

_TOP = 5


def render(report: Report) -> str:
    figures, overall = report.figures, report.figures.overall
    lines = [f"{report.window.capitalize()}: {report.headline}"]
    if not figures.agents and not figures.is_team:
        lines.append("`guard status` shows which agents are guarded.")
    if figures.decision_count or figures.gate:
        lines.append(
            f"{overall.total('deny'):,} denied, {overall.total('ask'):,} asked about,"
            f" {figures.overridden_calls:,} overridden{' by you' * (not figures.is_team)}."
            " Apart from refusals:"
            f" {count(overall.total('warn'), 'warning')} and"
            f" {count(overall.total('held'), 'gate hold')}."
        )
    if consults := figures.consults.total():
        on_topic = share(figures.consults["relevant"], consults)
        off_topic = figures.consults["off-topic"]
        lines.append(f"{count(consults, 'consult')}: {on_topic} on topic, {off_topic:,} off topic.")
    agents = [
        (agent or "unknown", tally.total("calls"), tally.refusals, tally.total("held"))
        for agent, tally in figures.ranked_agents()
    ]
    people = [
        (person, tally.refusals, tally.total("warn"), tally.total("overridden"))
        for person, tally in figures.ranked_people()
    ]
    lines += _table(("Person", "refused", "warned", "overridden"), people)
    if figures.is_team:
        lines += _table(("Agent", "refused", "gate holds"), [(a, *rest) for a, _, *rest in agents])
    else:
        lines += _table(("Agent", "calls", "refused", "gate holds"), agents)
    rules = [
        (rule, tally.refusals, tally.total("warn"), figures.overrides[rule])
        for rule, tally in figures.ranked_rules()
    ]
    lines += _table(("Rule", "refused", "warned", "overridden"), rules[:_TOP])
    lines += _more(len(rules))
    if report.learned:
        lines += ["", "Learned rules"]
        lines += [f"  {r.rule}: {r.level}. {r.detail}" for r in report.learned[:_TOP]]
        lines += _more(len(report.learned))
    for exemption in report.exemptions[:_TOP]:
        lines += ["", f"{exemption.rule} was {exemption.frequency}. {exemption.instruction}"]
        lines += [f"  {exemption.line}"] if exemption.line else []
    lines += _more(len(report.exemptions))
    return "\n".join(lines)


def _more(total: int) -> list[str]:
    return [f"and {total - _TOP:,} more; see --html"] if total > _TOP else []


def _table(header: Sequence[str], rows: Sequence[tuple[str, *tuple[int, ...]]]) -> Iterator[str]:
    if rows:
        cells = [header, *([name, *(f"{n:,}" for n in numbers)] for name, *numbers in rows)]
        first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
        yield ""
        for name, *numbers in cells:
            yield "  ".join([name.ljust(first), *map(str.rjust, numbers, widths)])
