"""Ranges of rolls or points, as charts print them."""

import math
import re
from typing import NamedTuple

from rules.text import clean, number

_N = r"[+-]?(?:\d+ \d+/\d+|\d+/\d+|\d*\.\d+|\d+)"
_BETWEEN = re.compile(rf"({_N}) ?(?:\.{{2,3}}|-{{1,2}}|to|through|thru|~) ?({_N})")
_AT_LEAST = re.compile(rf"({_N}) ?(?:\+|(?:or|and|&) (?:more|higher|greater|above|over|up))|(?:>=|≥) ?({_N})")
_AT_MOST = re.compile(rf"({_N}) ?(?:-|(?:or|and|&) (?:less|lower|fewer|below|under))|(?:<=|≤|up to) ?({_N})")
_ABOVE = re.compile(rf"(?:>|more than|over|above) ?({_N})")
_BELOW = re.compile(rf"(?:<|less than|under|below) ?({_N})")


class Span(NamedTuple):
    """Both ends are included. An open end is infinite."""

    low: float
    high: float


def is_blank(cell: str) -> bool:
    return not clean(cell).strip("-")


def parse_spans(cell: str) -> tuple[Span, ...] | None:
    """Read `3-4`, `11..24`, `6,7`, `12 to 14`, `12+`, `<1`, `0 or less`, `-3` or `1/2`. None if it is no range."""
    if is_blank(cell):
        return ()
    spans = [_span(part.strip(" '")) for part in clean(cell).lower().split(",")]
    return None if None in spans else tuple(span for span in spans if span)


def _span(text: str) -> Span | None:
    try:
        if re.fullmatch(_N, text):
            return Span(_value(text), _value(text))
        if found := _BETWEEN.fullmatch(text):
            low, high = _value(found[1]), _value(found[2])
            return Span(low, high) if low <= high else _downwards(low, high)
        if found := _AT_LEAST.fullmatch(text):
            return Span(_value(found[1] or found[2]), math.inf)
        if found := _AT_MOST.fullmatch(text):
            return Span(-math.inf, _value(found[1] or found[2]))
        if found := _ABOVE.fullmatch(text):
            return Span(math.nextafter(_value(found[1]), math.inf), math.inf)
        if found := _BELOW.fullmatch(text):
            return Span(-math.inf, math.nextafter(_value(found[1]), -math.inf))
    except ValueError:
        return None
    return None


def _downwards(first: float, last: float) -> Span | None:
    """Charts print `-1 to -3`, but `3-1` is odds or a slip."""
    return Span(last, first) if first <= 0 else None


def _value(text: str) -> float:
    size = number(text.lstrip("+-"))
    if size is None:
        raise ValueError(text)
    return float(-size if text.startswith("-") else size)
