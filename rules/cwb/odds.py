"""The exact odds of the procedures that take more than one roll."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from rules.chances import Chances, chances
from rules.chart import Reading
from rules.cwb.close_combat import AFTERMATH, CONTEST, Combat, Role, Step
from rules.cwb.command import roll_delay
from rules.cwb.fire import Aim, Shot, check_mods, fire
from rules.cwb.morale import MoraleCheck, can_check, check_morale
from rules.cwb.orders import DELAYS
from rules.cwb.stack import Stack
from rules.cwb.units import State
from rules.dice import Dice
from rules.modifiers import Mods


class Fate(NamedTuple):
    """How a stack ends up. Its losses include those that it began with."""

    state: State | None
    """None if it is eliminated."""
    casualties: int
    stragglers: int
    retreats: bool = False
    may_stand: bool = False

    @classmethod
    def of(cls, end: Stack | MoraleCheck) -> "Fate":
        stack, retreats, may_stand = (end, 0, "") if isinstance(end, Stack) else (end.after, end.retreat, end.may_stand)
        if not stack.standing:
            return cls(None, stack.casualties, stack.stragglers)
        return cls(stack.state, stack.casualties, stack.stragglers, bool(retreats), bool(may_stand))


def fire_odds(aim: Aim, mods: Mods) -> tuple[Chances[Shot], Chances[Fate] | None]:
    """The fire, and the target's fate after any check, if its rating is known."""

    def check(hit: tuple[Stack, Mods | None], dice: Dice) -> Fate:
        target, carried_over = hit
        return Fate.of(target if carried_over is None else check_morale(target, carried_over, dice))

    shots = chances(partial(fire, aim))
    hits = shots.merged(lambda it: (it.target, check_mods(mods, it.effect.rows_up) if it.calls_for_check else None))
    if not all(can_check(target) for (target, carried_over), _ in hits.outcomes if carried_over):
        return shots, None
    return shots, hits.then(check)


def acceptance_within(roll: Callable[[Dice], Reading], turns: int) -> list[Fraction]:
    """The chance that an order is accepted on arrival, and by the end of each turn after it."""

    def wait(status: str, dice: Dice) -> str:
        return "A" if status in DELAYS and roll_delay(status, dice).result == "accepted" else status

    statuses = [chances(roll).merged(lambda reading: reading.result)]
    for _ in range(turns):
        statuses.append(statuses[-1].then(wait).merged(str))
    return [each.mean(lambda status: status == "A") for each in statuses]


def close_combat_odds(start: Combat) -> tuple[dict[Role | None, Fraction], dict[Role, Chances[Fate]]]:
    decided = _walk(Chances([(start, 1)]), CONTEST)
    # What follows touches one side only, so each is followed without the other.
    attackers = _walk(decided.merged(lambda it: it._replace(defender=start.defender, defender_retreat=0)), AFTERMATH)
    defenders = _walk(decided.merged(lambda it: it._replace(attacker=start.attacker, attacker_retreat=0)), AFTERMATH)
    return decided.by(lambda combat: combat.winner), {
        "attacker": attackers.merged(lambda combat: Fate.of(combat.attacker)),
        "defender": defenders.merged(lambda combat: Fate.of(combat.defender)),
    }


def _walk(combats: Chances[Combat], steps: tuple[Step, ...]) -> Chances[Combat]:
    for step in steps:
        combats = combats.then(step).merged(lambda combat: combat._replace(story=()))
    return combats
