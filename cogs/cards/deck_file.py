"""A deck's list, from a spreadsheet."""

from typing import NamedTuple

from bot.spreadsheets import Row, TooManyRows, read_rows
from rules.cards.lists import MOST_CARDS, gathered
from rules.cards.records import Card
from rules.refusal import Refusal
from rules.text import count, key, one_line, whole_number

ROWS_ABOVE_THE_HEADER = 30
MOST_FAULTS = 15
_HEADINGS = {
    "name": ("name", "card name", "title", "card", "chit"),
    "count": ("count", "copies", "quantity", "qty"),
    "text": ("text", "card text", "description", "effect"),
}
_SUMS = ("total", "totals", "total cards", "subtotal", "grand total")
"""A row of that name, with no text, adds up the others."""


class DeckFile(NamedTuple):
    cards: tuple[Card, ...]
    ignored: list[str]
    """The headings of the columns that were not read."""


def load(content: bytes) -> DeckFile:
    try:
        rows = read_rows(content, most_rows=MOST_CARDS + ROWS_ABOVE_THE_HEADER, prefer=lambda it: bool(_header(it)))
    except TooManyRows:
        raise Refusal(f"The file has too many rows. A deck holds at most {MOST_CARDS} cards.") from None
    if not (header := _header(rows)):
        raise Refusal('The file has no header row with a column called "name". It may also have count and text.')
    columns = _columns(header)
    cards, faults = [], []
    for row in (row for row in rows if row.number > header.number and row.cells != header.cells):
        try:
            cards.append(_card(row, columns, len(header.cells)))
        except Refusal as fault:
            faults.append(f"Row {row.number}: {fault}")
    if faults:
        listed = "\n".join(faults[:MOST_FAULTS])
        raise Refusal(f"No deck was added. Mend {count(len(faults), 'row')} and send the file again.\n{listed}")
    cards = [card for card in cards if card.text or key(card.name).strip(" :") not in _SUMS]
    ignored = [one_line(cell) for index, cell in enumerate(header.cells) if index not in columns.values()]
    return DeckFile(gathered(cards), list(filter(None, ignored)))


def _card(row: Row, columns: dict[str, int], width: int) -> Card:
    if len(row.cells) > width:
        raise Refusal("It has more cells than the header. A cell that holds a comma needs quotes.")
    cells = {name: one_line(row.cells[index]) for name, index in columns.items() if index < len(row.cells)}
    if not cells.get("name"):
        raise Refusal("There is no name.")
    copies = whole_number(cells.get("count") or "1")
    if copies is None or copies < 0:
        raise Refusal(f'count must be a whole number, not "{cells["count"][:40]}".')
    return Card(cells["name"], copies, cells.get("text", ""))


def _header(rows: list[Row]) -> Row | None:
    named = [row for row in rows[:ROWS_ABOVE_THE_HEADER] if "name" in _columns(row)]
    return max(named, key=lambda row: len(_columns(row)), default=None)


def _columns(row: Row) -> dict[str, int]:
    """Another word for a column counts only if its own name is not there too."""
    cells = [key(cell.partition("(")[0]).strip(" :*") for cell in row.cells]
    found = {name: next((word for word in words if word in cells), "") for name, words in _HEADINGS.items()}
    return {name: cells.index(word) for name, word in found.items() if word}
