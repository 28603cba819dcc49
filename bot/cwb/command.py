"""`/acceptance`, `/delay`, `/initiative` and `/stoppage`. Under fog a side makes these rolls unseen."""

from dataclasses import replace
from typing import Annotated

from bot import names
from bot.commands.mods import mods_option
from bot.commands.options import Option, Rolled, choice, flag, read_whole, whole
from bot.cwb import order_book
from bot.cwb.formations import superiors, wrecked_divisions
from bot.cwb.options import Leader, is_formation, leader_option, rating_of
from bot.cwb.records import attempts
from bot.cwb.telling import warn_if_lost
from bot.play import Play
from bot.scene import Scene
from bot.working import working
from rules.cwb import command as rules
from rules.cwb import words
from rules.cwb.orders import DELAYS
from rules.cwb.units import Unit
from rules.modifiers import Modifier, Modifiers, Mods
from rules.refusal import Refusal
from rules.text import count

METHOD = choice("AO: aide, oral. AW: aide, written. IPV: in person", "method", rules.METHODS)
NUMBERS = mods_option(words.NUMBERS, "A modifier of your own, as +1 or -2")


class AcceptanceRequest(Rolled):
    sender: Annotated[Leader, leader_option("The sender's rating, 0 to 4, or his name")]
    receiver: Annotated[Leader, leader_option("The receiver's rating, 0 to 4, or his name. With none, 2")]
    method: Annotated[str, METHOD]
    attack: Annotated[bool, flag("Whether it is an attack order")]
    mods: Annotated[Mods, NUMBERS] = Mods()


class DelayRequest(Rolled):
    status: Annotated[str, choice("The order's delay", "delay", DELAYS)]


class InitiativeRequest(Rolled):
    points: Annotated[int | None, Option("The leader's rating plus anti-initiative", read_whole(-20, 20))] = None
    leader: Annotated[Leader | None, leader_option("A leader on the roster")] = None
    mods: Annotated[Mods, NUMBERS] = Mods()


class StoppageRequest(Rolled):
    leader: Annotated[Leader | None, leader_option("The commander's rating, 0 to 4, or his name")] = None
    wrecked: Annotated[int | None, whole("How many of the divisions are wrecked", 0, 99)] = None
    divisions: Annotated[int | None, whole("How many divisions the corps has", 1, 99)] = None
    corps: Annotated[
        str, Option("A corps on the roster, or a division acting alone", complete=names.units(is_formation))
    ] = ""
    mods: Annotated[Mods, mods_option(words.STOPPAGE, "night, commander-lost, +1…")] = Mods()


def ratings(scene: Scene, request: AcceptanceRequest) -> tuple[int, int]:
    sender, receiver = request.sender.find(scene), request.receiver.find(scene)
    for unit in (sender, receiver):
        _require_sight(scene, unit)
    return rating_of(sender), rules.UNRATED_RECEIVER if receiver.leadership is None else receiver.leadership


def acceptance(play: Play, request: AcceptanceRequest) -> None:
    sender, receiver = ratings(play, request)
    play.seal(play.secret(play.own_audience))
    reading = rules.accept(sender, receiver, request.method, request.attack, request.mods.raw, play.dice)
    play.headline(f"Acceptance: {order_book.result_text(reading)}")
    play.read(reading, "Acceptance", working(reading, ""))
    cost, points = rules.terms(request.method, attack=request.attack).cost, rules.command_points(sender)
    play.say(f"{cost} of the sender's {points} command points", "Cost")
    if cost > points:
        play.warn(f"A commander rated {sender} cannot pay for this order.")


def delay(play: Play, request: DelayRequest) -> None:
    play.seal(play.secret(play.own_audience))
    reading = rules.roll_delay(request.status, play.dice)
    play.headline(f"Delay: {order_book.result_text(reading)}")
    play.read(reading, "Delay", working(reading, f"{request.status} needs {request.status[1]} or more"))


def initiative_points(scene: Scene, request: InitiativeRequest) -> tuple[Modifiers, Unit | None]:
    leader = request.leader.find(scene) if request.leader else None
    if leader:
        _require_sight(scene, leader)
    if request.points is not None:
        points = [Modifier("points", request.points)]
    elif leader:
        points = [Modifier("leader", rating_of(leader))]
        above = superiors(scene, leader)
        points += [Modifier(it.commander, it.anti_initiative) for it in above if it.anti_initiative]
    else:
        raise Refusal("Give points, the leader's rating plus anti-initiative; or give a leader from the roster.")
    return (*points, *request.mods.raw), leader if leader and leader.id else None


def initiative(play: Play, request: InitiativeRequest) -> None:
    points, leader = initiative_points(play, request)
    _roll_for(play, leader)
    reading = rules.take_initiative(points, play.dice)
    play.headline(f"Initiative roll{f' of {leader.label}' if leader else ''}: {reading.result}")
    play.read(reading, "Initiative", working(reading, ""))
    if reading.result == "Initiative":
        how = f" /order send to:{names.qualified(play, leader)} method:initiative records it." if leader else ""
        play.say(f"He writes himself an order, free and accepted.{how}")
    elif reading.result == "Loose Cannon":
        _loose_cannon(play, leader)
    if leader:
        warn_if_lost(play, leader)
        tried = attempts(play, leader)
        if tried.initiative == play.turn:
            play.warn("This formation has already tried for initiative this turn.")
        if leader.type == "army":
            play.warn("An army commander may not try for initiative.")
        play.records.put(replace(tried, initiative=play.turn, initiative_won=reading.result == "Initiative"))


def stoppage_corps(scene: Scene, request: StoppageRequest) -> tuple[rules.Corps, Unit | None]:
    """Numbers that are typed prevail over the roster's."""
    leader = request.leader.find(scene) if request.leader else None
    corps = leader if leader and leader.id else None
    if request.corps and scene.has_roster:
        corps = Leader(name=request.corps).find(scene)
    wrecked, divisions, lost = request.wrecked, request.divisions, False
    for unit in filter(None, (leader, corps)):
        _require_sight(scene, unit)
    if corps:
        if not corps.is_formation:
            raise Refusal(f"{corps.label} is not a corps or a division.")
        on_roster = wrecked_divisions(scene, corps)
        wrecked, divisions = on_roster[0] if wrecked is None else wrecked, divisions or on_roster[1]
        lost = corps.leader_lost or corps.replaced
    lost = "commander-lost" in request.mods.over(["commander-lost"] * lost)
    commander = leader or corps
    if not divisions or wrecked is None or not (commander or lost):
        raise Refusal("Give leader, wrecked and divisions; or give a corps that has divisions on the roster.")
    return rules.Corps(rating_of(commander) if commander else 0, wrecked, divisions, lost), corps


def stoppage(play: Play, request: StoppageRequest) -> None:
    corps, unit = stoppage_corps(play, request)
    _roll_for(play, unit)
    reading = rules.check_stoppage(corps, play.timed(request.mods), play.dice)
    name = unit.label if unit else request.corps
    play.headline(f"Stoppage{f' of {name}' if name else ''}: the attack {reading.result}")
    state = (
        f"{corps.wrecked} of {count(corps.divisions, 'division')} wrecked{', commander lost' * corps.commander_lost}"
    )
    play.read(reading, "Stoppage", working(reading, f"{state}, leader {corps.rating} → {reading.line}"))
    commander = request.leader.find(play) if request.leader else unit
    if commander is None or commander.leader_lost:
        play.say("Until the commander is replaced, the rating is 0.")
    if unit:
        play.records.put(replace(attempts(play, unit), stoppage=play.turn))
    elif name:
        order_book.pad_for_orders(play, play.own_side)
    if name and reading.result == "stops":
        order_book.stop_attack(play, unit.id if unit else order_book.address(play.own_side, name))


def _require_sight(scene: Scene, unit: Unit) -> None:
    if not scene.can_see(unit):
        raise Refusal(f"Under fog, only {unit.side}'s players or the referee can use {unit.label}'s ratings.")


def _roll_for(play: Play, unit: Unit | None) -> None:
    side = unit.side if unit else ""
    play.require_command_of(side, "make its command rolls")
    play.seal(play.secret(side or play.own_audience))
    if unit:
        play.name(unit)
        order_book.pad_for_orders(play, side)


def _loose_cannon(play: Play, leader: Unit | None) -> None:
    """The opponent is told, and whether the command had accepted orders [10.2g]."""
    who = leader.label if leader else "A leader"
    orders = order_book.orders_for(play, leader.id) if leader else []
    above = [it for it in superiors(play, leader) if it.type == "corps"] if leader else []
    followed = [*orders, *(order for corps in above for order in order_book.orders_for(play, corps.id))]
    accepted = any(order.status == "accepted" for order in followed)
    had = f" It had {'' if accepted else 'no '}accepted orders on record." if leader else ""
    play.proclaim(
        f"{who} is a Loose Cannon", f"The opponent orders this command for one turn; then it has no orders.{had}"
    )
    order_book.close(play, [order for order in orders if order.status != "sent"], "ended")
