"""The Fire Combat Table [20]."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.chart import Reading
from rules.cwb.morale import MoraleCheck, check_morale
from rules.cwb.sheet import SHEET
from rules.cwb.stack import Stack
from rules.cwb.units import Unit
from rules.dice import Dice
from rules.modifiers import Modifier, Modifiers, Mods, matching

FIRE = SHEET.chart("fire")
LOW_AMMO_ROLLS = (56, 65, 66)
LEADER_LOSS_ROLLS = (55, 66)


class Effect(NamedTuple):
    casualties: int = 0
    stragglers: int = 0
    check: bool = True
    rows_up: int = 0


@cache
def effect(result: str) -> Effect:
    if result == "-":
        return Effect(check=False)
    if result.startswith("m+"):
        return Effect(rows_up=int(result[2:]))
    casualties, _, stragglers = result.partition("/")
    return Effect(0 if casualties == "m" else int(casualties), int(stragglers or 0))


class Aim(NamedTuple):
    """A fire that is ready to be rolled."""

    points: Fraction
    column: int
    shifts: Modifiers
    target: Stack
    at_guns: bool
    """The guns in the stack take the casualties, wherever they stand in it."""


class Shot(NamedTuple):
    reading: Reading
    low_ammo: bool
    leader_hit: bool
    lost_leader: Unit | None
    target: Stack
    """With its losses taken."""

    @property
    def effect(self) -> Effect:
        return effect(self.reading.result)

    @property
    def calls_for_check(self) -> bool:
        return self.effect.check and bool(self.target.standing)


def aim(points: Fraction, target: Stack, mods: Mods, *, low_ammo: bool) -> Aim:
    """On this table Low Ammo is the firers', and never the target's."""
    conditions = mods.over(target.conditions - {"low-ammo"} | ({"low-ammo"} if low_ammo else set()))
    shifts = matching(FIRE.modifiers, conditions) + mods.raw
    return Aim(points, FIRE.reached_by(points), shifts, target, "artillery-target" in mods.on)


def is_artillery_target(target: Stack, mods: Mods) -> bool:
    """For the starred bands. Only guns limber, so a limbered target is artillery whatever else is known of it."""
    guns = target.top.is_artillery or "limbered" in mods.over(target.top.markers)
    return "artillery-target" in mods.over(["artillery-target"] * guns)


def fire(aimed: Aim, dice: Dice) -> Shot:
    reading = FIRE.read(dice, aimed.column, shifts=aimed.shifts, noting=_mishaps)
    low_ammo, leader_hit = _mishaps(reading.throw.roll)
    losses = effect(reading.result)
    target = aimed.target.suffer(losses.casualties, losses.stragglers, aimed_at_guns=aimed.at_guns)
    if leader_hit:
        return Shot(reading, low_ammo, True, target.leader, target.without_leader())
    return Shot(reading, low_ammo, False, None, target)


def check_mods(mods: Mods, rows_up: int) -> Mods:
    """The fire's modifiers as they carry over to the target's check."""

    def targets(names: frozenset[str]) -> frozenset[str]:
        return frozenset(name.removeprefix("target-") for name in names if name != "low-ammo")

    return Mods(targets(mods.on), targets(mods.off), (Modifier("fire result", rows_up),) if rows_up else ())


def check_after(shot: Shot, mods: Mods, dice: Dice) -> MoraleCheck:
    """The losses count at once, and a lost leader is already gone [20.7a]."""
    return check_morale(shot.target, check_mods(mods, shot.effect.rows_up), dice)


def _mishaps(roll: int) -> tuple[bool, bool]:
    return roll in LOW_AMMO_ROLLS, roll in LEADER_LOSS_ROLLS
