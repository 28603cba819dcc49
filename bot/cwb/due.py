"""What a side has to do this turn, in the order of play [8.1]."""

from bot import names
from bot.cwb import order_book
from bot.cwb.formations import members
from bot.cwb.hexes import recorded_stack
from bot.cwb.orders import points_left
from bot.cwb.records import attempts
from bot.reply import Line
from bot.scene import Scene
from bot.working import marker_name
from rules.cwb.units import State, Unit


def due(scene: Scene, side: str) -> list[Line]:
    units = [scene.sight(unit) for unit in names.every(scene, Unit) if unit.side in (side, "")]
    troops = [unit for unit in units if not unit.is_formation and not unit.eliminated]
    own = bool(side) and scene.viewer.sees(side)
    lists = {
        "Command points": [
            f"{army.commander} has {points_left(scene, side, army)}"
            for army in units
            if own and army.type == "army" and army.leadership is not None
        ],
        "Stoppage checks": [it.label for it in units if _must_check(scene, it, by_orders=own)],
        "Order rolls": [
            f"{order.receiver_name} ({'acceptance' if order.status == 'sent' else order.status})"
            for order in (order_book.due_orders(scene, side) if own else ())
        ],
        "Straggler recovery": [
            unit.label
            for unit in troops
            if unit.stragglers
            and unit.state is State.NORMAL
            and not unit.part_of
            and not (scene.clock.minute or 0) % 60
            and attempts(scene, unit).recovery != scene.clock.turn
        ],
        "Rallies": [
            f"{unit.label} ({marker_name(unit.state)})"
            for unit in troops
            if unit.state is not State.NORMAL and not _has_rallied(scene, unit)
        ],
        "Stacks on record": [
            " over ".join(member.name for member in recorded_stack(scene, unit))
            for unit in units
            if unit.stack[:1] == (unit.id,)
        ],
    }
    return [
        line
        for label, found in lists.items()
        if found
        for line in (Line("", label), *(Line(f"• {it}") for it in found))
    ]


def _has_rallied(scene: Scene, unit: Unit) -> bool:
    done = attempts(scene, unit)
    return scene.can_see(done) and done.rally == scene.clock.turn


def _must_check(scene: Scene, formation: Unit, *, by_orders: bool) -> bool:
    """Once small arms have fired on an attack. With no orders on record, any corps just fired on may be attacking."""
    turn = scene.clock.turn
    if formation.type not in ("corps", "division") or not scene.can_see(formation):
        return False
    if attempts(scene, formation).stoppage == turn:
        return False
    if by_orders and scene.records.ids(f"orders:{formation.side}"):
        since = [it.since for it in order_book.orders_for(scene, formation.id) if it.attack and it.status == "accepted"]
    else:
        since = [turn - 1] if formation.type == "corps" else []
    return bool(since) and any((unit.fired_on or -1) >= since[0] for unit in members(scene, formation))
