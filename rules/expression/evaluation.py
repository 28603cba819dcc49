"""Throwing the dice. The order of the draws is part of the journal's format: old games verify against it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.dice import D66, Draw
from rules.expression.limits import MOST_DICE
from rules.expression.tree import ARITHMETIC, Negative, Node, Pool, Product, Roll, Sum, add_up
from rules.refusal import Refusal


class Landed(NamedTuple):
    """One die as it fell. Both digits of a d66 make one."""

    value: int
    exploded: bool
    dropped: bool
    success: bool


@dataclass(frozen=True)
class Rolled:
    roll: Roll
    total: int
    faces: tuple[int, ...]
    """Every value drawn, in order."""
    pools: tuple[tuple[Landed, ...], ...]
    """The dice of each pool, from left to right."""


def evaluate(rolls: Sequence[Roll], draw: Draw) -> tuple[Rolled, ...]:
    """Throw each roll in turn, within one budget of dice."""
    results = []
    budget = MOST_DICE
    for roll in rolls:
        thrower = _Thrower(draw, budget)
        total = thrower.value(roll.tree)
        results.append(Rolled(roll, total, tuple(thrower.faces), tuple(thrower.pools)))
        budget -= len(thrower.faces)
    return tuple(results)


class _Thrower:
    def __init__(self, draw: Draw, budget: int) -> None:
        self._draw = draw
        self._budget = budget
        self.faces: list[int] = []
        self.pools: list[tuple[Landed, ...]] = []

    def draw(self, sides: int) -> int:
        if len(self.faces) >= self._budget:
            raise Refusal(f"That came to more than {MOST_DICE:,} dice, counting explosions. Roll fewer.")
        self.faces.append(self._draw(sides))
        return self.faces[-1]

    def value(self, node: Node) -> int:
        match node:
            case int():
                return node
            case Pool():
                return self.throw(node)
            case Negative():
                return -self.value(node.operand)
            case Product():
                return ARITHMETIC[node.sign](self.value(node.left), self.value(node.right))
            case Sum():
                return add_up(node, [ARITHMETIC[sign](0, self.value(part)) for sign, part in node.terms])

    def throw(self, pool: Pool) -> int:
        values = []
        for _ in range(pool.count):
            values.append(D66.throw(self.draw) if pool.is_d66 else self.draw(pool.sides))
            while pool.explodes and values[-1] == pool.sides:
                values.append(self.draw(pool.sides))
        dropped: set[int] = set()
        if pool.keep:
            best_first = sorted(range(len(values)), key=values.__getitem__, reverse=pool.keep.highest)
            dropped.update(best_first[pool.keep.number :])
        dice = tuple(
            Landed(
                value,
                exploded=pool.explodes and value == pool.sides,
                dropped=place in dropped,
                success=place not in dropped and pool.target is not None and pool.target.met_by(value),
            )
            for place, value in enumerate(values)
        )
        self.pools.append(dice)
        return sum(pool.score(die.value) for die in dice if not die.dropped)
