"""Finding a unit by what a player typed, and offering names that will find it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from bot.caller import Options
from bot.commands.options import Completer
from bot.scene import P, Scene
from rules.records import Piece
from rules.refusal import Refusal, unknown
from rules.text import items, key, listing, one_line, shorten

LONGEST_NAME = 60
MOST_UNITS = 2000
Wanted = Callable[[Any], bool]


def find(scene: Scene, kind: type[P], typed: str, wanted: Wanted | None = None, *, create: bool = True) -> P:
    """Of namesakes, only those that are `wanted` count, if any is."""
    if found := lookup(scene, kind, typed, wanted):
        return found
    if scene.has_roster or not create or not key(typed):
        raise unknown("unit", typed, (name for piece in every(scene, Piece) for name in piece.names))
    if len(typed) > LONGEST_NAME:
        raise Refusal(f'"{shorten(typed, 30)}" is too long for a name: the most is {LONGEST_NAME} characters.')
    if len(scene.records.ids("unit")) >= MOST_UNITS:
        raise Refusal(f"A game holds at most {MOST_UNITS:,} units.")
    return scene.welcome(kind(id=f"?{key(typed)}", name=one_line(typed)))


def lookup(scene: Scene, kind: type[P], typed: str, wanted: Wanted | None = None) -> P | None:
    found = _candidates(scene, typed, wanted)
    if len(found) > 1:
        choices = [qualified(scene, piece, _as_typed(piece, typed)) for piece in found[:12]]
        raise Refusal(f'"{typed}" could be {listing(choices, "or")}{", or others" * (len(found) > 12)}. Say which.')
    if not found:
        return None
    piece = found[0] if scene.may_use(found[0]) else found[0].face()
    scene.records.relied_on.add(piece.id)
    if isinstance(piece, kind):
        return piece
    if piece.enrolled or scene.has_roster:
        raise Refusal(f"{piece.label} belongs to this game's own rules. With this command, give plain numbers.")
    return kind.adopt(piece)


def find_each(scene: Scene, kind: type[P], typed: str, wanted: Wanted | None = None) -> list[P]:
    found = [find(scene, kind, item, wanted) for item in items(typed)]
    if not found:
        raise Refusal("Name at least one unit.")
    require_distinct(found)
    return found


def require_distinct(pieces: Iterable[Piece]) -> None:
    seen = set()
    for piece in pieces:
        if piece.id and piece.id in seen:
            raise Refusal(f"{piece.label} is named twice.")
        seen.add(piece.id)


def by_id(scene: Scene, kind: type[P], id_: str) -> P | None:
    piece = scene.records.peek(id_)
    return _as(kind, piece) if isinstance(piece, Piece) else None


def is_name(scene: Scene, typed: str) -> bool:
    return bool(_candidates(scene, typed, None))


def every(scene: Scene, kind: type[P], lookup_key: str = "unit") -> list[P]:
    """In roster order."""
    pieces = sorted(scene.records.search(Piece, lookup_key), key=lambda piece: (piece.place, piece.id))
    return [_as(kind, piece) for piece in pieces]


def qualified(scene: Scene, piece: Piece, name: str = "") -> str:
    """The shortest way to type this unit, and no other, in a list."""
    path = piece.path
    fronts = [(), *((part,) for part in path), path]
    spellings = [
        one_line(re.sub("[,;=@]", " ", "/".join([*front, each])))
        for each in filter(None, [name, piece.name])
        for front in fronts
    ]
    return next(
        (it for it in spellings if [found.id for found in _candidates(scene, it, None)] == [piece.id]), spellings[-1]
    )


def units(wanted: Wanted | None = None) -> Completer:
    """Names, leaders and formations are no secret, and nothing else is used here."""

    def complete(scene: Scene, typed: str, _: Options) -> Iterator[str]:
        front, _slash, last = key(typed).rpartition("/")
        found = [(name, id_) for name, id_ in scene.records.keys("name:") if last in name]
        seen = set()
        for name, id_ in sorted(found, key=lambda pair: not pair[0].startswith(last)):
            piece = scene.records.peek(id_)
            if not isinstance(piece, Piece) or id_ in seen or not _is_wanted(piece, wanted):
                continue
            if name.startswith(key(typed)) or _leads(front.replace("/", " "), piece.path):
                seen.add(id_)
                yield qualified(scene, piece, next(it for it in piece.names if key(it) == name))

    return complete


def _as_typed(piece: Piece, typed: str) -> str:
    return next((name for name in piece.names if key(typed).endswith(key(name))), "")


def _as(kind: type[P], piece: Piece) -> P:
    return piece if isinstance(piece, kind) else kind.adopt(piece)


def _is_wanted(piece: Piece, wanted: Wanted | None) -> bool:
    return wanted is None or wanted(piece)


def _candidates(scene: Scene, typed: str, wanted: Wanted | None) -> list[Piece]:
    """A name may have spaces and slashes of its own, so the longest that is known wins."""
    text = key(typed)
    splits = [("", text), *((text[: gap.start()], text[gap.end() :]) for gap in re.finditer("[ /]", text))]
    return next(filter(None, (_named(scene, front.replace("/", " "), name, wanted) for front, name in splits)), [])


def _named(scene: Scene, front: str, name: str, wanted: Wanted | None) -> list[Piece]:
    found = [piece for piece in every(scene, Piece, f"name:{name}") if _leads(front, piece.path)]
    found = _preferring(found, lambda piece: _is_wanted(piece, wanted))
    found = _preferring(found, lambda piece: bool(front) and _joined(piece.path) == front)
    if len({piece.side for piece in found}) == 1:  # within a side, a unit's own name beats a leader's
        return _preferring(found, lambda piece: key(piece.name) == name)
    return found


def _preferring(pieces: list[Piece], better: Callable[[Piece], bool]) -> list[Piece]:
    return list(filter(better, pieces)) or pieces if len(pieces) > 1 else pieces


def _joined(path: Iterable[str]) -> str:
    return " ".join(key(part).replace("/", " ") for part in path)


def _leads(front: str, path: tuple[str, ...]) -> bool:
    """Whether `front` is some of the names in `path`, in any order."""
    if not front:
        return True
    return any(
        f"{front} ".startswith(f"{part} ") and _leads(front[len(part) + 1 :], path[:index] + path[index + 1 :])
        for index, part in enumerate(_joined([name]) for name in path)
    )
