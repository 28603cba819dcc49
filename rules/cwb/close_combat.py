"""Close combat [23.0], as a list of steps, so that the odds can merge like outcomes between them."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.chart import Reading
from rules.cwb.fire import Aim, Shot, aim, fire
from rules.cwb.fire_points import CLOSE_COMBAT, Firer, Share, shares, within_hex_limit
from rules.cwb.morale import MoraleCheck, check_morale
from rules.cwb.sheet import SHEET
from rules.cwb.stack import Stack
from rules.cwb.stragglers import Roll, lose_guns
from rules.cwb.units import LEVEL_NAMES, State, Unit
from rules.cwb.words import COVER, FORMATIONS, WRECKS
from rules.dice import Dice
from rules.modifiers import Mods, matching

Role = Literal["attacker", "defender"]
ODDS = SHEET.chart("odds")
ODDS_AGAIN = SHEET.chart("odds-again")
MOST_ODDS_STRENGTH = 6


class Fired(NamedTuple):
    role: Role
    shares: tuple[Share, ...] = ()
    shot: Shot | None = None


class Checked(NamedTuple):
    role: Role
    check: MoraleCheck


class OddsRoll(NamedTuple):
    reading: Reading
    strengths: tuple[int, int]


class RoutedOff(NamedTuple):
    stragglers: int = 3


Event = Fired | Checked | OddsRoll | RoutedOff | Roll


class Combat(NamedTuple):
    attacker: Stack
    defender: Stack
    mods: Mods
    """All about the defender's hex, and night."""
    no_ammo: frozenset[Role] = frozenset()
    defender_fired: bool = False
    winner: Role | None = None
    attacker_retreat: int = 0
    defender_retreat: int = 0
    story: tuple[Event, ...] = ()

    def told(self, *events: Event) -> "Combat":
        return self._replace(story=self.story + events)

    def only(self, *names: str, adding: str = "") -> Mods:
        return Mods(self.mods.on.intersection(names).union(adding.split()))


def close_combat(combat: Combat, dice: Dice) -> Combat:
    for step in (*CONTEST, *AFTERMATH):
        combat = step(combat, dice)
    return combat


def _defender_fires(combat: Combat, dice: Dice) -> Combat:
    mods = combat.only("night", adding="flanked-defender" if "flank" in combat.mods.on else "")
    fired, defender, attacker = _exchange("defender", combat.defender, combat.attacker, mods, combat.no_ammo, dice)
    winner: Role | None = None if attacker.standing else "defender"
    return combat.told(fired)._replace(
        attacker=attacker, defender=defender, defender_fired=bool(fired.shot), winner=winner
    )


def _attacker_fires(combat: Combat, dice: Dice) -> Combat:
    if combat.winner:
        return combat
    mods = combat.only("night", "upslope", "flank", *COVER)
    fired, attacker, defender = _exchange("attacker", combat.attacker, combat.defender, mods, combat.no_ammo, dice)
    return combat.told(fired)._replace(attacker=attacker, defender=defender)


def _attacker_checks(combat: Combat, dice: Dice) -> Combat:
    if combat.winner:
        return combat
    if combat.defender_fired:
        check = check_morale(combat.attacker, combat.only("night", adding="attacker"), dice, stands_if_able=False)
        combat = combat.told(Checked("attacker", check))._replace(attacker=check.after)
        if check.retreat or not check.after.standing:
            return combat._replace(winner="defender", attacker_retreat=check.retreat)
    return combat if combat.defender.standing else combat._replace(winner="attacker")


def _defender_checks(combat: Combat, dice: Dice) -> Combat:
    if combat.winner:
        return combat
    check = check_morale(combat.defender, combat.only("night", "flank", *COVER, adding="defender"), dice)
    combat = combat.told(Checked("defender", check))._replace(defender=check.after)
    retreat = 0 if check.may_stand else check.retreat
    return (
        combat._replace(winner="attacker", defender_retreat=retreat) if retreat or not check.after.standing else combat
    )


def _roll_odds(combat: Combat, dice: Dice) -> Combat:
    if combat.winner:
        return combat
    attacker, defender = combat.attacker, combat.defender
    if defender.state is State.ROUTED:
        swept = RoutedOff()
        combat, defender = combat.told(swept), defender.suffer(0, swept.stragglers)
    else:
        strengths = _odds_strength(attacker), _odds_strength(defender) * (2 if combat.mods.on & COVER else 1)
        wrecks = {f"defender-{wreck}" for wreck in defender.conditions & WRECKS}
        wrecks |= {"attacker-wrecked"} if attacker.top.wrecked else set()
        modifiers = matching(ODDS.modifiers, frozenset(wrecks)) + combat.mods.raw
        reading = ODDS.read(dice, min(strengths[0] // strengths[1], len(ODDS.lines) - 1), modifiers=modifiers)
        combat = combat.told(OddsRoll(reading, strengths))
        if reading.result == "again":
            reading = ODDS_AGAIN.read(dice)._replace(table=ODDS.name, chart=ODDS_AGAIN.name)
            combat = combat.told(OddsRoll(reading, strengths))
        if reading.result == "defender":
            return combat._replace(winner="defender", attacker_retreat=1, attacker=attacker.retreated())
    return combat._replace(winner="attacker", defender_retreat=2, defender=defender.retreated())


def _beaten_defender_checks(combat: Combat, dice: Dice) -> Combat:
    """Without the close combat line, and without the cover that he has left."""
    if not combat.defender_retreat or not combat.defender.standing:
        return combat
    check = check_morale(combat.defender, combat.only("night", "flank"), dice)
    return combat.told(Checked("defender", check))._replace(
        defender=check.after, defender_retreat=combat.defender_retreat + check.retreat
    )


def _retreating_guns_roll(combat: Combat, dice: Dice) -> Combat:
    if not combat.attacker_retreat and not combat.defender_retreat:
        return combat
    beaten = combat.attacker if combat.attacker_retreat else combat.defender
    rolls = {unit.id: lose_guns(unit, dice) for unit in beaten.standing if unit.is_artillery}
    beaten = beaten._replace(units=tuple(rolls[unit.id].unit if unit.id in rolls else unit for unit in beaten.units))
    combat = combat.told(*rolls.values())
    return combat._replace(attacker=beaten) if combat.attacker_retreat else combat._replace(defender=beaten)


Step = Callable[[Combat, Dice], Combat]
CONTEST: tuple[Step, ...] = (_defender_fires, _attacker_fires, _attacker_checks, _defender_checks, _roll_odds)
AFTERMATH: tuple[Step, ...] = (_beaten_defender_checks, _retreating_guns_roll)
"""These touch only the side that lost."""


def _exchange(
    role: Role, firing: Stack, target: Stack, mods: Mods, no_ammo: frozenset[Role], dice: Dice
) -> tuple[Fired, Stack, Stack]:
    """One side's fire, and both stacks after it. The morale part of the result is ignored."""
    fire_shares, aimed = _aim(firing, target, mods, role in no_ammo)
    if not aimed.points:
        return Fired(role), firing, target
    shot = fire(aimed, dice)
    if shot.low_ammo:
        spent = [firer.unit for share in fire_shares for firer in share.firers if firer.small_arms]
        firing = firing._replace(units=tuple(it.marked(["low-ammo"]) if it in spent else it for it in firing.units))
    return Fired(role, fire_shares, shot), firing, shot.target


@lru_cache(maxsize=8)  # the odds ask again for each result of the same fire
def _aim(firing: Stack, target: Stack, mods: Mods, no_ammo: bool) -> tuple[tuple[Share, ...], Aim]:
    disorganized = firing.state is State.DISORGANIZED
    firers = within_hex_limit(
        firer._replace(range=CLOSE_COMBAT, hex="here", disorganized=disorganized, no_ammo=firer.no_ammo or no_ammo)
        for firer in map(Firer.of, filter(_can_fire, firing.standing))
        if firing.state is not State.ROUTED
    )
    fire_shares = shares(firers, artillery_target=False)
    low_ammo = any(firer.small_arms and firer.unit and "low-ammo" in firer.unit.markers for firer in firers)
    return fire_shares, aim(sum((share.points for share in fire_shares), Fraction()), target, mods, low_ammo=low_ammo)


def _can_fire(unit: Unit) -> bool:
    return not any(formation in unit.markers for formation in FORMATIONS)


def _odds_strength(stack: Stack) -> int:
    levels = ["C" if unit.is_artillery else LEVEL_NAMES[unit.level or 1] for unit in stack.standing]
    return min(sum(int(SHEET.tables["levels"].cell(level, "Odds strength")) for level in levels), MOST_ODDS_STRENGTH)
