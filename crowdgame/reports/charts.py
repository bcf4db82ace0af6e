"""Charts as SVG text that needs no script or style sheet, for files and pages alike."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from math import ceil, floor, log10
from typing import Any, NamedTuple

WIDTH, HEIGHT = 640, 380
LEFT, RIGHT, TOP, BOTTOM = 56, 24, 44, 48
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")  # Okabe and Ito's, told apart by colour-blind readers.
DASHES = ("none", "6 4", "2 3", "10 3 2 3")


class Mark(NamedTuple):
    x: float
    y: float
    label: str = ""


class Series(NamedTuple):
    name: str
    marks: Sequence[Mark]
    joined: bool = True


def ticks(values: Iterable[float]) -> list[float]:
    """About five round numbers that span the values."""
    found = list(values) or [0.0]
    low, high = min(found), max(found)
    if low == high:  # Downwards, so that a percentage never passes 100.
        low = high - abs(high) / 10
    span = (high - low) or 1
    unit = 10 ** floor(log10(span / 5))
    step = next(unit * factor for factor in (1, 2, 5, 10) if span / (unit * factor) <= 6)
    first, last = floor(low / step + 1e-9), ceil(high / step - 1e-9)
    return [round(n * step, 10) for n in range(first, max(last, first + 1) + 1)]


def _text(x: float, y: float, text: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {more}>{escape(text)}</text>'


def _merged(marks: Sequence[Mark]) -> list[Mark]:
    """Marks on one spot share a label, which would otherwise be printed over itself."""
    labels: dict[tuple[float, float], list[str]] = {}
    for mark in marks:
        labels.setdefault((mark.x, mark.y), []).append(mark.label)
    return [Mark(x, y, ", ".join(filter(None, own))) for (x, y), own in labels.items()]


def line_chart(title: str, x_label: str, y_label: str, series: Sequence[Series]) -> str:
    across = ticks(mark.x for each in series for mark in each.marks)
    up = ticks(mark.y for each in series for mark in each.marks)
    right, bottom = WIDTH - RIGHT, HEIGHT - BOTTOM

    def x(value: float) -> float:
        return LEFT + (value - across[0]) / (across[-1] - across[0]) * (right - LEFT)

    def y(value: float) -> float:
        return bottom - (value - up[0]) / (up[-1] - up[0]) * (bottom - TOP)

    parts = [f"<title>{escape(title)}</title>"]
    for value in up:
        parts.append(f'<path d="M{LEFT} {y(value):.1f}H{right}" stroke="currentColor" opacity=".15"/>')
        parts.append(_text(LEFT - 8, y(value) + 4, f"{value:,.10g}", "end"))
    parts += [_text(x(value), bottom + 18, f"{value:,.10g}") for value in across]
    parts.append(_text((LEFT + right) / 2, HEIGHT - 8, x_label))
    parts.append(_text(-(TOP + bottom) / 2, 14, y_label, more='transform="rotate(-90)"'))

    legend: float = LEFT
    for number, each in enumerate(series):
        colour, dashes = COLOURS[number % len(COLOURS)], DASHES[number % len(DASHES)]
        stroke = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        if each.joined:
            points = " ".join(f"{x(mark.x):.1f},{y(mark.y):.1f}" for mark in each.marks)
            parts += [f'<polyline points="{points}" {stroke}/>', f'<path d="M{legend} 12h20" {stroke}/>']
        else:
            parts.append(f'<circle cx="{legend + 10}" cy="12" r="4" fill="{colour}"/>')
        parts.append(_text(legend + 26, 16, each.name, "start"))
        legend += 46 + 6.5 * len(each.name)
        for mark in _merged(each.marks):
            if mark.label or not each.joined or len(each.marks) == 1:
                parts.append(f'<circle cx="{x(mark.x):.1f}" cy="{y(mark.y):.1f}" r="4" fill="{colour}"/>')
            if mark.label:
                beside = not each.joined and x(mark.x) < right - 7 * len(mark.label)
                position = (x(mark.x) + 8, y(mark.y) + 12) if beside else (x(mark.x) - 4, y(mark.y) - 7)
                parts.append(_text(*position, mark.label, "start" if beside else "end", 'font-size="11"'))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" fill="currentColor"'
        f' font-family="system-ui, sans-serif" font-size="12">{"".join(parts)}</svg>'
    )


def what_if_chart(points: Sequence[Mapping[str, Any]]) -> str:
    """Quality against cost, from `reputation.whatif.Point`s as dictionaries."""
    scored = [each for each in points if each["summary"]["quality"] is not None]
    marks = {
        adaptive: [
            Mark(each["summary"]["cost"], each["summary"]["quality"], str(each["confidence"] or each["name"]))
            for each in scored
            if bool(each["confidence"]) == adaptive
        ]
        for adaptive in (True, False)
    }
    series = [
        Series("adaptive, by confidence", marks[True]),
        Series("fixed rules", marks[False], joined=False),
    ]
    reference = scored[0]["summary"]["reference"] if scored else "gold"
    return line_chart(
        "Quality against cost",
        "Decisions per item",
        f"Agreement with {reference} (%)",
        [each for each in series if each.marks],
    )
