"""From the rows of a player's file to a checked chart."""

from collections.abc import Sequence
from dataclasses import replace

from rules.chart import Chart, Layout
from rules.dice import Die
from rules.house.finding import find_table
from rules.house.layouts import choose_layout
from rules.house.legend import parse_legend
from rules.house.modifiers import parse_modifiers


def read_chart(
    name: str,
    rows: Sequence[tuple[int, Sequence[str]]],
    die: Die,
    *,
    layout: Layout | None = None,
    modifiers: str = "",
    legend: str = "",
) -> Chart:
    """Each row is its number in the file and its cells. `layout` answers an earlier `AmbiguousLayout`."""
    chart = choose_layout(name, find_table(rows), die, layout)
    return replace(chart, modifiers=parse_modifiers(modifiers, chart.layout), legend=parse_legend(legend, chart))
