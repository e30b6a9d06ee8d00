"""The page's first sections: what agents did, what guard saved, and what to change."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from guard.core.conditions import as_list
from guard.core.phrases import count
from guard.core.wildcards import is_within
from guard.log.wording import local_time, mappings
from guard.report.markup import Html, command_line, join, note, tag, with_code
from guard.secrets.mask import mask

if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.report.contents import Report
    from guard.report.offers import Offer
    from guard.timeline.history import Record

_SHOWN, _MOST_LISTED, _MOST_FILES = 5, 200, 100


def first_steps() -> Html:
    steps = {
        "guard status": "See which agents are guarded:",
        "guard install": "Wire guard into those that are not:",
        "guard replay": "See what guard would have said to their past work:",
        "guard report --since all": "Or look further back:",
    }
    return _list(
        [tag("li", note(text), command_line(command)) for command, text in steps.items()], "step"
    )


def turns(report: Report) -> Html:
    if not report.turns:
        return note("No turn changed a file.")
    return _list([_turn(turn) for turn in report.turns[:_MOST_LISTED]], "turn")


def _turn(turn: Record) -> Html:
    undo = note("It has been undone.") if turn.undone else command_line(turn.command)
    changed = tag("summary", f"Changed {count(len(turn.files), 'file')}")
    prompt = turn.prompt or "A turn with no prompt"
    return tag("li", tag("h3", prompt), _about(turn), tag("details", changed, _files(turn), undo))


def saved(report: Report) -> Html:
    kept = [row for row in report.figures.decisions if row["snapshot"] and row["remark"]]
    exposed_first = sorted(report.figures.secrets, key=lambda r: r.get("outcome") != "exposed")
    work = [*map(_loss, report.losses[:_MOST_LISTED]), *map(_snapshot, kept[:_MOST_LISTED])]
    if not work and not exposed_first:
        return note("No unsaved work was destroyed, and no secret turned up in a tool's output.")
    return join(
        _list(work, "piece"), _list([_secret(record) for record in exposed_first], "secret")
    )


def _loss(loss: Record) -> Html:
    heading = tag("h3", tag("code", loss.call), "destroyed your unsaved work, and guard has a copy")
    undo = note("You have brought it back.") if loss.undone else command_line(loss.command)
    return tag("li", heading, _about(loss), _files(loss), undo)


def _snapshot(row: Json) -> Html:
    heading = tag(
        "h3",
        tag("code", row["part"][:200] or row["call"][:200]),
        f"was {row['remark']}, and guard took a copy first",
    )
    return tag("li", heading, _logged(row), command_line(f"guard undo {row['snapshot']}"))


def _secret(record: Json) -> Html:
    names, sources = (", ".join(map(str, as_list(record.get(key)))) for key in ("names", "sources"))
    is_exposed = record.get("outcome") == "exposed"
    what = (
        tag("b", "reached the model. Rotate it.")
        if is_exposed
        else "was masked before the model read it"
    )
    where = (
        "in a prompt"
        if record.get("tool") == "prompt"
        else f"in the output of {record.get('tool')}"
    )
    origin = note(f"It was {where}.", f" It is kept in {sources}." * bool(sources))
    return tag("li", tag("h3", tag("code", names), what), _logged(record), origin)


def to_change(report: Report) -> Html:
    unmet = [_unmet(record) for record in report.figures.unmet]
    if not report.offers and not unmet:
        return note(
            "Nothing. A rule is listed here if you keep overriding it, "
            "if it keeps denying the same call, or if a turn leaves it unmet."
        )
    return join(_list([_offer(offer) for offer in report.offers], "rule"), _list(unmet, "turn"))


def _offer(offer: Offer) -> Html:
    return tag(
        "li",
        tag("h3", tag("code", offer.rule), tag("span", offer.frequency)),
        tag("ul", (tag("li", tag("code", call)) for call in offer.calls), class_="files"),
        note(offer.advice),
        (command_line(offer.command), note(offer.also)) if offer.command else None,
    )


def _unmet(record: Json) -> Html:
    heading = tag(
        "h3",
        tag("code", ", ".join(record.get("rules") or ())),
        "was left unmet at the end of a turn",
    )
    findings = mappings(record.get("findings"))[:_SHOWN]
    lines = (": ".join(filter(None, (f.get("source"), f.get("message")))) for f in findings)
    return tag("li", heading, _logged(record), (note(with_code(line)) for line in lines))


def _list(items: Sequence[Html], noun: str) -> Html:
    def listed(part: Iterable[Html]) -> Html:
        return tag("ul", part, class_="stories")

    if len(items) <= _SHOWN:
        return listed(items) if items else Html()
    more = tag("summary", f"Show {count(len(items) - _SHOWN, f'more {noun}')}")
    return join(listed(items[:_SHOWN]), tag("details", more, listed(items[_SHOWN:])))


def _about(record: Record) -> Html:
    when = time.strftime("%b %d, %H:%M", time.localtime(record.time))
    return tag("small", f"{when}, {record.agent} in {os.path.basename(record.project)}")


def _logged(record: Json) -> Html:
    project = os.path.basename(record.get("project", ""))
    return tag(
        "small", f"{local_time(record, '%b %d, %H:%M')}, {record.get('agent', '')} in {project}"
    )


def _files(record: Record) -> Html:
    shown = record.files[:_MOST_FILES]
    names = [
        os.path.relpath(f, record.project) if is_within(f, record.project) else f for f in shown
    ]
    more = (
        tag("li", f"and {len(record.files) - len(shown):,} more")
        if record.files[len(shown) :]
        else None
    )
    return tag("ul", (tag("li", tag("code", name)) for name in mask(names)), more, class_="files")
