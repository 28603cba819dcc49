"""A side's orders on record: finding them, rolling for them and ending them."""

from dataclasses import replace

from bot.play import Play
from bot.scene import Scene
from bot.working import working
from rules.chart import Reading
from rules.cwb.command import UNRATED_RECEIVER
from rules.cwb.orders import DELAYS, Order, Status, displaced_by, in_rolling_order, roll_for
from rules.cwb.units import Unit
from rules.text import key


def orders_of(scene: Scene, side: str, *, live: bool = True) -> list[Order]:
    found = scene.records.search(Order, f"{'live-orders' if live else 'orders'}:{side}")
    return sorted(found, key=lambda order: (order.entry, order.id))


def orders_for(scene: Scene, receiver: str) -> list[Order]:
    """A unit's include those that were written to its name before there was a roster."""
    unit = scene.records.peek(receiver)
    by_name = [address(unit.side, name) for name in unit.names] if isinstance(unit, Unit) else []
    lookups = {f"orders-for:{each}" for each in (receiver, *by_name)}
    scene.records.relied_on |= lookups
    found = (order for lookup in lookups for order in scene.records.search(Order, lookup))
    return sorted(found, key=lambda order: (order.entry, order.id))


def address(side: str, name: str) -> str:
    """Stands for the id of a receiver that is on no roster."""
    return f"{side}/{key(name)}"


def stop_attack(play: Play, receiver: str) -> None:
    close(play, [it for it in orders_for(play, receiver) if it.attack and it.status == "accepted"], "stopped")


def due_orders(scene: Scene, side: str) -> list[Order]:
    return in_rolling_order(order for order in orders_of(scene, side) if order.due(scene.turn))


def resolve_due(play: Play, side: str) -> None:
    for due in due_orders(play, side):
        order = play.records.get(Order, due.id)
        if order and order.due(play.turn):  # an earlier roll may have cancelled it
            roll(play, order)


def roll(play: Play, order: Order) -> Order:
    receiver = play.records.get(Unit, order.receiver)
    rating = receiver.leadership if receiver else None
    reading, order = roll_for(order, UNRATED_RECEIVER if rating is None else rating, play.turn, play.hidden_dice)
    start = reading.line if reading.table == "delay" else ""
    play.read(reading, order.receiver_name, working(reading, start, result_text(reading)))
    enter(play, order)
    return order


def enter(play: Play, order: Order) -> None:
    """Record an order, along with what becomes of the receiver's others."""
    play.records.put(order)
    if order.status in ("accepted", *DELAYS):
        for old in displaced_by(order, orders_for(play, order.receiver)):
            play.records.put(old)
            play.say(f"The order of #{old.entry} to {old.receiver_name} is {old.status}.", to=order.side)


def close(play: Play, orders: list[Order], status: Status) -> None:
    for order in orders:
        play.records.put(replace(order, status=status, since=play.turn))
        play.say(f"The order of #{order.entry} to {order.receiver_name} has ended.", to=order.side)


def pad_for_orders(play: Play, side: str) -> None:
    """A side that keeps orders here gets a sealed part whether or not this touches any."""
    if side and play.records.ids(f"orders:{side}"):
        play.pad(side)


def result_text(reading: Reading) -> str:
    if reading.result in DELAYS:
        return f"{reading.result}, delayed: {reading.result[1]} or more accepts, from next turn"
    return {"A": "A, accepted", "Dt": "Dt, distorted and thrown away", "delayed": "still delayed"}.get(
        reading.result, reading.result
    )
