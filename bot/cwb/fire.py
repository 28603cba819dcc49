"""`/fire`."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from bot import names
from bot.commands.mods import mods_option
from bot.commands.options import Option, Rolled, extending
from bot.cwb import telling
from bot.cwb.firers import complete_firer, read_firing
from bot.cwb.morale import offer_check
from bot.cwb.options import Leader, leader_option, rating_option, read_range, show_range, stack_option
from bot.cwb.records import out_of_ammunition
from bot.cwb.saving import save_hex, spend_ammunition
from bot.cwb.stacks import Hex, read_hex
from bot.play import Play
from bot.points import points_text, read_points
from bot.scene import Scene
from bot.working import marker_name
from rules.cwb import fire as rules
from rules.cwb import words
from rules.cwb.fire_points import SMALL_ARMS_RANGE, Firer, Share, shares, within_hex_limit
from rules.cwb.morale import MoraleCheck, can_check
from rules.cwb.units import Unit
from rules.modifiers import Mods
from rules.records import Piece
from rules.refusal import Refusal
from rules.text import are, listing


class FireRequest(Rolled):
    points: Annotated[Fraction | None, Option("Total fire points, as on the Fire Combat Table", read_points)] = None
    range: Annotated[int | None, Option("CC, or 1 to 10 hexes", read_range)] = None
    firers: Annotated[
        str, Option("Levels, guns or units: A, B+ dg@2, 5g, Hood", complete=extending(complete_firer))
    ] = ""
    target: Annotated[str, stack_option("The stack fired on, top unit first")] = ""
    mods: Annotated[Mods, mods_option(words.FIRE, "night, column, flank, trench, +1…")] = Mods()
    morale: Annotated[str, rating_option("The target's morale rating, to make its check at once")] = ""
    leader: Annotated[Leader | None, leader_option("The leader with the target: 0 to 4, or his name")] = None


class Fire(NamedTuple):
    aim: rules.Aim
    mods: Mods
    target: Hex
    firers: list[Firer]
    """Those that really fire."""
    shares: tuple[Share, ...]
    named: list[Unit]
    side: str
    limited: bool
    """The limit on one hex's fire took something off."""


def prepare(scene: Scene, request: FireRequest) -> Fire:
    mods = scene.timed(request.mods)
    listed, named = read_firing(scene, request.firers, request.range, total_given=request.points is not None)
    if request.points is None and not listed:
        raise Refusal("Give points, the total fire points; or give firers and range, and I will work the total out.")
    target = read_hex(scene, request.target, mods, morale=request.morale, leader=request.leader)
    names.require_distinct([*named, *target.named])
    side = _firing_side(scene, named, target)
    if target.stack.top.is_artillery:
        mods = mods._replace(on=mods.over({"artillery-target"}))
    dry = any(firer.guns for firer in listed) and out_of_ammunition(scene, side)
    listed = [it._replace(no_ammo="no-ammo" in mods.over(["no-ammo"] * (it.no_ammo or dry))) for it in listed]
    firers = within_hex_limit(listed)
    limited = sum(it.level + it.guns for it in firers) < sum(it.level + it.guns for it in listed)
    points, parts = request.points, tuple[Share, ...]()
    if points is None:
        parts = shares(firers, artillery_target="artillery-target" in mods.on)
        points = sum((share.points for share in parts), Fraction())
        firers = [firer for share in parts if share.points for firer in share.firers]
    low_ammo = any(it.small_arms and it.unit and "low-ammo" in it.unit.markers for it in firers)
    aim = rules.aim(points, target.stack, mods, low_ammo=low_ammo)
    return Fire(aim, mods, target, firers, parts, named, side, limited and bool(parts))


def fire(play: Play, request: FireRequest) -> None:
    plan = prepare(play, request)
    target, title = plan.target, _title(plan)
    play.name(*plan.named, *target.named)
    telling.tell_shares(play, plan.shares, plan.side)
    if plan.limited:
        play.say("One hex fires at most an A and five gun points.", to=play.secret(plan.side))
    if not plan.aim.points:
        play.headline(f"{title}: no fire")
        play.say("The total is 0 fire points, so nothing is rolled.")
        return

    shot = rules.fire(plan.aim, play.dice)
    check = rules.check_after(shot, plan.mods, play.dice) if shot.calls_for_check and can_check(shot.target) else None

    _headline(play, title, shot, check)
    at_range = "" if request.range is None or plan.shares else f" at range {show_range(request.range)}"
    telling.tell_shot(play, shot, points_text(plan.aim.points) + at_range, plan.side)
    if check:
        telling.tell_check(play, check)
    elif shot.calls_for_check:
        offer_check(play, target, shot, plan.mods)
    telling.tell_leader_loss(play, shot, target)
    small_arms = uses_small_arms(plan, request)
    after, state = (check.after, check.after.state) if check else (shot.target, None)
    save_hex(play, target, after, state=state, under_fire=small_arms)
    if shot.low_ammo and small_arms:
        _run_low(play, plan)
    spend_ammunition(play, plan.side, plan.firers)
    _warn(play, plan, request)


def uses_small_arms(plan: Fire, request: FireRequest) -> bool:
    """A bare total may be small arms unless its range is beyond them."""
    return any(firer.small_arms for firer in plan.firers) if plan.firers else (request.range or 0) <= SMALL_ARMS_RANGE


def _firing_side(scene: Scene, named: list[Unit], target: Hex) -> str:
    if len(sides := sorted({unit.side for unit in named} - {""})) > 1:
        raise Refusal(f"The firers belong to both {listing(sides)}. One side fires at a time.")
    enemy = scene.opponent_of(target.stack.top.side)
    return sides[0] if sides else enemy or scene.own_audience


def _title(plan: Fire) -> str:
    """With no level or number in it, since those are secret under fog."""
    firers = listing(unit.label for unit in plan.named)
    who = f"{firers} fire{'s' * (len(plan.named) == 1)}" if 0 < len(plan.named) <= 3 else "Fire"
    return f"{who} on {plan.target.title}" if plan.target.title else who


def _headline(play: Play, title: str, shot: rules.Shot, check: MoraleCheck | None) -> None:
    if check:
        outcome = telling.check_outcome(play, check)
    elif shot.calls_for_check:
        outcome = "morale check" + ", one row up" * shot.effect.rows_up
    else:
        outcome = "eliminated" if shot.effect.check else "no effect"

    def headline(stragglers: int) -> str:
        return f"{title}: " + " · ".join(
            filter(None, [telling.losses_text(shot.effect.casualties, stragglers), outcome])
        )

    play.headline(headline(shot.effect.stragglers))
    in_all = (shot.effect.stragglers + (check.stragglers if check else 0)) * telling.straggles(shot.target)
    play.headline(headline(in_all), play.secret(shot.target.side))


def _run_low(play: Play, plan: Fire) -> None:
    spent = [firer.unit for firer in plan.firers if firer.small_arms]
    units = list(filter(None, spent))
    for unit in units:
        if (current := play.records.get(Piece, unit.id)) is not None:
            play.records.put(current.marked(["low-ammo"]))
    openly = not play.game.fog and bool(spent) and all(spent)
    if not openly:
        play.say("Low Ammo: every small-arms firer is now Low Ammo.")
    if units:
        play.say(
            f"{are([unit.label for unit in units])} now Low Ammo.",
            to=play.secret(plan.side),
        )


def _warn(play: Play, plan: Fire, request: FireRequest) -> None:
    own = play.secret(plan.side)
    for firer in plan.firers:
        markers = firer.unit.markers if firer.unit else ()
        who = firer.unit.label if firer.unit else "A firer"
        if unable := [marker_name(marker) for marker in ("routed", *words.FORMATIONS) if marker in markers]:
            play.warn(f"{who} is {listing(unable)}, and may not fire.", own)
        if firer.small_arms and firer.range == SMALL_ARMS_RANGE and "low-ammo" in plan.mods.over(markers):
            play.warn(f"{who} is Low Ammo, and may not fire at range {SMALL_ARMS_RANGE}.", own)
    if not plan.firers and request.range == SMALL_ARMS_RANGE and "low-ammo" in plan.mods.on:
        play.warn(f"Low Ammo firers may not fire at range {SMALL_ARMS_RANGE}.", own)
    if any(unit.side and unit.side == plan.target.stack.side for unit in plan.named):
        play.warn(f"The firers and the target are all {plan.side}.")
    telling.warn_of_the_missing(play, plan.target)
    for unit in plan.named:
        if unit.eliminated:
            play.warn(f"{unit.label} is off the map.", own)
