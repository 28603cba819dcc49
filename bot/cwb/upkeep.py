"""`/recover`, `/straggle`, `/gun-loss` and `/resupply`."""

from collections.abc import Callable
from typing import Annotated

from bot import names
from bot.commands.mods import mods_option
from bot.commands.options import Noted, Rolled, flag
from bot.cwb.formations import read_troops
from bot.cwb.hexes import rated
from bot.cwb.options import is_troops, rating_option, troops_option
from bot.cwb.saving import once_a_turn, save_unit
from bot.play import Play
from bot.reply import NothingToDo
from bot.working import marker_name, working
from rules.cwb import stragglers as rules
from rules.cwb import words
from rules.cwb.units import State, Unit
from rules.modifiers import Mods
from rules.refusal import Refusal
from rules.text import count, listing, shorten

_UNITS = troops_option("Units, or whole formations")
_RATING = rating_option("Their morale rating, if it is not on record")


class RecoverRequest(Rolled):
    units: Annotated[str, _UNITS]
    rating: Annotated[str, _RATING] = ""
    mods: Annotated[Mods, mods_option(words.RECOVERY, "night, +1…")] = Mods()


class StraggleRequest(Rolled):
    units: Annotated[str, _UNITS]
    heavy: Annotated[bool, flag("The second step of a forced march")] = False
    rating: Annotated[str, _RATING] = ""
    mods: Annotated[Mods, mods_option(words.STRAGGLE, "night, disorganized, mounted, routed, wrecked, +1…")] = Mods()


class GunLossRequest(Rolled):
    units: Annotated[str, _UNITS]


class ResupplyRequest(Noted):
    units: Annotated[str, _UNITS]


def recover(play: Play, request: RecoverRequest) -> None:
    mods = play.timed(request.mods)
    units = _brigades(play, request.units, request.rating)
    named = {unit.id for unit in names.find_each(play, Unit, request.units, is_troops)}
    strayed = [unit for unit in units if unit.stragglers or unit.strength is None]
    if not strayed and not play.game.fog:
        raise NothingToDo(f"{request.units}: no stragglers to recover.")
    # Naming a formation asks only for the rolls that are allowed.
    rolling = [unit for unit in strayed if unit.state is State.NORMAL or unit.id in named]
    _roll_each(
        play, "Recovery", request.units, rolling, "straggler", "back", lambda it: rules.recover(it, mods, play.dice)
    )
    for unit in units:
        own = play.secret(unit.side)
        if unit in rolling:
            once_a_turn(play, [unit], "recovery")
        if unit not in strayed and own:
            play.say("no stragglers", unit.label, to=own)
        elif unit in strayed and unit.state is not State.NORMAL:
            passed = "" if unit in rolling else ", so it did not roll"
            play.warn(f"{unit.label} is {marker_name(unit.state)}{passed}: only units in normal state recover.", own)
    if (play.clock.minute or 0) % 60:
        play.warn(f"Stragglers recover on the hour, and it is {play.clock}.")


def straggle(play: Play, request: StraggleRequest) -> None:
    mods = play.timed(request.mods)

    def check(unit: Unit) -> rules.Roll:
        return rules.straggle(unit, mods, play.dice, heavy=request.heavy)

    title = "Heavy straggler check" if request.heavy else "Straggler check"
    units = [unit for unit in _brigades(play, request.units, request.rating) if not unit.eliminated]
    _roll_each(play, title, request.units, units, "straggler", "lost", check)


def gun_loss(play: Play, request: GunLossRequest) -> None:
    guns = [unit for unit in _own_troops(play, request.units) if unit.is_artillery or not play.has_roster]
    if not guns:
        raise Refusal(f"{request.units} has no artillery.")
    guns = [unit for unit in guns if not unit.eliminated]
    _roll_each(play, "Gun loss", request.units, guns, "gun point", "lost", lambda it: rules.lose_guns(it, play.dice))


def resupply(play: Play, request: ResupplyRequest) -> None:
    units = _own_troops(play, request.units)
    spent = [unit for unit in units if {"low-ammo", "no-ammo"} & set(unit.markers)]
    if not spent and not play.game.fog:
        raise NothingToDo(f"{request.units}: nobody is Low Ammo.")
    resupplied = units if play.game.fog else spent
    play.headline(f"Resupplied: {shorten(listing(unit.label for unit in resupplied), 200)}")
    play.say("Take off the Low Ammo markers.")
    play.name(*resupplied)
    for unit in spent:
        save_unit(play, unit.marked(remove=["low-ammo", "no-ammo"]))


def _own_troops(play: Play, text: str) -> list[Unit]:
    """Under fog, what these commands do to a unit would tell the enemy of its losses and its stack."""
    troops = read_troops(play, text)
    if play.game.fog:
        for side in {unit.side for unit in troops}:
            play.require_command_of(side, "see to its units under fog")
    return troops


def _brigades(play: Play, text: str, rating: str) -> list[Unit]:
    """Losses are the brigade's, so it rolls once however many parts it has."""
    brigades: dict[str, Unit] = {}
    for unit in _own_troops(play, text):
        if not unit.is_artillery:
            brigades.setdefault(unit.brigade_id, rated(play, unit, rating))
    if not brigades:
        raise Refusal(f"{text} is all artillery, which never straggles.")
    if unrated := [unit.label for unit in brigades.values() if not unit.morale_rating]:
        raise Refusal(f"I know no morale rating for {listing(unrated[:10])}. Give rating, from A to E.")
    return list(brigades.values())


def _roll_each(
    play: Play, title: str, who: str, units: list[Unit], thing: str, verb: str, roll: Callable[[Unit], rules.Roll]
) -> None:
    amount = 0
    for unit in units:
        result = roll(unit)
        amount += result.amount
        outcome = f"{count(result.amount, thing)} {verb}"
        play.read(result.reading, unit.label, working(result.reading, result.reading.line, outcome))
        save_unit(play, result.unit)
    if play.game.fog:
        play.headline(f"{title} for {who}")
    else:
        play.headline(f"{title} for {who}: {count(amount, thing)} {verb}")
        play.name(*units)
