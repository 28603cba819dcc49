"""`/order`. Orders are sealed to their side, fog or no fog."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from pydantic import Field

from bot import names
from bot.commands.options import Option, Request, Rolled, choice, extending, flag, whole
from bot.cwb import order_book
from bot.cwb.command import NUMBERS
from bot.cwb.formations import armies_of, superiors
from bot.cwb.options import Leader, is_formation, leader_option, rating_of
from bot.cwb.records import attempts
from bot.cwb.telling import warn_if_lost
from bot.general.paging import paged
from bot.play import Play
from bot.reply import Line, Message, NothingToDo, Reply
from bot.scene import Scene
from bot.store.games import REFEREE
from rules.cwb import command as rules
from rules.cwb.orders import DELAYS, Order, travel_turns
from rules.cwb.units import Unit
from rules.modifiers import Mods, total
from rules.records import Piece
from rules.refusal import Refusal
from rules.text import count, items, key, listing, shorten

INITIATIVE = "initiative"
_TO = Option("The formations or units that get it", complete=extending(names.units()))
_ATTACK = flag("Whether it is an attack order")
_TEXT = Option("The order itself", longest=1500)


class SendRequest(Rolled):
    to: Annotated[str, _TO]
    method: Annotated[
        str, choice("AO, AW, IPV, or initiative after a successful roll", "method", (*rules.METHODS, INITIATIVE))
    ]
    attack: Annotated[bool, _ATTACK]
    text: Annotated[str, _TEXT]
    distance: Annotated[int | None, whole("Movement points for the aide to ride", 0, 999)] = None
    sender: Annotated[Leader | None, leader_option("The sender, if not the army commander"), Field(alias="from")] = None
    mods: Annotated[Mods, NUMBERS] = Mods()


class PresetRequest(Request):
    to: Annotated[str, _TO]
    attack: Annotated[bool, _ATTACK]
    text: Annotated[str, _TEXT]


class EndRequest(Request):
    to: Annotated[str, _TO]


class Receiver(NamedTuple):
    id: str
    name: str
    unit: Unit | None = None


def send(play: Play, request: SendRequest) -> None:
    side, receivers = _open(play, request.to)
    orders = [_draft(play, side, receiver, request.method, request) for receiver in receivers]
    if request.method == INITIATIVE:
        _on_initiative(play, receivers, orders)
        return
    in_person = request.method == "IPV"
    if not in_person and request.distance is None:
        raise Refusal("An aide needs distance: the movement points from the sender to the receiver.")
    sender = request.sender.find(play) if request.sender else _commander(play, side, receivers[0])
    if sender.side not in ("", side):
        raise Refusal(f"{sender.label} is not on {side}'s side.")
    cost, rating = rules.terms(request.method, attack=request.attack).cost, rating_of(sender)
    payer = next((it for it in superiors(play, sender) if it.type == "army" and it.leadership is not None), sender)
    left = _pay(play, side, payer, cost if in_person else cost * len(orders))
    turns = 0 if in_person else travel_turns(request.distance or 0)
    when = (
        "given in person"
        if in_person
        else f"arrives in {count(turns, 'turn')}, at {play.clock.after(turns, play.game.daylight)}"
    )
    play.headline(f"Order to {_names(receivers)}: {when}")
    play.say(request.text, "Attack order" if request.attack else "Order")
    play.say(f"{request.method}, {count(left, 'command point')} left this turn", "Cost")
    for index, order in enumerate(orders):
        sent = replace(
            order,
            sender=payer.id,
            sender_rating=rating,
            cost=0 if in_person and index else cost,  # a conference costs as one order [10.6c]
            modifier=total(request.mods.raw),
            arrives=play.turn + turns,
        )
        if in_person:
            order_book.roll(play, sent)
        else:
            order_book.enter(play, sent)
    if payer is not sender:
        play.warn(f"Only an army commander has command points, so this drew on those of {payer.label}.")
    warn_if_lost(play, sender)
    if play.on_turn not in ("", side):
        play.warn(f"It is {play.on_turn}'s turn.")


def preset(play: Play, request: PresetRequest) -> None:
    side, receivers = _open(play, request.to)
    play.headline(f"Opening order to {_names(receivers)}: accepted")
    play.say(request.text, "Attack order" if request.attack else "Order")
    for receiver in receivers:
        order_book.enter(play, replace(_draft(play, side, receiver, "preset", request), status="accepted"))
    if play.turn > 1:
        play.warn("Opening orders are for before play, and the game is past its first turn.")


def end(play: Play, request: EndRequest) -> None:
    _, receivers = _open(play, request.to)
    play.headline(f"{_names(receivers)}: order ended")
    for receiver in receivers:
        standing = [order for order in order_book.orders_for(play, receiver.id) if order.status == "accepted"]
        if not standing:
            raise Refusal(f"{receiver.name} has no accepted order to end. /order list shows them all.")
        order_book.close(play, standing, "ended")


def resolve(play: Play, _: Rolled) -> None:
    side = play.own_side or play.on_turn
    if play.on_turn not in ("", side):
        raise Refusal(f"It is {play.on_turn}'s turn. {side} rolls for its orders in its own.")
    _take_charge(play, side)
    if not order_book.due_orders(play, side):
        raise NothingToDo(f"No order of {side}'s is due a roll at {play.clock}.")
    play.headline(f"{side}'s order rolls at {play.clock}")
    order_book.resolve_due(play, side)


def order_list(scene: Scene, request: Request) -> Reply:
    sides = [side for side in scene.sides if scene.viewer.sees(side)]
    if not sides:
        raise Refusal("Orders are secret, and you have no side here. /game join takes a seat.")
    orders = [order for side in sides for order in order_book.orders_of(scene, side, live=False)]
    orders.sort(key=lambda order: (not order.live, -order.entry))
    blocks = []
    for order in orders:
        receiver = f"{order.side}/" * (len(sides) > 1) + order.receiver_name
        blocks.append((Line(_standing(scene, order), f"#{order.entry} {receiver}"), Line(f"“{order.text}”")))
    heading = Message(f"Orders of {listing(sides)}", () if orders else (Line("None yet."),))
    return paged(scene, heading, blocks, request, "orders-page")


def points_left(scene: Scene, side: str, sender: Unit) -> int:
    """Orders given with a bare rating for `from` draw on the same points as any other."""
    sent = _sent_now(scene, side)
    spent = sum(order.cost for order in sent if order.sender == sender.id or "" in (order.sender, sender.id))
    return rules.command_points(rating_of(sender)) - spent


def _sent_now(scene: Scene, side: str) -> list[Order]:
    lookup = f"sent:{side}:{scene.turn}"
    scene.records.relied_on.add(lookup)
    return scene.records.search(Order, lookup)


def _standing(scene: Scene, order: Order) -> str:
    kind = f"{order.method} {'attack' if order.attack else 'order'}"
    if order.status == "sent":
        wait = order.arrives - scene.clock.turn
        return f"{kind}, " + (f"arrives in {count(wait, 'turn')}" if wait > 0 else "arrived, and due its roll")
    return f"{kind}, {'delayed ' * (order.status in DELAYS)}{order.status} in turn {order.since}"


def _open(play: Play, text: str) -> tuple[str, list[Receiver]]:
    """A name that is on no roster makes no unit, since autocomplete would show it to the enemy."""

    def is_own_formation(unit: Piece) -> bool:
        return is_formation(unit) and play.own_side in ("", unit.side)

    receivers = []
    for item in items(text):
        if stray := _off_the_roster(play, item):
            receivers.append(stray)
        elif play.has_roster:
            unit = names.find(play, Unit, item, is_own_formation)
            receivers.append(Receiver(unit.id, unit.label, unit))
        else:
            receivers.append(Receiver(order_book.address(play.own_side, item), shorten(item, names.LONGEST_NAME)))
    sides = {receiver.unit.side for receiver in receivers if receiver.unit} - {""}
    if len(sides) > 1 or not receivers:
        raise Refusal("An order goes to one or more receivers of one side.")
    side = sides.pop() if sides else play.own_side
    _take_charge(play, side)
    play.name(*(receiver.unit for receiver in receivers if receiver.unit))
    return side, list(dict.fromkeys(receivers))


def _off_the_roster(play: Play, name: str) -> Receiver | None:
    """One who has live orders, but is not on the roster or has been taken off it."""
    if names.is_name(play, name):
        return None
    orders = order_book.orders_of(play, play.own_side)
    found = (it for it in orders if key(name) in map(key, (it.receiver_name, it.receiver_name.partition(" (")[0])))
    return next((Receiver(order.receiver, order.receiver_name) for order in found), None)


def _take_charge(play: Play, side: str) -> None:
    """Where nobody has joined a side, its orders belong to whoever first writes one."""
    if not side:
        raise Refusal("Orders belong to a side, and I cannot tell which. /game join takes a seat.")
    play.require_command_of(side, "handle its orders")
    if play.seat.role not in (side, REFEREE) and side not in play.seat.keeps:
        if play.seat.role or any(side in seat.keeps for seat in play.seats.values()):
            raise Refusal(f"Only {side}'s players or the referee can handle its orders.")
        play.sit(play.seat._replace(keeps=(*play.seat.keeps, side)))
    play.seal(side)


def _draft(play: Play, side: str, receiver: Receiver, method: str, request: SendRequest | PresetRequest) -> Order:
    return Order(
        id=play.new_id("o"),
        side=side,
        entry=play.number,
        receiver=receiver.id,
        receiver_name=receiver.name,
        method=method,
        attack=request.attack,
        text=request.text,
        sent=play.turn,
        arrives=play.turn,
        since=play.turn,
    )


def _on_initiative(play: Play, receivers: list[Receiver], orders: list[Order]) -> None:
    play.headline(f"{_names(receivers)}: own order, free and accepted")
    play.say(orders[0].text, "Attack order" if orders[0].attack else "Order")
    for receiver, order in zip(receivers, orders, strict=True):
        if receiver.unit:
            tried = attempts(play, receiver.unit)
            used = any(it.method == INITIATIVE and it.receiver == receiver.id for it in _sent_now(play, order.side))
            if used or not (tried.initiative_won and tried.initiative == play.turn):
                raise Refusal(
                    f"{receiver.name} has no unused initiative this turn. Roll for it with /initiative leader:"
                )
        order_book.enter(play, replace(order, status="accepted"))


def _commander(play: Play, side: str, receiver: Receiver) -> Unit:
    above = [*superiors(play, receiver.unit), receiver.unit] if receiver.unit else []
    armies = [unit for unit in above if unit.type == "army"] or armies_of(play, side)
    if len(armies) != 1:
        raise Refusal("I cannot tell which army commander sends this. Give from: his name, or his rating.")
    play.records.relied_on.add(armies[0].id)
    return armies[0]


def _pay(play: Play, side: str, sender: Unit, cost: int) -> int:
    left = points_left(play, side, sender)
    if cost > left:
        raise Refusal(f"That costs {cost} command points, and {sender.commander} has {max(left, 0)} left this turn.")
    return left - cost


def _names(receivers: list[Receiver]) -> str:
    return listing(receiver.name for receiver in receivers)
