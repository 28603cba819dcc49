"""Random charts, and the many ways in which one may be printed and saved."""

import csv
import io
from itertools import pairwise
from typing import NamedTuple

from rules.expression import die
from rules.grid import Layout

HEADINGS = [
    ["1:3", "1:2", "1:1", "3:2", "2:1", "3:1", "4:1+"],
    ["1-3", "1-2", "1-1", "2-1", "3-1", "4-1", "5-1, 6-1"],
    ["1 to 2", "1 to 1", "1.5 to 1", "2 to 1", "3+ to 1"],
    ["1", "2", "3", "4", "5", "6", "7"],
    ["1/2", "1", "1 1/2", "2", "3-4", "5-6", "7 or more"],
    ["1-2", "3-4", "5-6", "7-9", "10-20+"],
    ["-2 or less", "-1", "0", "+1", "+2"],
    ["A", "B", "C", "D/E"],
    ["Clear", "Woods", "Town", "Swamp", "Hill"],
    ["Clear", "Light Woods", "Heavy Woods", "Open ground", "Fort"],
]
RESULTS = [
    ["AE", "AR", "EX", "DR", "DE"],
    ["Ae", "Ar2", "-", "Dr", "De*"],
    ["0", "1", "2", "3", "4"],
    ["-", "1/2", "1", "1 1/2", "2"],
    ["2/0", "1/1", "0/1", "1-2", "0-3"],
    ["Miss", "Pinned", "Hit", "Rout", "Kill"],
    ["No effect", "Falls back", "Retreat 2", "Heavy Loss", "Routs"],
    ["Nothing happens, and play goes on", "Lose 1 step; check morale", "Rain. Roll again at 2", "The line holds"],
]
TITLES = ["Combat Results Table", "7.2 Assault Chart", "Night March", "Roll once for each attack."]
NOTES = ["* Optional, see 7.2", "EX = exchange, DR = retreat", "+1 if elite", "Shifts stop at the last column."]


class Printed(NamedTuple):
    dice: str
    layout: Layout
    grid: list[list[str]]
    meaning: dict[str, list[str]]
    """Each line's result for each roll. A chart of one line need not keep its name."""


def random_chart(random):
    dice, layout = random.choice(["d6", "d6", "2d6", "d10", "d66"]), random.choice(list(Layout))
    rolls, results = sorted(die(dice).weights), random.choice(RESULTS)
    pool = random.choice(HEADINGS)
    start = random.randrange(len(pool) - 1)
    names = ["Result"] if random.random() < 0.2 else pool[start : start + random.randint(2, 6)]
    if layout.rolls_in_cells:
        names = ["Roll"] if names == ["Result"] else names
        results = results[: random.randint(2, len(results))]
        columns = [_cut(random, rolls, len(results), may_skip=len(names) > 1) for _ in names]
        grid = [[result, *(_spelt(random, column[row]) for column in columns)] for row, result in enumerate(results)]
        meaning = [[result for result, band in zip(results, column, strict=True) for _ in band] for column in columns]
        corner = random.choice(["Result", ""] if layout.lines_are_columns else ["Odds", "Strength", "Ground", ""])
    else:
        bands = _cut(random, rolls, random.randint(2, 6), may_skip=False)
        grid = [[_spelt(random, band), *random.choices(results, k=len(names))] for band in bands]
        meaning = [
            [row[place] for row, band in zip(grid, bands, strict=True) for _ in band]
            for place in range(1, len(names) + 1)
        ]
        corner = random.choice(["Die", "Die Roll", dice, ""])
    grid = [[corner, *names], *grid]
    if not layout.lines_are_columns:
        grid = [list(row) for row in zip(*grid, strict=True)]
    return Printed(dice, layout, grid, dict(zip(names if len(names) > 1 else [""], meaning, strict=True)))


def meaning_of(chart):
    rolls = sorted(chart.die.weights)
    return {
        line.name if len(chart.lines) > 1 else "": [line.band(roll).result for roll in rolls] for line in chart.lines
    }


def _cut(random, rolls, parts, may_skip):
    places = range(1, len(rolls))
    cuts = random.choices(places, k=parts - 1) if may_skip else random.sample(places, parts - 1)
    return [rolls[start:end] for start, end in pairwise([0, *sorted(cuts), len(rolls)])]


def _spelt(random, band):
    if len(band) < 2:
        return str(band[0]) if band else "-"
    between = random.choice(["-", "-", "-", "–", "..", " to ", *([",", ", "] if len(band) == 2 else [])])
    return f"{band[0]}{between}{band[-1]}"


def _delimited(separator):
    def save(grid):
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator="\n").writerows(grid)
        return text.getvalue().rstrip("\n")

    return save


def _markdown(grid):
    first, *rest = (f"| {' | '.join(row)} |" for row in grid)
    return "\n".join([first, "|---" * len(grid[0]) + "|", *rest])


def _lined_up(grid):
    widths = [max(map(len, column)) + 2 for column in zip(*grid, strict=True)]
    return "\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in grid)


SAVES = {
    "commas": _delimited(","),
    "semicolons": _delimited(";"),
    "tabs": _delimited("\t"),
    "pipes": lambda grid: "\n".join(" | ".join(row) for row in grid),
    "markdown": _markdown,
    "spaces": lambda grid: "\n".join(" ".join(row).strip() for row in grid),
    "lined up": _lined_up,
    "cell by cell": lambda grid: "\n".join(cell for row in grid for cell in row),
}


def saved(random, grid, way):
    """With or without a title and notes."""
    title = random.sample(TITLES, random.choice([0, 0, 1]))
    return "\n".join([*title, SAVES[way](grid), *random.sample(NOTES, random.choice([0, 0, 1, 2]))])
