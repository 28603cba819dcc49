"""The printed sheets as plain tables of roll to result, read with no help from the product."""

import re
from pathlib import Path

D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
_FOLDER = Path(__file__).parents[1] / "printed"
_NBS = (_FOLDER / "cwb-adapted-nbs.txt").read_text("utf-8").replace("65.66", "65..66").replace("34.35", "34..35")
_SHARP = (_FOLDER / "furious-reason.txt").read_text("utf-8").replace("'2", "2").replace("11+\t12+", "11\t12+")


def _grid(start, end):
    lines = _NBS[_NBS.index(start) :].partition(end)[0].splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")]


def _line(results, cells):
    ends = {result: re.findall(r"\d\d", cell) for result, cell in zip(results, cells, strict=True) if cell != "-"}
    return {roll: next(it for it, span in ends.items() if int(span[0]) <= roll <= int(span[-1])) for roll in D66}


def _by_column(grid):
    (_, *results), *columns = zip(*grid, strict=True)
    return {name: _line(results, cells) for name, *cells in columns}


FIRE = _by_column(_grid("| - | <1", "Fire Combat Table"))
INITIATIVE = _by_column(_grid("| Initiative Points", "Modifier"))

_morale = _grid("| Morale |", "Morale Table")
_headings = ["/".join(parts) for parts in zip(*_morale[:3], strict=True)][1:]
MORALE = [_line(_headings, row[1:]) for row in _morale[3:]]
"""From the top row down."""
MORALE_ROWS = {row[0]: place for place, row in enumerate(_morale[3:]) if row[0] != "-"}

_acceptance = _grid("| - | Dt", "| Initiative Points")
ACCEPTANCE = {int(name): _line(_acceptance[0][1:], cells) for name, *cells in _acceptance[1:]}
STOPPAGE = [list(map(int, found)) for found in re.findall(r"\.\. (\d+)\+ (\d+)\+ (\d+)\+", _NBS)]

VOLLEY_RESULTS = ["Desultory Fire", "Lively Fire", "Telling Fire", "Deadly Blasts", "Sheet of Flame"]
_volley = [line.split("\t") for line in _SHARP.partition("Die Roll\n")[2].splitlines() if line[:1].isdigit()]
VOLLEY = {re.match(r"[\d/]+", name)[0]: cells for name, *cells in _volley}
"""Each row under its least points."""


def volley_result(points, roll):
    """The last result whose first number the roll reaches."""
    starts = [(result, cell) for result, cell in zip(VOLLEY_RESULTS, VOLLEY[points], strict=True) if cell != "-"]
    reached = [result for result, cell in starts[1:] if roll >= int(re.match(r"-?\d+", cell)[0])]
    return reached[-1] if reached else VOLLEY_RESULTS[0]


def losses(result):
    """The casualties and stragglers of a fire result."""
    found = re.fullmatch(r"(\w)/(\d)", result)
    return (int(found[1].replace("m", "0")), int(found[2])) if found else (0, 0)


def morale_result(state, row, roll):
    """The new state, the retreat and the stragglers, after one roll on a row that stops at the table's edge."""
    if state == "bloodlust":
        return "bloodlust" if roll <= 43 else "normal", "-", 0
    heading, retreat, stragglers = MORALE[min(max(row, 0), 9)][roll].split("/")
    combined = {
        "normal": "bloodlust normal shaken disorganized routed",
        "shaken": "bloodlust shaken shaken disorganized routed",
        "disorganized": "normal disorganized disorganized routed routed",
        "routed": "shaken routed routed routed routed",
    }[state].split()
    return combined[["BL", "NE", "Sh", "DG", "Rt"].index(heading)], retreat, int(stragglers.replace("-", "0"))
