"""A deck's list, as a player types it."""

import re
from collections.abc import Iterable
from itertools import pairwise

from rules.cards.records import Card, card_key
from rules.refusal import Refusal
from rules.text import clean, key, one_line, shorten

MOST_CARDS = 500
LONGEST_NAME = 80
LONGEST_TEXT = 1000

_RANKS = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
_PLAYING_CARDS = [f"{rank} of {suit}" for suit in ("Clubs", "Diamonds", "Hearts", "Spades") for rank in _RANKS]
_ITEM = re.compile(r"""(?:(?<![\d¼-¾])["“”][^"“”]*["“”]|[^,;，；\n])+""")  # after a number, it means inches
_QUOTED = re.compile(r"""["“”]([^"“”]*)["“”]""")
_TIMES_AFTER = re.compile(r"""(?P<name>.+?)(?:(?: |(?<=["”]))[xX*] ?| ?× ?)(?P<copies>\d{1,9})""")
_TIMES_BEFORE = re.compile(r"(?P<copies>\d{1,9}) ?(?:[xX*] |× ?)(?P<name>.+)")
_RUN = re.compile(r"(\d{1,9}) ?(?:-|\.\.|to) ?(\d{1,9})")


def parse_cards(text: str) -> tuple[Card, ...]:
    """`Ambush x2, Rain`, `1-110` or `playing cards`. A name in quotes is taken as it stands."""
    cards: list[Card] = []
    runs: list[range] = []
    for item in filter(None, map(one_line, _ITEM.findall(text))):
        counted = _TIMES_AFTER.fullmatch(item) or _TIMES_BEFORE.fullmatch(item)
        name, copies = (counted["name"].strip(), int(counted["copies"])) if counted else (item, 1)
        if quoted := _QUOTED.fullmatch(name):
            names = [quoted[1].strip()]
        elif key(name) == "playing cards":
            names = _PLAYING_CARDS
        elif run := _run(name):
            runs.append(run)
            names = list(map(str, run))
        else:
            names = [name]
        cards += [Card(each, copies) for each in names]
        _require_room(cards)
    if any(later.start < earlier.stop for earlier, later in pairwise(sorted(runs, key=lambda run: run.start))):
        raise Refusal('Those runs of numbers overlap. If they are names, put each in quotes, as "1-2".')
    return gathered(cards)


def gathered(cards: Iterable[Card]) -> tuple[Card, ...]:
    """One card to a name, with all its copies; or a refusal that says why these make no deck."""
    found: dict[str, Card] = {}
    for card in cards:
        if not key(card.name):
            raise Refusal(f'"{card.name}" is no name for a card. A name needs a letter or a digit.')
        if len(card.name) > LONGEST_NAME:
            raise Refusal(f'"{shorten(card.name, 30)}" is too long for a name: the most is {LONGEST_NAME} characters.')
        if len(card.text) > LONGEST_TEXT:
            raise Refusal(f"The text of {card.name} is too long: the most is {LONGEST_TEXT:,} characters.")
        first = found.setdefault(card_key(card.name), card._replace(copies=0))
        if clean(card.name).casefold() != clean(first.name).casefold() or card.text not in (
            "",
            first.text or card.text,
        ):
            raise Refusal(f'"{first.name}" and "{card.name}" would be typed alike, but differ. Give each its own name.')
        found[card_key(card.name)] = Card(first.name, first.copies + card.copies, first.text or card.text)
    kept = [card for card in found.values() if card.copies]
    _require_room(kept)
    if not kept:
        raise Refusal("A deck needs at least one card.")
    return tuple(kept)


def _run(text: str) -> range | None:
    if not (found := _RUN.fullmatch(clean(text))):
        return None
    run = range(int(found[1]), int(found[2]) + 1)
    if len(run) < 2:
        raise Refusal(f'{text} is no run of numbers, which goes upwards. If it is a name, put it in quotes: "{text}".')
    if len(run) > MOST_CARDS:
        raise _too_many()
    return run


def _require_room(cards: list[Card]) -> None:
    if sum(card.copies or 1 for card in cards) > MOST_CARDS:
        raise _too_many()


def _too_many() -> Refusal:
    return Refusal(f"That is more than {MOST_CARDS} cards, which is the most that a deck holds.")
