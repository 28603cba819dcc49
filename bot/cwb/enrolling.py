"""Changing one unit of the roster, and keeping its formations, stack and extended lines in step."""

from dataclasses import replace

from bot import names
from bot.cwb.formations import members, superiors
from bot.cwb.roster import assemble, with_formations
from bot.cwb.saving import brigade_parts, share_state, store, unstack
from bot.play import Play
from rules.cwb.units import ECHELONS, Unit
from rules.refusal import Refusal


def enrol(play: Play, old: Unit | None, new: Unit | None) -> None:
    if old and new:
        _change(play, old, new)
    elif old:
        _remove(play, old)
    elif new:
        play.records.put(new)
    if not (old and new) or _post(old) != _post(new):
        _reassemble(play, (new or old or Unit(id="", name="")).side)
    if new and (placed := play.records.get(Unit, new.id)):
        superiors(play, placed)  # undoing the entry that made one of them must take this along


def _post(unit: Unit) -> tuple[str, ...]:
    return (unit.side, unit.army, unit.corps, unit.division, unit.name, unit.type)


def _change(play: Play, old: Unit, new: Unit) -> None:
    if old.lines and (_post(old), old.leader) != (_post(new), new.leader):
        raise Refusal(f"{old.label} has extended lines. Close it up first, with /extend lines:none.")
    if old.is_formation and _post(old) != _post(new) and (beneath := members(play, old)):
        if new.type != old.type:
            raise Refusal(f"{old.label} has units beneath it, so it stays a {old.type}.")
        moved = {it: getattr(new, it) for it in ("side", *ECHELONS[: ECHELONS.index(new.type) + 1])}
        for member in beneath:
            if new.side != old.side:
                unstack(play, member)
            play.records.put(with_formations(play.records.get(Unit, member.id) or member, moved))
    if (old.side, old.is_formation) != (new.side, new.is_formation):
        unstack(play, old)
        new = replace(new, stack=())
    store(play, new)
    if new.state is not old.state:
        share_state(play, new, new.state)


def _remove(play: Play, unit: Unit) -> None:
    if unit.part_of:
        raise Refusal(f"{unit.label} is an extended line. /extend withdraws it.")
    if unit.is_formation and members(play, unit):
        raise Refusal(f"{unit.label} has units beneath it. Remove or move those first.")
    for part in brigade_parts(play, unit):
        unstack(play, part)
        play.records.replace(part.id, None)


def _reassemble(play: Play, side: str) -> None:
    units = [unit for unit in names.every(play, Unit) if unit.side == side and unit.enrolled]
    for unit in units:
        if unit.implied and not any(not member.implied for member in members(play, unit)):
            unstack(play, unit)
            play.records.replace(unit.id, None)
    for unit in assemble([kept for unit in units if (kept := names.by_id(play, Unit, unit.id))]):
        play.records.put(unit if unit.id else replace(unit, id=play.new_id("u"), place=play.next_place))
