"""A house chart's legend, as in `DR = defender retreats, EX = exchange`."""

import re

from rules.chart import Chart
from rules.house.cells import spelling
from rules.refusal import Refusal, unknown
from rules.text import one_line, shorten

LONGEST_LEGEND = 4000
LONGEST_MEANING = 300


def parse_legend(text: str, chart: Chart) -> dict[str, str]:
    if len(text) > LONGEST_LEGEND:
        raise Refusal(f"The legend is longer than {LONGEST_LEGEND:,} characters, which is the limit.")
    results = list(dict.fromkeys(band.result for line in chart.lines for band in line.bands))
    legend: dict[str, str] = {}
    for word, meaning in _entries(text):
        alike = [word] if word in results else [result for result in results if spelling(result) == spelling(word)]
        if len(alike) != 1:
            raise unknown("result in the legend", word, results)
        if alike[0] in legend:
            raise Refusal(f'The legend explains "{word}" twice.')
        if not 0 < len(meaning) <= LONGEST_MEANING:
            raise Refusal(f'The legend needs a meaning for "{word}", of up to {LONGEST_MEANING} characters.')
        legend[alike[0]] = meaning
    return legend


def _entries(text: str) -> list[tuple[str, str]]:
    """A comma starts a new entry only where an equals sign follows, so that a meaning may have commas of its own."""
    sign = "=" if "=" in text else ":"
    entries = []
    for part in re.split(rf"[,;\r\n](?=[^,;\r\n]*{sign})", text):
        word, found, meaning = (one_line(piece) for piece in part.partition(sign))
        if found and word:
            entries.append((word, meaning.rstrip(",; ")))
        elif part.strip():
            raise Refusal(f'"{shorten(one_line(part), 60)}" in the legend cannot be read. Write it as DR = retreat.')
    return entries
