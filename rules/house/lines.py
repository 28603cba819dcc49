"""Finds the column or row that a player's value stands for."""

import math
from collections.abc import Sequence
from fractions import Fraction

from rules.chart import Chart
from rules.house.cells import spelling
from rules.house.headings import band_scale, odds_scale, ratio, without_thousands
from rules.refusal import Refusal, unknown
from rules.spans import Span, parse_spans
from rules.text import clean, key, listing, number, one_line, shorten


def find_line(chart: Chart, value: str | None) -> tuple[int, str]:
    """The line's index, and a remark for the player if the value was rounded or stopped at an edge."""
    names = [line.name for line in chart.lines]
    kind = "column" if chart.layout.lines_are_columns else "row"
    value = shorten(one_line(value or ""), 300)
    for place, name in enumerate(names):
        if spelling(name) == spelling(value):
            return place, ""
    if len(names) == 1:
        return 0, f"This chart has one {kind}, so the value is not used." if value else ""
    choices = shorten(listing(names, "or"), 800)
    if not value:
        raise Refusal(f"Give a value to choose the {kind}: {choices}.")

    odds = odds_scale(names)
    scale = odds or band_scale(names)
    amount = _amount(value, as_odds=bool(odds))
    if amount is not None and (found := _on_scale(names, scale, float(amount), value)):
        return found
    if (alike := _alike(names, scale, value)) is not None:
        return alike, ""
    if amount is None and all(scale):
        wanted = "odds, such as 14:5" if odds else "a number"
        raise Refusal(f'"{shorten(value, 60)}" is not {wanted}. The {kind}s are {shorten(listing(names), 800)}.')
    raise unknown(kind, value, names)


def _amount(value: str, *, as_odds: bool) -> Fraction | None:
    if as_odds and (odds := ratio(value)) is not None:
        return odds
    text = without_thousands(clean(value)).removesuffix("%")
    if text.startswith("-"):
        size = None if as_odds else number(text[1:])
        return None if size is None else -size
    return number(text)


def _on_scale(names: Sequence[str], scale: Sequence[Span | None], amount: float, value: str) -> tuple[int, str] | None:
    bands = sorted((span, place) for place, span in enumerate(scale) if span)
    if not bands:
        return None
    reached = [(span, place) for span, place in bands if span.low <= amount]
    span, place = reached[-1] if reached else bands[0]
    if span.low <= amount <= span.high:
        return place, ""
    if not all(scale[max(place - 1, 0) : place + 2]):
        return None  # the named line beside this one may be where the value belongs
    if not reached or (place == bands[-1][1] and amount >= math.floor(span.high) + 1):
        return place, f"{value} is past the chart's edge, and stops at {names[place]}."
    return place, f"{value} rounds down to {names[place]}."


def _alike(names: Sequence[str], scale: Sequence[Span | None], value: str) -> int | None:
    """The one heading that the value spells another way: `6-7` for `6,7`, or `light woods` for `Light-Woods`."""
    typed = band_scale([value])[0] if parse_spans(value) else None
    alike = [
        place
        for place, (name, span) in enumerate(zip(names, scale, strict=True))
        if (span == typed if span else _signed_key(name) == _signed_key(value))
    ]
    return alike[0] if len(alike) == 1 else None


def _signed_key(name: str) -> tuple[str, bool, bool]:
    return key(name), clean(name).startswith("-"), clean(name).endswith("-")
