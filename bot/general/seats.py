"""`/game join`, `leave`, `vacate`, `link`, `unlink` and `forget-me`."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from bot.caller import Options
from bot.commands.options import Option, Request, matching
from bot.general.sides import side_among
from bot.play import Play
from bot.reply import Line, Message, NothingToDo, Post, Reply
from bot.roster_format import read_side
from bot.scene import Scene
from bot.store import games
from bot.store.games import REFEREE, Seat
from rules.refusal import Refusal, unknown
from rules.text import count, key, listing


def _read_role(text: str) -> str:
    return REFEREE if key(text) in (REFEREE, "ref", "umpire") else read_side(text)


def _complete_player(scene: Scene, typed: str, _: Options) -> Iterable[str]:
    return matching(typed, (f"{seat.title} (seat {seat.number})" for seat in scene.seats.values() if seat.role))


class JoinRequest(Request):
    side: Annotated[
        str, Option("A side's name, or referee", _read_role, lambda it, typed, _: matching(typed, [*it.sides, REFEREE]))
    ]


class VacateRequest(Request):
    player: Annotated[str, Option("The player who has vanished", complete=_complete_player)]


class LinkRequest(Request):
    channel: Annotated[str, Option("The headquarters channel", kind="channel")]


class UnlinkRequest(Request):
    channel: Annotated[str, Option("The headquarters channel; this one unless given", kind="channel")] = ""


def join(play: Play, request: JoinRequest) -> None:
    sides, seat = list(play.sides), play.seat
    role = REFEREE if request.side == REFEREE else side_among(sides, request.side)
    if seat.role == role:
        raise NothingToDo(f"You have that seat already: {role}.")
    wish = "become referee, and see both sides' secrets" if role == REFEREE else f"join {role}"
    groups = _consent_to_referee(play) if role == REFEREE else _consent_to_join(play, role)
    play.require_consent(groups, Message(f"{seat.title} asks to {wish}"))
    play.undoable = False
    play.settle(replace(play.game, sides=tuple(sides)))
    play.sit(seat._replace(role=role, held=tuple(dict.fromkeys([*seat.held, role])), vacated=False))
    play.headline("A referee takes the seat" if role == REFEREE else f"{role} has a new player")
    play.say(f"{f'leaves {seat.role} and ' * bool(seat.role)}joins as {role}.", seat=seat.number)
    tell_who_agreed(play)


def tell_who_agreed(play: Play) -> None:
    for user in sorted(play.call.answer.agreed if play.call.answer else ()):
        play.say("agreed.", seat=play.seat_of(user).number)


def _consent_to_join(play: Play, side: str) -> list[frozenset[str]]:
    """Those whose secrets would be seen decide, and so do those whose secrets would be carried across."""
    me, held = {play.caller.user}, set(play.seat.held) - {side}
    referees, others, former = play.players(REFEREE) - me, play.players() - me, play.former_players(side) - me
    left_behind = play.players(play.opponent_of(side)) - me if held else frozenset()
    groups = [left_behind | referees] * bool(left_behind)
    if play.players(side):
        groups.append(play.players(side) | referees)
    elif held and former:
        groups.append(former | referees)
    elif not play.was_claimed(side):
        groups += [former | referees] if former else [others] * bool(held and others)
    elif others or side not in play.seat.held:
        groups.append(others | former)
    return list(dict.fromkeys(groups))


def _consent_to_referee(play: Play) -> list[frozenset[str]]:
    """Every side that someone else has played, but for his own. Failing those, anyone who is seated."""
    me = {play.caller.user}
    referees, others = play.players(REFEREE) - me, play.players() - me
    claims = {side for seat in play.seats.values() if seat != play.seat for side in seat.held + seat.keeps}
    sides = [side for side in play.sides if side in claims and side != play.seat.role]
    groups = [(play.players(side) or play.former_players(side)) - me | referees for side in sides]
    return groups or [others] * bool(others)


def leave(play: Play, _: Request) -> None:
    if not play.seat.role:
        raise Refusal("You have no seat in this game.")
    _empty(play, play.seat, "leaves")
    play.say("One who leaves has no say in ending the game, which reveals its secrets.")


def vacate(play: Play, request: VacateRequest) -> None:
    if not play.caller.manages_server:
        raise Refusal("Only a member with Manage Server can vacate a seat. To give up your own, use /game leave.")
    seated = [seat for seat in play.seats.values() if seat.role]
    number, mention = re.search(r"(?i)seat (\d+)\)?$", request.player), request.player.strip("<@!>")
    found = [
        it for it in seated if (str(it.number) == number[1] if number else key(mention) in (key(it.name), it.user))
    ]
    if not found:
        raise unknown("player", request.player, _complete_player(play, "", {}))
    if len(found) > 1:
        raise Refusal(f"That could be {listing((f'seat {seat.number}' for seat in found), 'or')}. Say which.")
    play.say("vacates the seat, with Manage Server.", seat=play.seat.number)
    _empty(play, found[0]._replace(vacated=True), "no longer sits as")


def _empty(play: Play, seat: Seat, verb: str) -> None:
    play.undoable = False
    play.sit(seat._replace(role=""))
    play.headline(f"A seat is empty: {seat.role}")
    play.say(f"{verb} {seat.role}.", seat=seat.number)


def link(play: Play, request: LinkRequest) -> None:
    other = games.in_channel(play.db, request.channel)
    if other and other.id == play.id:
        raise Refusal("That channel plays this game already. Use /game link here, and name the headquarters channel.")
    if other:
        there = Scene(play.db, play.call, other)
        if there.players() and not there.game.ended:
            raise Refusal("That channel has a game of its own, with players. Link from the game's main channel.")
        if other.channel == request.channel:
            games.archive(play.db, other.channel)
            play.afterword.append(Line(f"The game that was there is archived, as game {other.id}."))
    games.link(play.db, play.id, request.channel)
    play.undoable, play.discreet = False, True  # the channel's name may be a secret
    play.headline("A headquarters channel is linked")
    play.say("Commands there act on this game, and public results still come to the main channel.")


def unlink(play: Play, request: UnlinkRequest) -> None:
    channel = request.channel or play.caller.channel
    if channel == play.row.channel or channel not in games.channels(play.db, play.id):
        raise Refusal("That is not a headquarters channel of this game. Name one, or use /game unlink in it.")
    games.unlink(play.db, channel)
    play.undoable, play.discreet = False, True
    play.headline("A headquarters channel is unlinked")


def forget_me(scene: Scene, _: Request) -> Reply:
    user = scene.caller.user
    if elsewhere := [game for game in games.played_by(scene.db, user) if game != scene.id]:
        warning = f"You also have a seat in {count(len(elsewhere), 'other game')}, and would lose it."
        scene.require_confirmation("Forget me", Message("Forget you everywhere?", (Line(warning),)))
    known_in = games.forget(scene.db, user)
    said = (
        f"Your Discord id and name are gone from {count(known_in, 'game')} and from all house charts. "
        "Your entries stay in the journals under a seat number, with any notes and orders that you typed."
    )
    message = Message("You are forgotten", (Line(said),))
    news = Message(f"A seat is empty: {scene.seat.role}", (Line("Its player has asked to be forgotten."),))
    return Reply(message, post=Post(scene.public_channel, news) if scene.seat.role else None, scrub=True)
