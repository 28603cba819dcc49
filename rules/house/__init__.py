"""House charts: a group's own results tables, read into the chart type that the built-in games use."""

from rules.house.layouts import AmbiguousLayout
from rules.house.lines import find_line
from rules.house.reading import read_chart
from rules.house.understanding import understanding

__all__ = ["AmbiguousLayout", "find_line", "read_chart", "understanding"]
