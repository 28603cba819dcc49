"""Reads a chart's line headings as a scale of strengths or of odds."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from rules.spans import Span, parse_spans
from rules.text import clean, number

_TERM = r"\d+ \d/\d|\d*[.,]\d+|\d+"
_ODDS = re.compile(rf"({_TERM}) ?(:|-|/|to) ?({_TERM})")
_DECIMAL_COMMA = re.compile(r"(\d{1,9}),(\d{1,9})")


def ratio(text: str) -> Fraction | None:
    """Read 14:5, 14-5, 14/5 or 14 to 5."""
    found = _ODDS.fullmatch(clean(text).lower())
    terms = _terms(found) if found else None
    return terms[0] / terms[1] if terms else None


def odds_scale(headings: Sequence[str]) -> list[Span | None] | None:
    """What each heading covers, if they are odds. `1-2` alone could be a band, so the whole set decides."""
    matches = [_ODDS.search(_bare(heading)) for heading in headings]
    found = [match for match in matches if match]
    pairs = [terms for match in found if (terms := _terms(match))]
    if not any(match[2] == ":" for match in found):
        figures = sum(bool(re.search(r"\d", heading)) for heading in headings)
        if len(pairs) < max(figures, 2) or not _run_like_odds(pairs):
            return None
    return [_odds_span(match) if match else None for match in matches]


def band_scale(headings: Sequence[str]) -> list[Span | None]:
    """What each heading covers, or None for a plain name."""
    bare = [without_thousands(_bare(heading)) for heading in headings]
    # 6,7 is two strengths, but one heading such as 0,5 shows that the chart's commas are decimal points.
    commas = [found for heading in bare if (found := _DECIMAL_COMMA.fullmatch(heading))]
    if any(int(found[2]) != int(found[1]) + 1 for found in commas):
        bare = [heading.replace(",", ".") for heading in bare]
    return [_band(heading) for heading in bare]


def without_thousands(text: str) -> str:
    """2,500 is one number, and 100,101 a list of two."""

    def joined(found: re.Match[str]) -> str:
        first, second, *_ = found[0].split(",")
        return found[0] if int(second) == int(first) + 1 else found[0].replace(",", "")

    return re.sub(r"(?<![\d,.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)", joined, text)


def _bare(heading: str) -> str:
    return clean(heading).lower().rstrip("*† ").replace("%", "")


def _terms(found: re.Match[str]) -> tuple[Fraction, Fraction] | None:
    first, second = number(found[1]), number(found[3])
    return (first, second) if first is not None and second else None


def _run_like_odds(pairs: list[tuple[Fraction, Fraction]]) -> bool:
    ratios = [first / second for first, second in pairs]
    if (Fraction(1), Fraction(1)) in pairs and len(set(ratios)) == len(ratios):
        return ratios in (sorted(ratios), sorted(ratios, reverse=True)) or all(1 in pair for pair in pairs)
    ends = sorted((min(pair), max(pair)) for pair in pairs)
    if all(first <= second for first, second in pairs):  # bands may share an end, as in 1-5, 5-10
        return any(low == next_low for (low, _), (next_low, _) in pairwise(ends))
    return any(high >= next_low for (_, high), (next_low, _) in pairwise(ends))


def _odds_span(found: re.Match[str]) -> Span | None:
    """With the odds standing in as 1, the rest of `4:1+` or `1-2 or less` reads as any range does."""
    terms = _terms(found)
    spans = parse_spans(f"{found.string[: found.start()]}1{found.string[found.end() :]}")
    if not terms or not spans or len(spans) > 1:
        return None
    odds = float(terms[0] / terms[1])
    low, high = (end if math.isinf(end) else odds if end == 1 else math.nextafter(odds, _side(end)) for end in spans[0])
    return Span(low, high)


def _side(end: float) -> float:
    return math.inf if end > 1 else -math.inf


def _band(heading: str) -> Span | None:
    spans = parse_spans(heading)
    if spans is None and (downwards := re.fullmatch(r"(\d+) ?- ?(\d+)", heading)):
        spans = parse_spans(f"{downwards[2]}-{downwards[1]}")
    return Span(min(span.low for span in spans), max(span.high for span in spans)) if spans else None
