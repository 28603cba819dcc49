"""`/morale`, and the buttons that make the check which a fire called for."""

from typing import Annotated

from bot import names
from bot.commands.command import Press
from bot.commands.mods import mods_option
from bot.commands.options import Rolled
from bot.cwb import telling
from bot.cwb.hexes import Hex, read_hex, stack_of, with_rating
from bot.cwb.options import Leader, leader_option, rating_option, stack_option
from bot.cwb.records import DueCheck
from bot.cwb.saving import save_hex
from bot.play import Play
from bot.scene import Scene
from rules.cwb import words
from rules.cwb.fire import Shot, check_mods
from rules.cwb.morale import can_check, check_morale
from rules.cwb.units import RATINGS, Unit, nameless
from rules.modifiers import Mods
from rules.refusal import Refusal, choose


class MoraleRequest(Rolled):
    rating: Annotated[str, rating_option("The top unit's morale rating")] = ""
    unit: Annotated[str, stack_option("The stack that checks, top unit first")] = ""
    leader: Annotated[Leader | None, leader_option("The leader in the hex: 0 to 4, or his name")] = None
    mods: Annotated[Mods, mods_option(words.MORALE, "night, trench, shaken, flank, +1…")] = Mods()


def prepare(scene: Scene, request: MoraleRequest) -> tuple[Hex, Mods]:
    mods = scene.timed(request.mods)
    hex_ = read_hex(scene, request.unit, mods, morale=request.rating, leader=request.leader)
    if not can_check(hex_.stack):
        known = f"I know no morale rating for {hex_.title}. " if hex_.title else ""
        raise Refusal(f"{known}Give rating, from A to E.")
    return hex_, mods


def morale(play: Play, request: MoraleRequest) -> None:
    _check(play, *prepare(play, request))


def offer_check(play: Play, hex_: Hex, shot: Shot, mods: Mods) -> None:
    stack = shot.target
    play.records.put(
        DueCheck(
            id=f"check:{play.number}",
            side=stack.side if play.game.fog else "",
            named=tuple(unit.id for unit in hex_.named if unit.id),
            units=tuple(unit.id for unit in stack.units if unit.id),
            leader=stack.leader.rating if stack.leader else None,
            on=tuple(sorted(mods.on)),
            off=tuple(sorted(mods.off)),
            rows_up=shot.effect.rows_up,
        )
    )
    play.say("Press the target's rating to make the check.", "Morale")
    play.buttons += [play.button(rating, "check", play.number, rating) for rating in RATINGS]


def due_check(play: Play, press: Press) -> None:
    due = play.records.get(DueCheck, f"check:{press.entry}")
    if due is None:
        why = "was undone" if play.entry(press.entry).undone_by else "has had its morale check"
        raise Refusal(f"The fire of #{press.entry} {why}, so nothing was rolled.")
    named, units = ([unit for id_ in ids if (unit := names.by_id(play, Unit, id_))] for ids in (due.named, due.units))
    play.records.relied_on.update(due.units)
    mods = check_mods(Mods(frozenset(due.on), frozenset(due.off)), due.rows_up)
    leaders = [] if due.leader is None else [Leader(due.leader).find(play)]
    stack = stack_of(play, [*(units or [nameless()]), *leaders], mods)
    stack = with_rating(play, stack, choose("morale rating", press.argument, RATINGS))
    play.records.replace(due.id, None)
    _check(play, Hex(stack, tuple(named)), mods, f" after #{press.entry}")


def _check(play: Play, hex_: Hex, mods: Mods, occasion: str = "") -> None:
    check = check_morale(hex_.stack, mods, play.dice)
    title = f"Morale{f' of {hex_.title}' if hex_.title else ''}{occasion}: {telling.check_outcome(play, check)}"
    losses = telling.losses_text(0, check.stragglers * hex_.stack.has_troops)
    play.headline(title)
    if losses:
        play.headline(f"{title}, {losses}", play.secret(hex_.stack.side))
    telling.tell_check(play, check)
    telling.warn_of_the_stack(play, hex_)
    save_hex(play, hex_, check.after, state=check.after.state)
