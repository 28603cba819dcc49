"""`/fire`."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from bot import names
from bot.commands.mods import mods_option
from bot.commands.options import Option, Rolled, extending
from bot.cwb import telling
from bot.cwb.firers import complete_firer, read_firing
from bot.cwb.hexes import Hex, read_hex
from bot.cwb.morale import offer_check
from bot.cwb.options import Leader, leader_option, rating_option, read_range, stack_option
from bot.cwb.records import out_of_ammunition
from bot.cwb.saving import save_hex, spend_ammunition
from bot.firer_text import NOTHING_FIRES, side_of
from bot.play import Play
from bot.points import points_text, read_points
from bot.scene import Scene
from bot.working import marker_name
from rules.cwb import fire as rules
from rules.cwb import words
from rules.cwb.fire_points import SMALL_ARMS_RANGE, Firer, Share, shares, show_range, total_points, within_hex_limit
from rules.cwb.morale import MoraleCheck, can_check
from rules.cwb.units import Unit
from rules.modifiers import Mods
from rules.records import Piece
from rules.refusal import Refusal
from rules.text import listing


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
        raise Refusal(NOTHING_FIRES)
    target = read_hex(scene, request.target, mods, morale=request.morale, leader=request.leader)
    names.require_distinct([*named, *target.named])
    side = side_of(named) or scene.opponent_of(target.stack.top.side) or scene.own_audience
    firers, limited = _within_limits(scene, listed, side, mods) if listed else ([], False)
    points, parts = request.points, tuple[Share, ...]()
    if points is None:
        parts = shares(firers, artillery_target=rules.is_artillery_target(target.stack, mods))
        points = total_points(parts)
        firers = [firer for share in parts if share.points for firer in share.firers]
    low_ammo = any(it.small_arms and it.low_ammo for it in firers)
    aim = rules.aim(points, target.stack, mods, low_ammo=low_ammo)
    return Fire(aim, mods, target, firers, parts, named, side, limited and bool(parts))


def _within_limits(scene: Scene, listed: list[Firer], side: str, mods: Mods) -> tuple[list[Firer], bool]:
    """The firers as their ammunition and their hexes allow, and whether the limit on a hex took anything off."""
    dry = any(firer.guns for firer in listed) and out_of_ammunition(scene, side)
    listed = [it._replace(no_ammo="no-ammo" in mods.over(["no-ammo"] * (it.no_ammo or dry))) for it in listed]
    firers = within_hex_limit(listed)
    return firers, sum(it.level + it.guns for it in firers) < sum(it.level + it.guns for it in listed)


def fire(play: Play, request: FireRequest) -> None:
    plan = prepare(play, request)
    target = plan.target
    play.name(*plan.named, *target.named)
    telling.tell_shares(play, plan.shares, plan.side)
    if plan.limited:
        play.say("One hex fires at most an A and five gun points.", to=play.secret(plan.side))
    if not plan.aim.points:
        play.headline(f"{_title(plan)}: no fire")
        play.say("The total is 0 fire points, so nothing is rolled.")
        _warn(play, plan, request)
        return

    shot = rules.fire(plan.aim, play.dice)
    check = rules.check_after(shot, plan.mods, play.dice) if shot.calls_for_check and can_check(shot.target) else None

    _headline(play, plan, shot, check)
    at_range = "" if request.range is None or plan.shares else f" at range {show_range(request.range)}"
    telling.tell_shot(play, shot, points_text(plan.aim.points) + at_range, plan.side)
    telling.tell_leader_loss(play, shot, target)
    if check:
        telling.tell_check(play, check)
    elif shot.calls_for_check:
        offer_check(play, target, shot, plan.mods)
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


def _title(plan: Fire) -> str:
    """With no level or number in it, since those are secret under fog."""
    firers = listing(unit.label for unit in plan.named)
    who = f"{firers} fire{'s' * (len(plan.named) == 1)}" if 0 < len(plan.named) <= 3 else "Fire"
    return f"{who} on {plan.target.title}" if plan.target.title else who


def _headline(play: Play, plan: Fire, shot: rules.Shot, check: MoraleCheck | None) -> None:
    if check:
        outcome = telling.check_outcome(play, check)
    elif shot.calls_for_check:
        outcome = "morale check" + ", one row up" * shot.effect.rows_up
    else:
        outcome = "eliminated" if shot.effect.check else "no effect"

    before, after = plan.target.stack, check.after if check else shot.target
    if after.standing and after.top.id != before.top.id:
        outcome = f"top unit eliminated; the rest: {outcome}"

    def headline(casualties: int, stragglers: int) -> str:
        losses = telling.losses_text(casualties, stragglers)
        return f"{_title(plan)}: {losses} · {outcome}" if losses else f"{_title(plan)}: {outcome}"

    taken = headline(after.casualties - before.casualties, after.stragglers - before.stragglers)
    play.headline(taken, own := play.secret(after.side))
    if own:  # the enemy is told only what the fire table says
        play.headline(headline(shot.effect.casualties, shot.effect.stragglers))


def _run_low(play: Play, plan: Fire) -> None:
    for firer in plan.firers:
        if firer.small_arms and firer.unit and (current := play.records.get(Piece, firer.unit.id)):
            play.records.put(current.marked(["low-ammo"]))
    telling.tell_low_ammo(play, plan.firers, plan.side)


def _warn(play: Play, plan: Fire, request: FireRequest) -> None:
    own = play.secret(plan.side)
    for unit in filter(None, (firer.unit for firer in plan.firers)):
        if unable := [marker_name(marker) for marker in ("routed", *words.FORMATIONS) if marker in unit.markers]:
            play.warn(f"{unit.label} is {listing(unable)}, and may not fire.", own)
    at_long_range = (it for it in plan.firers or [Firer(range=request.range)] if it.range == SMALL_ARMS_RANGE)
    low = [it for it in at_long_range if it.small_arms and "low-ammo" in plan.mods.over(["low-ammo"] * it.low_ammo)]
    for who in dict.fromkeys(firer.unit.label if firer.unit else "A firer" for firer in low):
        play.warn(f"{who} is Low Ammo, and may not fire at range {SMALL_ARMS_RANGE}.", own)
    if request.points is not None and "no-ammo" in plan.mods.on:
        play.warn("points is the total, so no-ammo did not halve it. List the guns in firers to have that done.", own)
    if (
        plan.aim.at_guns
        and plan.target.named
        and not plan.target.named[0].is_artillery
        and any(it.level for it in plan.firers)
    ):
        play.warn("Only guns may pick out the guns in a stack.", own)
    if any(unit.side and unit.side == plan.target.stack.side for unit in plan.named):
        play.warn(f"The firers and the target are all {plan.side}.")
    telling.warn_of_the_stack(play, plan.target)
    for unit in plan.named:
        if unit.eliminated:
            play.warn(f"{unit.label} is off the map.", own)
