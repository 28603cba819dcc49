"""How large a table may be, and what no cell of one may hold."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rules.chart import ChartFaults
from rules.grid import Grid
from rules.house.cells import is_range
from rules.refusal import Refusal
from rules.spans import parse_spans
from rules.text import shorten

MOST_ROWS = 200
MOST_COLUMNS = 50
LONGEST_CELL = 1000
MOST_TEXT = 2_000_000

_BROKEN = re.compile(r"#(?:REF!|N/A|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|#{2,})")


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        raise Refusal(f"The chart is too large. The limit is {MOST_ROWS} rows by {MOST_COLUMNS} columns.")


def _is_run_together(cell: str, *, is_heading: bool) -> bool:
    """Ranges with only spaces between. `6 7` is a list, but not `2 1-3`."""
    if not (re.search(r"\d [+-]?\d+(?![\d/])", cell) and is_range(cell)):
        return False
    spans = parse_spans(cell) or ()
    is_a_list = all(low == high for low, high in spans) and all(two.low == one.low + 1 for one, two in pairwise(spans))
    return not is_a_list or (is_heading and len(spans) > 2)


def check_cells(grid: Grid, rows: Sequence[int], columns: Sequence[int]) -> None:
    """`rows` and `columns` are where they stood in the file."""
    if sum(len(cell) for row in grid for cell in row) > MOST_TEXT:
        raise Refusal(f"The chart is too large. The limit is {MOST_TEXT:,} characters in all.")
    faults = []
    for row, cells in zip(rows, grid, strict=True):
        for column, cell in zip(columns, cells, strict=True):
            if len(cell) > LONGEST_CELL:
                faults.append(f"Row {row}, column {column}: the cell is longer than {LONGEST_CELL:,} characters.")
            elif _is_run_together(cell, is_heading=row == rows[0]):
                faults.append(f'Row {row}, column {column}: "{shorten(cell, 30)}" seems to be several cells.')
            elif _BROKEN.fullmatch(cell):
                faults.append(f"Row {row}, column {column}: {cell} is a spreadsheet's error, not a result or a roll.")
    if faults:
        raise ChartFaults(faults)
