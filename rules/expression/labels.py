"""Dividing the text into rolls, and each roll into its expression and its label.

A label is free text, so this is done before the grammar sees anything. Words that could have been
meant to change the total are refused, never taken for a label.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.expression.source import Source

_LETTER = r"[^\W\d_]"
# The d of "2 d 6" is notation; that of "damage", "d-day" or "d'Erlon" begins a word.
_NOTATION = rf"(?:x?d|x|k ?[hl])(?![-']?{_LETTER})"
_EXPRESSION_END = re.compile(rf'[,"]|$|(?<= )(?:(?!{_NOTATION}){_LETTER}|\d+(?:st|nd|rd|th)\b)')
_LABEL_END = re.compile(r",|$")
_QUOTED = re.compile(r'"([^"]*)(")? ?')
_COMMA_IN_NUMBER = re.compile(r"(?<=\d),(?:\d{3}|\d+(?!\d| ?[dx]))")
_LIKE_A_RULE = re.compile(
    rf"(?:{_LETTER}|d[hl]|r[or]|c[sf]|min|max|plus|minus|times|keep|drop|reroll) ?\d"
    r"|(?:keep|drop) (?:the )?(?:high|low|best|worst)"
    r"|(?:k|d[fhl]|explode|exploding)$"
)
_LIKE_ARITHMETIC = re.compile(r"[-+*/<>=≥≤][ (]*\d|(?<!\w)(?:\d*x?\d*d ?[\d%]|(?:x|k[hl]) ?\d)")
_USE_QUOTES = "put a label like this in double quotes"


class Part(NamedTuple):
    start: int
    end: int
    """Where the expression starts and ends."""
    label: str


def parts(source: Source) -> Iterator[Part]:
    start = 0
    while start <= len(source.plain):
        end = _find(_EXPRESSION_END, source, start)
        read_label = _quoted if source.plain.startswith('"', end) else _bare
        label, comma = read_label(source, end)
        if _COMMA_IN_NUMBER.match(source.plain, comma):
            raise source.refusal(comma, "expected a whole number without commas, or a space before the next roll")
        yield Part(start, end, label)
        start = comma + 1


def _find(pattern: re.Pattern[str], source: Source, start: int) -> int:
    found = pattern.search(source.plain, start)
    return found.start() if found else len(source.plain)


def _quoted(source: Source, start: int) -> tuple[str, int]:
    found = _QUOTED.match(source.plain, start)
    if not (found and found[2]):
        raise source.refusal(len(source.plain), "expected a closing quote")
    if not _LABEL_END.match(source.plain, found.end()):
        raise source.refusal(found.end(), "expected a comma after the label")
    return source.typed[found.start(1) : found.end(1)].strip(), found.end()


def _bare(source: Source, start: int) -> tuple[str, int]:
    end = _find(_LABEL_END, source, start)
    label = source.plain[start:end].rstrip()
    if _LIKE_A_RULE.match(label) or (label[:1].isnumeric() and not label[:1].isdecimal()):
        raise source.refusal(start, f"expected + - × ÷, kh, kl, ! or a target such as >=5; {_USE_QUOTES}")
    if found := _LIKE_ARITHMETIC.search(label):
        problem = f"expected modifiers before the label, and a comma before another roll; {_USE_QUOTES}"
        raise source.refusal(start + found.start(), problem)
    return source.typed[start:end].strip(), end
