"""What a cell's text suggests about its place in a table."""

import re

from rules.spans import parse_spans
from rules.text import clean

_DICE = r"(?:\b(?:die|dice|rolls?|rolled|throw)\b|\b\d*d(?:\d+|%))"
_FIGURE = re.compile(r"[<>=≤≥+\- ']*\d++(?![a-z]| ?(?:die|dice|d\d))")


def is_range(cell: str) -> bool:
    return bool(parse_spans(cell))


def is_figure(cell: str) -> bool:
    """A range or odds, even a misspelt one, which must be reported and not taken for a title."""
    return is_range(cell) or _FIGURE.match(clean(cell).lower()) is not None


def names_dice(cell: str) -> bool:
    return not is_figure(cell) and re.search(_DICE, cell.lower()) is not None


def is_corner(cell: str) -> bool:
    """What charts print above their rolls or results, and never as one."""
    pattern = rf"(?:(?:modified |final )?(?:{_DICE}[ ()]*)+|results?|outcomes?)"
    return re.fullmatch(pattern, clean(cell).lower()) is not None


def spelling(heading: str) -> str:
    """Like `key`, but it keeps the signs that tell -3 from 3 and B- from B."""
    return re.sub(r" (?!\d)|(?<!\d) ", "", clean(heading).casefold())
