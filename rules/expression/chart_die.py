"""An expression as the die of a house chart."""

from functools import lru_cache

from rules.dice import STANDARD_DICE, Die
from rules.expression.evaluation import evaluate
from rules.expression.odds import distribution
from rules.expression.parsing import parse
from rules.expression.tree import is_reading, pools
from rules.refusal import Refusal
from rules.text import shorten

MOST_CHART_TOTALS = 1_000
_USUAL = STANDARD_DICE | {f"1{name}": usual for name, usual in STANDARD_DICE.items() if name.startswith("d")}


@lru_cache(maxsize=128)  # a chart is loaded for every roll on it, and its die's odds may take a while
def die(text: str) -> Die:
    """The die that one unlabelled expression throws."""
    if usual := _USUAL.get(text.lower()):
        return usual
    roll, *others = parse(text)
    if others or roll.label or not pools(roll.tree):
        raise Refusal("A chart needs one roll of dice, without a label or repeat, such as 2d6.")
    if usual := _USUAL.get(roll.text):
        return usual
    weights = distribution(roll)
    if len(weights) > MOST_CHART_TOTALS:
        raise Refusal(
            f'"{shorten(roll.text, 60)}" has {len(weights):,} different totals.'
            f" A chart's dice may have at most {MOST_CHART_TOTALS:,}."
        )
    return Die(roll.text, weights, lambda draw: evaluate([roll], draw)[0].total, is_reading(roll.tree))
