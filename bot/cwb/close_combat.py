"""`/close-combat`."""

from typing import Annotated

from bot import names
from bot.commands.mods import mods_option
from bot.commands.options import Rolled
from bot.cwb import telling
from bot.cwb.hexes import Hex, read_hex
from bot.cwb.options import stack_option
from bot.cwb.records import out_of_ammunition
from bot.cwb.saving import save_hex, spend_ammunition
from bot.play import Play
from bot.points import points_text
from bot.scene import Scene
from bot.working import listed, marker_name, working
from rules.cwb import close_combat as rules
from rules.cwb import words
from rules.cwb.close_combat import Checked, Combat, Fired, OddsRoll, Role, RoutedOff, Side
from rules.cwb.fire_points import Firer, total_points
from rules.cwb.stack import Stack
from rules.cwb.stragglers import Roll
from rules.cwb.units import State
from rules.modifiers import Mods
from rules.refusal import Refusal
from rules.text import count, listing

Hexes = dict[Role, Hex]
_OTHER: dict[Role, Role] = {"attacker": "defender", "defender": "attacker"}


class CloseCombatRequest(Rolled):
    attacker: Annotated[str, stack_option("The attacking stack, top first. With no roster: Law=AB/B, Hood=3")]
    defender: Annotated[str, stack_option("The defending stack, top first. With no roster: Meade=A/C, 4g")]
    mods: Annotated[Mods, mods_option(words.CLOSE_COMBAT, "The defender's hex: night, upslope, trench, flank…")] = (
        Mods()
    )


def prepare(scene: Scene, request: CloseCombatRequest) -> tuple[Combat, Hexes]:
    hexes: Hexes = {
        "attacker": read_hex(scene, request.attacker, Mods()),
        "defender": read_hex(scene, request.defender, Mods()),
    }
    attacker, defender = hexes["attacker"].stack, hexes["defender"].stack
    if attacker.top.side and attacker.top.side == defender.top.side:
        raise Refusal(f"The attacker and the defender are both {attacker.side}.")
    names.require_distinct([*attacker.units, *defender.units])
    for role, hex_ in hexes.items():
        if not hex_.named or not all(unit.level is not None and unit.morale_rating for unit in hex_.stack.units):
            example = _example(hex_)
            raise Refusal(
                f"I need the fire level and morale rating of each unit of the {role}. Give them as {example}."
            )
        if not hex_.stack.standing:
            raise Refusal(f"{hex_.title} is off the map.")

    def side(role: Role) -> Side:
        stack = hexes[role].stack
        return Side(
            role, stack, any(unit.is_artillery for unit in stack.units) and out_of_ammunition(scene, stack.side)
        )

    return Combat(side("attacker"), side("defender"), scene.timed(request.mods)), hexes


def close_combat(play: Play, request: CloseCombatRequest) -> None:
    start, hexes = prepare(play, request)
    end = rules.close_combat(start, play.dice)
    several = sum(not unit.is_formation for unit in hexes["attacker"].named) > 1
    takes, is_ = ("take", "are") if several else ("takes", "is")
    verdict = f"{takes} the hex from" if end.winner == "attacker" else f"{is_} repulsed by"
    play.headline(f"Close combat: {hexes['attacker'].title} {verdict} {hexes['defender'].title}")
    for side in (end.attacker, end.defender):
        _tell_side(play, hexes[side.role], side.stack, side.retreat)
    for event in end.story:
        _tell(play, event, hexes)
    for role, after, *_ in (end.attacker, end.defender):
        under_fire = any(firer.small_arms for firer in _firers(end, _OTHER[role]))
        save_hex(play, hexes[role], after, state=after.state, under_fire=under_fire)
        spend_ammunition(play, after.side, _firers(end, role))
        telling.warn_of_the_stack(play, hexes[role])
    _warn(play, hexes["attacker"], start.mods)


def _example(hex_: Hex) -> str:
    """Of the units that were named, since those beneath them may be secret."""
    lacking = (it for it in hex_.named if not it.is_formation and (it.level is None or not it.morale_rating))
    return ", ".join(f"{it.name}={'4g' if it.is_artillery else 'AB/B'}" for it in lacking) or "Law=AB/B"


def _firers(combat: rules.Outcome, role: Role) -> list[Firer]:
    fires = (event for event in combat.story if isinstance(event, Fired) and event.role == role)
    return [firer for fired in fires for share in fired.shares for firer in share.firers]


def _tell_side(play: Play, hex_: Hex, after: Stack, retreat: int) -> None:
    """What to do on the map. Under fog, the losses are a line of their own for the owner."""
    before = hex_.stack
    changed = after.state is not State.NORMAL or before.state is not State.NORMAL
    moves = [marker_name(after.state)] * changed + [f"back {telling.hexes(retreat)}"] * bool(retreat)
    outcome = (", ".join(moves) or "in good order") if after.standing else "eliminated"
    losses = _losses(before, after)
    if own := play.secret(before.side):
        play.say(outcome, hex_.title)
        play.say(losses, hex_.title, to=own)
    else:
        play.say(f"{losses} · {outcome}", hex_.title)


def _losses(before: Stack, after: Stack) -> str:
    """By unit, unless the top one took them all."""
    each = []
    for old, new in zip(before.units, after.units, strict=True):
        if lost := telling.losses_text(new.casualties - old.casualties, new.stragglers - old.stragglers):
            each.append(lost if old is before.top else f"{old.name} {lost}")
    return "; ".join(each) or "no losses"


def _tell(play: Play, event: rules.Event, hexes: Hexes) -> None:
    match event:
        case Fired(role, _, None):
            play.say("cannot fire", f"{role.title()}'s fire")
        case Fired(role, shares, shot) if shot:
            side = hexes[role].stack.side or play.own_audience
            if len(shares) > 1 or shares[0].halvings:  # otherwise the total says it all
                telling.tell_shares(play, shares, side)
            points = points_text(total_points(shares))
            telling.tell_shot(play, shot, points, side, f"{role.title()}'s fire")
            telling.tell_leader_loss(play, shot, hexes[_OTHER[role]])
            if shot.low_ammo:
                telling.tell_low_ammo(play, [firer for share in shares for firer in share.firers], side)
        case Checked(role, check):
            telling.tell_check(play, check._replace(may_stand=""), f"{role.title()}'s morale")
            if check.may_stand:
                play.say("The defender ignores that retreat.", to=play.secret(check.before.side))
        case OddsRoll():
            _tell_odds(play, event, hexes)
        case RoutedOff(stragglers):
            play.say(f"A routed defender loses without a roll: two hexes and {stragglers} stragglers.", "Odds")
        case Roll(reading, unit, lost):
            play.read(reading, "Gun loss", working(reading, unit.label, f"{count(lost, 'gun point')} lost"))


def _tell_odds(play: Play, event: OddsRoll, hexes: Hexes) -> None:
    reading = event.reading
    result = "roll again" if reading.result == "again" else f"{reading.result} wins"
    if reading.line == "again":
        play.read(reading, "Again", working(reading, "", result))
    elif not play.game.fog:
        play.read(reading, "Odds", working(reading, "{} to {} → ".format(*event.strengths) + reading.line, result))
    else:
        bare = reading._replace(modifiers=(), at_edge=False)
        play.read(bare, "Odds", working(bare, reading.line, result))
        for (role, hex_), strength in zip(hexes.items(), event.strengths, strict=True):
            own = tuple(
                modifier for modifier in reading.modifiers if modifier.name.startswith(role) or not modifier.name
            )
            play.say(
                ", ".join(filter(None, [f"{role}'s strength {strength}", listed(own)])), "Odds", to=hex_.stack.side
            )


def _warn(play: Play, attacker: Hex, mods: Mods) -> None:
    stack = attacker.stack
    wrecked = stack.top.wrecked or any(name.startswith("attacker-wrecked") for name in mods.on)
    unfit = [marker_name(stack.state)] * (stack.state not in (State.NORMAL, State.BLOODLUST))
    unfit += ["wrecked"] * wrecked + ["artillery"] * any(unit.is_artillery for unit in stack.standing)
    if unfit:
        play.warn(f"An attacker that is {listing(unfit)} may not begin a close combat.", play.secret(stack.side))
