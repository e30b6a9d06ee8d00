"""The report as one self-contained HTML page."""

from __future__ import annotations

import base64
import hashlib
import os
import time
from pathlib import Path
from typing import TYPE_CHECKING

from guard import __version__
from guard.log.wording import REFUSALS, count, local_time, share
from guard.report import charts
from guard.report.markup import Html, join, tag
from guard.session.rung import LEVELS

if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.report.contents import Report
    from guard.report.exemptions import Exemption
    from guard.report.figures import Figures
    from guard.session.ladder import RuleLevel

_RULES_SHOWN = 10
_VERDICTS = {
    "deny": "Denied",
    "ask": "Asked",
    "consult": "Held",
    "warn": "Warned",
    "log": "Logged",
    "pass": "Passed",
}


def render(report: Report) -> str:
    style, script = (Path(__file__).with_suffix(s).read_text("utf-8") for s in (".css", ".js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # Even if escaping failed somewhere, no other script could run and nothing could be fetched.
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"guard report, {report.window}"),
        tag("style", Html(style)),
    )
    made = time.strftime("%Y-%m-%d %H:%M %Z", time.localtime(report.figures.now))
    body = tag(
        "body",
        tag("a", "Skip to the decisions", href="#decisions", class_="skip"),
        _header(report),
        tag("main", _sections(report)),
        tag("footer", f"Made by guard {__version__} at {made}. Secrets are masked."),
        tag("script", Html(script)),
    )
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _header(report: Report) -> Html:
    figures, overall = report.figures, report.figures.overall
    tiles = {
        "Tool calls": (overall.total("calls"), f"by {count(len(figures.agents), 'agent')}"),
        "Refusals": (
            overall.refusals,
            f"{overall.total('deny'):,} denied, {overall.total('ask'):,} asked",
        ),
        "Overridden": (figures.overridden_calls, "let through" + " by you" * (not figures.is_team)),
        "Gate holds": (overall.total("held"), "waited for a note"),
    }
    if figures.is_team:
        del tiles["Tool calls"]
    return tag(
        "header",
        tag("p", tag("b", "guard"), f" report, {report.window}", class_="brand"),
        tag("h1", report.headline),
        (tag("p", problem, class_="problem") for problem in report.problems),
        tag(
            "dl",
            (
                tag("div", tag("dt", name), tag("dd", tag("b", f"{number:,}"), detail))
                for name, (number, detail) in tiles.items()
            ),
            class_="tiles",
        ),
    )


def _sections(report: Report) -> Html:
    figures = report.figures
    if figures.is_team:
        return join(
            _section("activity", "Over time", _over_time(figures)),
            _section("rules", "By rule", _by_rule(figures)),
            _section("people", "By person", _by_person(figures)),
            _section("decisions", "Decisions", _decisions(figures)),
        )
    return join(
        _section("activity", "Over time", _over_time(figures)),
        _section("overrides", "Rules that you keep overriding", _overrides(report)),
        _section("rules", "By rule", _by_rule(figures)),
        _section("agents", "By agent", _by_agent(figures)),
        tag(
            "div",
            _section("learned", "Learned rules", _ladder(report.learned)),
            _section("consults", "Notes consulted", _consults(figures)),
            class_="pair",
        ),
        _section("decisions", "Decisions", _decisions(figures)),
    )


def _section(name: str, title: str, content: Html) -> Html:
    heading = tag("h2", title, id=f"{name}-title")
    return tag("section", heading, content, id=name, aria_labelledby=f"{name}-title")


def _note(*text: object) -> Html:
    return tag("p", *text, class_="note")


def _over_time(figures: Figures) -> Html:
    periods, labels = figures.periods, figures.periods.labels()
    calls, denied, asked, held = (
        figures.overall.series(periods, outcome) for outcome in ("calls", "deny", "ask", "held")
    )
    header = {periods.unit.capitalize(): ""}
    header |= dict.fromkeys(("Calls", "Denied", "Asked", "Gate holds"), "number")
    rows = zip(labels, calls, denied, asked, held, strict=True)
    all_calls = charts.columns(f"Calls per {periods.unit}", labels, [("calls", "calls", calls)])
    refusals = [("deny", "denied", denied), ("ask", "asked", asked)]
    return join(
        tag(
            "div",
            None if figures.is_team else all_calls,
            charts.columns(f"Refusals per {periods.unit}", labels, refusals),
            class_="pair",
        ),
        tag("details", tag("summary", "Show as a table"), charts.table("Over time", header, rows)),
    )


def _overrides(report: Report) -> Html:
    if not report.exemptions:
        return _note("None. A rule is listed here once you have let its calls through twice.")
    return tag("ul", map(_exemption, report.exemptions), class_="exemptions")


def _exemption(exemption: Exemption) -> Html:
    copy = tag(
        "button",
        "Copy",
        type="button",
        hidden=True,
        aria_label=f"Copy the line for {exemption.rule}",
    )
    return tag(
        "li",
        tag("h3", tag("code", exemption.rule), tag("span", exemption.frequency)),
        _note("The latest: ", tag("code", exemption.example)) if exemption.example else None,
        _note(exemption.instruction),
        tag("div", tag("code", exemption.line), copy, class_="line") if exemption.line else None,
    )


def _by_rule(figures: Figures) -> Html:
    header = {"Rule": "", "Over time": "wide", "Refused": "number", "Warned": "number"}
    header |= {"Held": "number wide", "Overridden": "number"}
    rows = [
        (
            tag("a", tag("code", rule), href="#decisions", data_rule=rule),
            charts.sparkline(tally.series(figures.periods, *REFUSALS, "warn", "held")),
            tally.refusals,
            tally.total("warn"),
            tally.total("held"),
            figures.overrides[rule],
        )
        for rule, tally in figures.ranked_rules()
    ]
    if not rows:
        return _note("No rule fired.")
    top, rest = charts.table("By rule", header, rows[:_RULES_SHOWN]), rows[_RULES_SHOWN:]
    if not rest:
        return top
    summary = tag("summary", f"Show {count(len(rest), 'more rule')}")
    return join(top, tag("details", summary, charts.table("Further rules", header, rest)))


def _by_person(figures: Figures) -> Html:
    header = {"Person": ""} | dict.fromkeys(("Refused", "Warned", "Overridden"), "number")
    rows = [
        (person, tally.refusals, tally.total("warn"), tally.total("overridden"))
        for person, tally in figures.ranked_people()
    ]
    return charts.table("By person", header, rows) if rows else _note("No rule fired.")


def _by_agent(figures: Figures) -> Html:
    header = {"Agent": "", "Calls over time": "wide", "Calls": "number", "Refused": "number"}
    header |= {"Share": "number", "Gate holds": "number wide"}
    rows = []
    for agent, tally in figures.ranked_agents():
        calls, refused = tally.total("calls"), tally.refusals
        known = figures.calls_complete and calls >= max(refused, 1)
        portion = share(refused, calls) if known else "unknown"
        spark = charts.sparkline(tally.series(figures.periods, "calls"))
        rows.append((agent or "unknown", spark, calls, refused, portion, tally.total("held")))
    return charts.table("By agent", header, rows) if rows else _note("No agent made a call.")


def _ladder(learned: list[RuleLevel]) -> Html:
    if not learned:
        return _note("None yet. ", tag("code", "guard learn"), " turns a mistake into a rule.")

    def item(rule: RuleLevel) -> Html:
        steps = (
            tag("li", level, aria_current="step" if level == rule.level else None)
            for level in LEVELS
        )
        name = tag("div", tag("code", rule.rule), _note(rule.detail))
        return tag("li", name, tag("ol", steps, class_="ladder", aria_label=f"Level: {rule.level}"))

    return tag("ul", map(item, learned), class_="learned")


def _consults(figures: Figures) -> Html:
    consults, gate = figures.consults, figures.gate
    about_gate = _note(
        f"The gate handed over notes {count(gate['handed'], 'time')}"
        f" and held {count(gate['held'], 'call')}."
    )
    if not consults:
        return join(_note("No agent read a note by itself."), about_gate if gate else None)
    parts = {
        "relevant": ("on topic", consults["relevant"]),
        "unclear": ("unclear", consults["unclear"]),
        "ask": ("off topic", consults["off-topic"]),
    }
    figure = tag("b", share(consults["relevant"], consults.total()))
    lead = tag("p", figure, f" of {count(consults.total(), 'consult')} on topic", class_="lead")
    return join(lead, charts.proportions(parts), about_gate)


def _decisions(figures: Figures) -> Html:
    rows = figures.decisions
    if not rows:
        return _note("No rule fired.")
    scope = "Every call that a rule fired on."
    if figures.decision_count > len(rows):
        scope = f"The latest {len(rows):,} of {figures.decision_count:,}."
    agents = {row["agent"]: row["agent"] for row in rows if row["agent"]}
    verdicts = {v: name for v, name in _VERDICTS.items() if any(r["verdict"] == v for r in rows)}
    search = tag("input", type="search", id="search", placeholder="Command, rule or project")
    filters = tag(
        "div",
        tag("label", "Search", search),
        tag("label", "Verdict", _choice("verdict", verdicts)),
        tag("label", "Agent", _choice("agent", dict(sorted(agents.items())))),
        id="filters",
        role="search",
        hidden=True,
    )
    titles = ("When", "Verdict", "Call", "Rule", "Agent")
    head = tag("thead", tag("tr", (tag("th", title, scope="col") for title in titles)))
    more = tag("button", "Show more", type="button", id="more", hidden=True)
    return join(
        _note(f"{scope} ", tag("code", "guard log ID"), " tells one in full."),
        filters,
        tag("table", head, tag("tbody", map(_decision, rows)), aria_label="Decisions"),
        tag("div", tag("p", id="status", role="status", class_="note"), more, class_="paging"),
    )


def _choice(name: str, options: dict[str, str]) -> Html:
    choices = ({"": "All"} | options).items()
    return tag("select", (tag("option", text, value=value) for value, text in choices), id=name)


def _with_code(message: str) -> Html:
    pieces = enumerate(message.split("`"))
    return join(tag("code", piece) if index % 2 else piece for index, piece in pieces)


def _decision(row: Json) -> Html:
    verdict = row["verdict"]
    mark = tag("i", class_=verdict if verdict in _VERDICTS else None)
    return tag(
        "tr",
        tag("td", local_time(row, "%b %d, %H:%M"), tag("small", tag("code", row["id"]))),
        tag("td", tag("span", mark, _VERDICTS.get(verdict, verdict)), tag("small", row["remark"])),
        tag("td", tag("code", row["call"]), tag("small", _with_code(row["message"]))),
        tag("td", (tag("code", rule) for rule in row["rules"])),
        tag("td", row["agent"], tag("small", os.path.basename(row["project"]))),
        data_verdict=verdict,
        data_agent=row["agent"],
    )
