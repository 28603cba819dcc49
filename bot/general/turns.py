"""`/turn`: the clock, the hand-over and what is due."""

from dataclasses import replace
from typing import Annotated

from bot.commands.options import Noted, Option, Request, whole
from bot.general.paging import paged
from bot.general.sides import SIDE_OPTION, known_side
from bot.play import Play
from bot.reply import Line, Message, Reply
from bot.rulesets import ruleset_of
from bot.scene import Scene
from bot.store.games import REFEREE
from rules.clock import parse_time
from rules.records import Piece
from rules.refusal import Refusal
from rules.text import count, shorten

MOST_IN_A_SUMMARY = 15


class SetTurnRequest(Noted):
    time: Annotated[int | None, Option("The time of day, as 06:00", parse_time)] = None
    side: Annotated[str, SIDE_OPTION] = ""
    day: Annotated[int | None, whole("The day of the battle", 1, 999)] = None


def clock_line(scene: Scene) -> Line:
    night = " · night" if scene.time_of_day else ""
    return Line(f"{_mover(scene)} to play{night}", str(scene.clock).capitalize())


def next_turn(play: Play, _: Noted) -> None:
    clock, side = play.clock, play.on_turn
    _require_turn(play, "end it")
    ruleset_of(play).end_turn(play, side)
    was_night = bool(play.time_of_day)
    first, second = clock.handed_over
    handed_over = (first, play.number) if clock.mover else (play.number, second)
    play.records.put(replace(clock.next(play.game.daylight), handed_over=handed_over))
    if clock.mover:
        play.records.put(*(piece.lapsed() for piece in play.records.search(Piece, "lapsing")))
    play.headline(f"{play.clock}: {_mover(play)} to play")
    if play.time_of_day:
        play.say("It is night: turns are an hour, and night modifiers apply by themselves.")
    elif was_night:
        play.say("Day breaks.")
    play.afterword += _summary(play, since=handed_over[play.clock.mover])
    play.ping = tuple(sorted(play.players(play.on_turn)))
    play.buttons.append(play.button("What is due", "due"))


def set_turn(play: Play, request: SetTurnRequest) -> None:
    """Corrects the clock. No turn passes, so no order comes due and no command points come back."""
    if request.time is None and not request.side and not request.day:
        raise Refusal("Give time, side or day.")
    clock = play.clock
    mover = play.sides.index(known_side(play, request.side)) if request.side else clock.mover
    if mover != clock.mover:
        _require_turn(play, "give it up")
    minute = clock.minute if request.time is None else request.time
    play.records.put(replace(clock, mover=mover, minute=minute, day=request.day or clock.day))
    play.headline(f"The clock is set to {play.clock}: {_mover(play)} to play")


def show_turn(scene: Scene, request: Request) -> Reply:
    scene.require_game()
    side = scene.own_side or scene.on_turn
    due = ruleset_of(scene).due(scene, side) or [Line("Nothing that I know of is due.")]
    heading = Message(f"Due for {side}" if side else "Due", (clock_line(scene),))
    return paged(scene, heading, [[line] for line in due], request, "due")


def _require_turn(play: Play, doing: str) -> None:
    side = play.on_turn
    if play.players(side) and play.seat.role not in (side, REFEREE):
        raise Refusal(f"It is {side}'s turn, so only its players or the referee can {doing}.")


def _mover(scene: Scene) -> str:
    return scene.on_turn or ("the second player" if scene.clock.mover else "the first player")


def _summary(play: Play, since: int) -> list[Line]:
    """The public headlines since the side now on turn last played."""
    titles, sealed = list[Line](), 0
    for entry in play.entries.before(play.number):
        if entry.number <= since or len(titles) == MOST_IN_A_SUMMARY:
            break
        if entry.is_silent:
            sealed += 1
        else:
            undone = " (undone)" if entry.undone_by else ""
            titles.append(Line(shorten(entry.public["title"], 150) + undone, f"#{entry.number}"))
    earlier = play.number - 1 - since - len(titles) - sealed
    rest = [count(sealed, "sealed entry", "sealed entries")] * bool(sealed)
    rest += [f"{earlier} earlier, in /log"] * bool(earlier)
    heading = [Line("", f"Since {_mover(play)} last played")] * bool(titles or rest)
    return [*heading, *reversed(titles), *[Line(" · ".join(rest))] * bool(rest)]
