"""Writing a procedure's results down, and telling each side what they mean for its units."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from bot.cwb.formations import division_of, is_wrecked
from bot.cwb.hexes import Hex
from bot.cwb.records import ammunition, attempts
from bot.play import Play
from bot.scene import Scene
from bot.working import marker_name
from rules.cwb.fire_points import Firer, ammunition_cost
from rules.cwb.lines import regroup
from rules.cwb.stack import Stack
from rules.cwb.units import LEVEL_NAMES, State, Unit
from rules.text import count, listing


def save_hex(play: Play, hex_: Hex, after: Stack, *, state: State | None, under_fire: bool = False) -> None:
    """`state` is None when no check was made, and so the recorded one stands."""
    play.name(*hex_.named)
    recorded = State.worst(unit.state for unit in hex_.stack.units)
    if state and hex_.stack.top.id and recorded not in (hex_.stack.state, State.NORMAL):
        typed = (
            f"{hex_.title} was on record as {marker_name(recorded)}, and checked as {marker_name(hex_.stack.state)}."
        )
        play.warn(typed, play.secret(hex_.stack.side))
    for before, unit in zip(hex_.stack.units, after.units, strict=True):
        if unit.is_artillery and not unit.eliminated and "limbered" in set(unit.markers) - set(before.markers):
            play.say(f"{unit.label} limbers to retreat.", to=play.secret(unit.side))
        if under_fire and (unit.corps or unit.division) and unit.fired_on != play.turn:
            unit = replace(unit, fired_on=play.turn)
        if unit.id:
            save_unit(play, unit.in_state(state) if state else unit)
    if any(unit.lines for unit in after.units):  # a line that was withdrawn may have brought a worse state with it
        _level_states(play, after)
    for leader in after.leaders:
        save_unit(play, leader)


def _level_states(play: Play, stack: Stack) -> None:
    units = list(filter(None, (play.records.get(Unit, unit.id) for unit in stack.standing)))
    for unit in units:
        share_state(play, unit, State.worst(each.state for each in units))


def save_unit(play: Play, unit: Unit) -> None:
    """Keep only what play changes, and not what was typed for one roll. A first morale rating is remembered."""
    stored = play.records.peek(unit.id)
    if not isinstance(stored, Unit):
        play.save(unit)
        return
    counted = unit if stored.strength is not None or stored.wreck is not None else stored
    casualties = (
        min(counted.casualties, stored.strength - counted.stragglers) if stored.strength else counted.casualties
    )
    store(
        play,
        replace(
            stored,
            markers=unit.markers,
            morale=stored.morale or unit.morale,
            casualties=casualties,
            stragglers=counted.stragglers,
            leader_lost=unit.leader_lost,
            fired_on=unit.fired_on,
        ),
    )
    if unit.morale and not stored.morale:
        play.say(f"{unit.label} is morale {unit.morale} from now on.", to=play.secret(unit.side))
    elif unit.morale != stored.morale:
        play.warn(f"{unit.label} is recorded as morale {stored.morale}, and stays so.", play.secret(unit.side))


def store(play: Play, unit: Unit) -> None:
    """Put a unit on record with the rest of its brigade, and say what its losses have brought about."""
    before = play.records.peek(unit.id)
    before = before if isinstance(before, Unit) else unit
    division = division_of(play, unit) if unit.wrecked or before.wrecked else None
    division_was = division is not None and is_wrecked(play, division)
    if unit.lines:
        parts = brigade_parts(play, unit)
        withdrawn = replace_parts(play, parts, regroup(parts, unit))
        if withdrawn:
            now = play.records.get(Unit, parts[0].id) or parts[0]
            state = f", which is {marker_name(now.state)}" * (now.state is not State.NORMAL)
            play.say(f"{listing(line.name for line in withdrawn)}: withdrawn into {now.name}{state}.")
        unit = play.records.get(Unit, unit.id) or play.records.get(Unit, parts[0].id) or unit
    else:
        play.records.put(unit)
    if unit.stack and (unit.eliminated or unit.leader_lost):  # whoever returns or replaces him starts elsewhere
        unstack(play, unit)
    own = play.secret(unit.side)
    if news := _losses(before, unit):
        play.say(news, to=own)
    if division:
        play.records.relied_on |= {division.id, f"wrecked:{division.formation()}"}
        if is_wrecked(play, division) != division_was:
            play.say(f"{division.label} is {'no longer' if division_was else 'now'} a wrecked division.", to=own)


def brigade_parts(scene: Scene, unit: Unit) -> list[Unit]:
    """The brigade, then its extended lines."""
    brigade = unit.brigade_id
    return list(
        filter(None, (scene.records.get(Unit, id_) for id_ in (brigade, *(f"{brigade}:{it}" for it in unit.lines))))
    )


def replace_parts(play: Play, old: list[Unit], new: list[Unit]) -> list[Unit]:
    """Returns the lines that are gone."""
    play.records.put(*new)
    if new[0].state != old[0].state:
        share_state(play, new[0], new[0].state)
    gone = [part for part in old if part.id not in {kept.id for kept in new}]
    for part in gone:
        unstack(play, part)
        play.records.replace(part.id, None)
    if gone:
        play.name(new[0])
    return gone


def share_state(play: Play, unit: Unit, state: State) -> None:
    """The whole stack has one state [24.4]."""
    for id_ in unit.stack or (unit.id,):
        member = play.records.get(Unit, id_)
        if member and not member.is_formation and member.state is not state:
            store(play, member.in_state(state))


def unstack(play: Play, unit: Unit) -> None:
    recorded = play.records.get(Unit, unit.id)
    stack = recorded.stack if recorded else ()
    members = list(filter(None, (play.records.get(Unit, id_) for id_ in stack)))
    rest = [member for member in members if member.id != unit.id]
    order = tuple(member.id for member in rest) if len(rest) > 1 and not all(it.is_formation for it in rest) else ()
    play.records.put(*(replace(member, stack=() if member.id == unit.id else order) for member in members))


def once_a_turn(play: Play, units: Sequence[Unit], deed: Literal["rally", "recovery"]) -> None:
    """Note it, so that it is no longer due. Players who never use the clock are not warned of a repeat."""
    again = [unit.label for unit in units if getattr(attempts(play, unit), deed) == play.turn]
    if again and play.clock.minute is not None:
        play.warn(f"That is a second {deed} this turn for {listing(again)}.", play.secret(units[0].side))
    for done in (attempts(play, unit) for unit in units):
        play.records.put(replace(done, rally=play.turn) if deed == "rally" else replace(done, recovery=play.turn))


def spend_ammunition(play: Play, side: str, firers: Iterable[Firer]) -> None:
    if (pool := ammunition(play, side)) and (cost := ammunition_cost(firers)):
        left = max(pool.points - cost, 0)
        play.records.put(replace(pool, points=left))
        play.say(f"{side} has {count(left, 'artillery ammunition point')} left.", to=play.secret(side))
        if cost > pool.points:
            play.warn(f"That fire needed {cost} ammunition points, and {side} had {pool.points}.", play.secret(side))


def _losses(before: Unit, after: Unit) -> str:
    news = []
    if after.eliminated and not before.eliminated:
        news.append("nothing left, and off the map")
    elif after.left != before.left and after.left is not None:
        news += ["back on the map"] * before.eliminated
        news.append(f"{after.left} of {after.strength} {'gun points ' * after.is_artillery}left")
        if after.level and after.level != before.level and not after.is_artillery:
            news.append(f"now level {LEVEL_NAMES[after.level]}")
    if after.wrecked != before.wrecked and not after.eliminated:
        news.append("wrecked" if after.wrecked else "no longer wrecked")
    return f"{after.label}: {', '.join(news)}." if news else ""
