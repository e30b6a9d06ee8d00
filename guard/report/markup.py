"""Building HTML so that text is escaped unless it is known to be markup."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

_VOID = ("input", "meta", "link")


class Html(str):
    """Markup, which `tag` leaves as it is."""


def join(*children: object) -> Html:
    return Html("".join(map(_render, children)))


def tag(element: str, /, *children: object, **attributes: object) -> Html:
    """`class_` is written `class`, and `aria_label` `aria-label`. None and False are left out."""
    opening = element
    for key, value in attributes.items():
        if value is not None and value is not False:
            opening += " " + key.rstrip("_").replace("_", "-")
            opening += "" if value is True else f'="{escape(str(value))}"'
    return Html(f"<{opening}>" if element in _VOID else f"<{opening}>{join(*children)}</{element}>")


def _render(child: object) -> str:
    if isinstance(child, Html):
        return child
    if isinstance(child, str):
        return escape(child)
    if isinstance(child, Iterable):
        return join(*child)
    return "" if child is None else escape(str(child))


def note(*text: object) -> Html:
    return tag("p", *text, class_="note")


def with_code(message: str) -> Html:
    pieces = enumerate(message.split("`"))
    return join(tag("code", piece) if index % 2 else piece for index, piece in pieces)


def command_line(command: str) -> Html:
    """With a button that copies it, which the script shows."""
    copy = tag("button", "Copy", type="button", hidden=True, aria_label=f"Copy {command}")
    return tag("div", tag("code", command), copy, class_="line")
