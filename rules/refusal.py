"""How any layer says no."""

from collections.abc import Iterable

from rules.text import key, listing, shorten


class Refusal(Exception):
    """Input that cannot be acted on. The message is for the player, and names the cause."""


def unknown(what: str, word: str, known: Iterable[str]) -> Refusal:
    """Name the wrong word and the nearest right ones."""
    from rapidfuzz import fuzz, process
    from rapidfuzz.distance import JaroWinkler

    def likeness(typed: str, name: str, **_: object) -> float:
        return 100 * JaroWinkler.similarity(typed, name) + fuzz.WRatio(typed, name) / 2

    names = list(dict.fromkeys(known))
    problem = f'Unknown {what} "{shorten(word, 60)}".'
    scored = process.extract(word[:60], names, scorer=likeness, processor=key, limit=3)
    if near := [name for name, score, _ in scored if score >= max(scored[0][1] - 2, 85)]:
        return Refusal(f"{problem} Did you mean {listing(near, 'or')}?")
    if not names:
        return Refusal(problem)
    if len(names) <= 30:
        return Refusal(f"{problem} Choose from {listing(names, 'or')}.")
    return Refusal(f"{problem} The nearest are {listing([name for name, _, _ in scored])}.")


def choose(what: str, word: str, known: Iterable[str]) -> str:
    """The known name that `word` spells, however it was typed."""
    names = list(known)
    for spelling in (str.casefold, key):
        for name in names:
            if spelling(name) == spelling(word):
                return name
    raise unknown(what, word, names)
