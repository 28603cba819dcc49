"""Joins headings of several rows into one. A row that might be data is left alone, to be refused by its number."""

import re
from collections.abc import Sequence

from rules.dice import Die
from rules.grid import Grid
from rules.house.cells import covered, is_corner, is_figure, is_range, names_dice
from rules.house.finding import Found
from rules.house.scale import scale_of
from rules.spans import is_blank

Cells = tuple[str, ...]
_MOST_ROWS = 12


def join_results(found: Found, die: Die) -> Found:
    """Where results run across the top: `Sh` over `1*` over `2` becomes `Sh/1*/2`."""
    grid, depth = found.grid, 1
    if covered(grid[0][1:], sorted(die.weights)) == 1:
        return found
    while depth < min(len(grid) - 1, _MOST_ROWS) and _names_results(grid[depth], grid[0], die):
        depth += 1
    if depth == 1:
        return found
    top, *lower = (row[1:] for row in grid[:depth])
    if any(row[0] and not is_corner(row[0]) for row in grid[1:depth]) or _repeats(lower[-1]):
        names = ["/".join(part or "-" for part in parts) for parts in zip(_spanning(top), *lower, strict=True)]
    else:
        names = _joined([top, *lower], " ")
    return _with_headings(found, depth, grid[0][0], names)


def join_lines(found: Found, *, rolls_in_cells: bool) -> Found:
    """Where lines run across the top. Their headings may be wrapped, grouped, or printed once for each terrain."""
    grid, depth = found.grid, 1
    results = {cell for row in grid[1:] if is_figure(row[0]) for cell in row[1:] if not is_blank(cell)}
    while depth < min(len(grid) - 1, _MOST_ROWS) and _names_lines(grid[depth], grid[0], results, rolls_in_cells):
        depth += 1
    if depth == 1:
        return found
    corner = " ".join(row[0] for row in grid[:depth] if row[0])
    block = tuple(row for row in grid[:depth] if any(row[1:])) or grid[:1]
    names, scales = _lines_of(block)
    return _with_headings(found, depth, corner, names)._replace(scales=scales)


def _names_results(row: Cells, top: Cells, die: Die) -> bool:
    label, *cells = row
    filled = [cell for cell in cells if not is_blank(cell)]
    if is_figure(label) or not filled or any(re.search(r"[\d.][-–.,]|[-–+<>≤≥] ?\d|\d\+", cell) for cell in filled):
        return False
    rolls = sorted(die.weights)
    no_roll = any(not covered([cell], rolls) for cell in filled)
    return covered(filled, rolls) <= 0.5 and (no_roll or _repeats(filled) or not _is_complete(top))


def _names_lines(row: Cells, top: Cells, results: set[str], rolls_in_cells: bool) -> bool:
    label, *cells = row
    filled = [cell for cell in cells if not is_blank(cell)]
    is_unlabelled = not label or is_corner(label) or names_dice(label)
    if is_figure(label) or is_figure(top[0]):
        return False
    if rolls_in_cells:
        return (not label or is_corner(label)) and not (_is_complete(top) and any(map(is_range, filled)))
    if not _is_complete(top) or names_dice(label):
        return is_unlabelled or scale_of(row[1:]).is_whole or results.isdisjoint(filled)
    if (scale := scale_of(row[1:])).is_whole:
        return scale.is_odds or not names_dice(top[0])
    return is_unlabelled and results.isdisjoint(filled)


def _lines_of(block: Grid) -> tuple[list[str], dict[str, Cells]]:
    """The lines' names, and each scale if there are several."""
    rows = [row[1:] for row in block]
    wrapped = _joined(rows, " ")
    *upper, lowest = rows
    if not upper:
        return wrapped, {}
    numbered = [row for row in block if scale_of(row[1:]).is_whole]
    if len(numbered) < 2 and scale_of(tuple(wrapped)).is_whole:
        return wrapped, {}
    if _repeats(lowest) or (not numbered and scale_of(lowest).is_numbered):
        groups = _joined([_spanning(row) for row in upper], " ")
        scales = {
            group: tuple(name if its == group else "" for its, name in zip(groups, lowest, strict=True))
            for group in groups
        }
        return _joined([groups, lowest], "/"), scales if len(scales) > 1 and all(groups) else {}
    if len(numbered) > 1:
        labels = [row[0] or f"Row {place}" for place, row in enumerate(numbered, 1)]
        scales = {
            f"{label} ({place})" if labels.count(label) > 1 else label: tuple(_printed(row[1:]))
            for place, (label, row) in enumerate(zip(labels, numbered, strict=True), 1)
        }
        return [_name_on_each(scales, line) for line in range(len(lowest))], scales
    if numbered:  # the words only describe the numbers
        return [figure or words for figure, words in zip(numbered[0][1:], wrapped, strict=True)], {}
    return wrapped, {}


def _name_on_each(scales: dict[str, Cells], line: int) -> str:
    """Every scale's heading for it, as `Clear 2:1 / Woods 3:1`."""
    return " / ".join(f"{label} {headings[line]}" for label, headings in scales.items() if headings[line])


def _printed(cells: Sequence[str]) -> list[str]:
    return ["" if is_blank(cell) else cell for cell in cells]


def _joined(rows: Sequence[Sequence[str]], between: str) -> list[str]:
    return [between.join(filter(None, _printed(parts))) for parts in zip(*rows, strict=True)]


def _spanning(cells: Cells) -> list[str]:
    """A merged cell keeps its text only in its first column. If that is empty, the spans are not known."""
    spread = list(cells)
    for place in range(1, len(spread) if cells[0] else 0):
        spread[place] = spread[place] or spread[place - 1]
    return spread


def _repeats(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if not is_blank(cell)]
    return len(set(filled)) < len(filled)


def _is_complete(row: Cells) -> bool:
    return all(row[1:]) and not _repeats(row[1:])


def _with_headings(found: Found, depth: int, corner: str, names: Sequence[str]) -> Found:
    return found._replace(grid=((corner, *names), *found.grid[depth:]), rows=(found.rows[0], *found.rows[depth:]))
