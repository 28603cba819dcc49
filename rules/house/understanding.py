"""Says how a chart was read, so that its author can catch what no check could."""

from rules.chart import Chart
from rules.house.cells import spelling
from rules.house.headings import band_scale, odds_scale
from rules.house.layouts import DESCRIPTIONS
from rules.text import listing, shorten


def understanding(chart: Chart) -> list[str]:
    said = [f"Rolled with {chart.die.name}, and read as {DESCRIPTIONS[chart.layout]}."]
    if len(names := [line.name for line in chart.lines]) > 1:
        scale = "odds" if odds_scale(names) else "bands of strength" if any(band_scale(names)) else "plain names"
        kind, way = ("columns", "right") if chart.layout.lines_are_columns else ("rows", "down")
        said.append(f"The {kind} are {scale}, and a plus shift moves {way}.")
    # Dr and DR are different results on many charts, so they are never merged.
    alike: dict[str, list[str]] = {}
    for result in dict.fromkeys(band.result for line in chart.lines for band in line.bands):
        alike.setdefault(spelling(result).rstrip(".,;"), []).append(f'"{result}"')
    if doubts := [listing(results) for results in alike.values() if len(results) > 1]:
        said.append(f"⚠ These look alike, but count as different results: {shorten('; '.join(doubts), 300)}.")
    return said
