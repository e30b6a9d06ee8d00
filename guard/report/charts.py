"""Charts and tables. The bars are plain boxes, so their labels stay legible at any width."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from guard.report.markup import Html, tag

# The class that colours a series, its name, and its values.
Series = tuple[str, str, Sequence[int]]


def columns(title: str, labels: Sequence[str], stack: Sequence[Series]) -> Html:
    totals = [sum(values) for values in zip(*(values for _, _, values in stack), strict=True)]
    peak = max(totals)
    top = _round_up(peak)
    bars = (
        tag(
            "div",
            (
                tag("i", class_=colour, style=f"height:{100 * values[index] / top:.1f}%")
                for colour, _, values in stack
                if values[index]
            ),
            title=f"{label}: " + ", ".join(f"{v[index]:,} {name}" for _, name, v in stack),
        )
        for index, label in enumerate(labels)
    )
    described = f"{title}: {sum(totals):,} in all"
    if peak:
        described += f", with a peak of {peak:,} at {labels[totals.index(peak)]}"
    ticks = (labels[0], labels[len(labels) // 2], labels[-1])
    return tag(
        "figure",
        tag("figcaption", tag("h3", title), legend(stack) if len(stack) > 1 else None),
        tag(
            "div",
            tag("div", (tag("span", f"{n:,}") for n in (top, top // 2, 0)), class_="scale"),
            tag("div", bars, class_="bars dense" if len(labels) > 40 else "bars"),
            tag("div", (tag("span", tick) for tick in ticks), class_="ticks"),
            class_="chart",
            role="img",
            aria_label=described,
        ),
    )


def _round_up(peak: int) -> int:
    """A round, even number, so that the middle of the scale is whole too."""
    power = 10 ** max(len(str(peak)) - 2, 0)
    steps = (2, 4, 6, 8, 10, 12, 16, 20, 30, 40, 50, 60, 80, 100)
    return next(int(step * power) for step in steps if step * power >= peak)


def legend(entries: Iterable[tuple[str, str, object]]) -> Html:
    items = (tag("li", tag("i", class_=colour), name) for colour, name, _ in entries)
    return tag("ul", items, class_="legend")


def sparkline(values: Sequence[int]) -> Html:
    peak = max(values) or 1
    heights = ((x, max(20 * value / peak, 2)) for x, value in enumerate(values) if value)
    bars = "".join(f"M{x} 21v-{height:.1f}h.7V21z" for x, height in heights)
    return tag(
        "svg",
        tag("path", d=bars),
        class_="spark",
        viewBox=f"0 0 {len(values)} 21",
        preserveAspectRatio="none",
        aria_hidden="true",
    )


def proportions(parts: Mapping[str, tuple[str, int]]) -> Html:
    """One bar cut into shares. `parts` maps a colour to a name and a number."""
    pieces = (tag("i", class_=c, style=f"flex:{n}") for c, (_, n) in parts.items() if n)
    named = [(colour, f"{number:,} {name}", None) for colour, (name, number) in parts.items()]
    return tag("div", tag("div", pieces, class_="shares", aria_hidden="true"), legend(named))


def table(name: str, header: Mapping[str, str], rows: Iterable[Sequence[object]]) -> Html:
    """`header` maps each column's title to its class. The first cell names its row."""

    def cell(index: int, value: object, style: str) -> Html:
        if isinstance(value, int):
            value, style = f"{value:,}", style if value else f"{style} zero"
        if index:
            return tag("td", value, class_=style or None)
        return tag("th", value, scope="row")

    head = (tag("th", title, scope="col", class_=style or None) for title, style in header.items())
    body = (tag("tr", map(cell, range(len(row)), row, header.values())) for row in rows)
    return tag("table", tag("thead", tag("tr", head)), tag("tbody", body), aria_label=name)
