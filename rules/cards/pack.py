"""A deck with all its piles and hands. A card can only be moved, so none is ever lost or doubled."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rules.cards.records import Card, Deck, Hand, Pile, Piles, hand_id, piles_id
from rules.dice import Draw
from rules.ledger import Changed, Source
from rules.text import key

MOST_DECKS = 20


class Place(StrEnum):
    DECK = "deck"
    HAND = "hand"
    DISCARDS = "discards"
    REMOVED = "removed"


class Pick(NamedTuple):
    """One card taken by lot."""

    among: int
    face: int
    """Of the die: the card's place, from 1, in the pile as it then stood."""
    card: int


class Pack(NamedTuple):
    deck: Deck
    piles: Piles
    hands: Mapping[str, Pile]
    """By holder."""

    @classmethod
    def new(cls, deck: Deck) -> "Pack":
        return cls(deck, Piles(id=piles_id(deck.id)), {})

    @classmethod
    def of(cls, records: Source, deck: Deck) -> "Pack":
        records.get(Deck, deck.id)  # whatever is done with it depends on its having been added
        piles = records.get(Piles, piles_id(deck.id)) or Piles(id=piles_id(deck.id))
        hands = (records.get(Hand, hand_id(deck.id, holder)) for holder, _ in piles.hands)
        return cls(deck, piles, {hand.side: hand.cards for hand in hands if hand})

    def card(self, number: int) -> Card:
        return self.deck.cards[number]

    def at(self, place: Place, holder: str = "") -> Pile:
        if place is Place.DECK:
            left = Counter({number: card.copies for number, card in enumerate(self.deck.cards)})
            for pile in (self.piles.discards, self.piles.removed, *self.hands.values()):
                left.subtract(pile)
            return tuple(left.elements())
        if place is Place.HAND:
            return self.hands.get(holder, ())
        return self.piles.discards if place is Place.DISCARDS else self.piles.removed

    def moved(self, cards: Pile, source: Place, to: Place, holder: str = "") -> "Pack":
        """`holder` is the owner of the hand, where either place is one."""
        rest = list(self.at(source, holder))
        for card in cards:
            rest.remove(card)
        taken = self._with(source, holder, rest)
        pack = taken._with(to, holder, [*taken.at(to, holder), *cards])
        return pack._replace(piles=replace(pack.piles, touched=True, dealt=self.piles.dealt or to is Place.HAND))

    def picked(self, count: int, source: Place, to: Place, holder: str, draw: Draw) -> tuple["Pack", list[Pick]]:
        """There must be so many. Each is one die, with a face for each card that is then in the pile."""
        pile, picks = list(self.at(source, holder)), []
        for among in range(len(pile), len(pile) - count, -1):
            face = draw(among)
            picks.append(Pick(among, face, pile.pop(face - 1)))
        return self.moved(tuple(pick.card for pick in picks), source, to, holder), picks

    def records(self) -> Changed:
        """A hand that has been emptied is removed."""
        hands = {
            hand_id(self.deck.id, holder): Hand(id=hand_id(self.deck.id, holder), side=holder, cards=cards)
            if cards
            else None
            for holder, cards in self.hands.items()
        }
        return {self.deck.id: self.deck, self.piles.id: self.piles, **hands}

    def _with(self, place: Place, holder: str, cards: list[int]) -> "Pack":
        pile = tuple(sorted(cards))
        if place is Place.HAND:
            hands = {**self.hands, holder: pile}
            sizes = tuple(sorted((each, len(held)) for each, held in hands.items() if held))
            return self._replace(hands=hands, piles=replace(self.piles, hands=sizes))
        if place is Place.DISCARDS:
            return self._replace(piles=replace(self.piles, discards=pile))
        if place is Place.REMOVED:
            return self._replace(piles=replace(self.piles, removed=pile))
        return self  # the deck is whatever is nowhere else


def decks_of(records: Source) -> list[Deck]:
    """By name. This is unnoted, since a play depends only on the deck that it goes on to use."""
    return sorted(records.unnoted.search(Deck, "decks"), key=lambda deck: key(deck.name))


def holders_of(records: Source) -> set[str]:
    """The audiences that have a card of any deck in hand."""
    return {holder for deck in decks_of(records) for holder, _ in Pack.of(records.unnoted, deck).piles.hands}
