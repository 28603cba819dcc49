"""The exact distribution of a roll."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import comb
from operator import add, mul

from rules.dice import D66
from rules.expression.effort import MOST_EFFORT, effort
from rules.expression.tree import ARITHMETIC, Keep, Negative, Node, Pool, Product, Roll, Sum, pools
from rules.refusal import Refusal
from rules.text import shorten

Weights = dict[int, int]


def distribution(roll: Roll) -> Weights:
    """For each total, in ascending order, the number of equally likely throws that give it."""
    name = shorten(roll.text, 60)
    if any(pool.explodes for pool in pools(roll.tree)):
        raise Refusal(f'"{name}" explodes, so it has no highest total and no exact odds. Leave out the "!".')
    if effort(roll.tree) > MOST_EFFORT:
        raise Refusal(f'The exact odds of "{name}" would take too long to work out. Use fewer dice or fewer sides.')
    weights = _weights(roll.tree)
    return {total: weights[total] for total in sorted(weights)}


def _weights(node: Node) -> Weights:
    match node:
        case int():
            return {node: 1}
        case Pool():
            return _pool(node)
        case Negative():
            return {-total: weight for total, weight in _weights(node.operand).items()}
        case Product():
            return _combine(_weights(node.left), _weights(node.right), ARITHMETIC[node.sign])
        case Sum():
            rest = {0: 1}
            for place, (sign, part) in enumerate(node.terms):
                if place != node.reading:
                    rest = _combine(rest, _weights(part), ARITHMETIC[sign])
            if node.reading is None:
                return rest
            return _combine(_weights(node.terms[node.reading].node), rest, D66.modified)


def _combine(left: Mapping[int, int], right: Mapping[int, int], operation: Callable[[int, int], int]) -> Weights:
    combined: Weights = defaultdict(int)
    for a, ways_to_a in left.items():
        for b, ways_to_b in right.items():
            combined[operation(a, b)] += ways_to_a * ways_to_b
    return combined


def _pool(pool: Pool) -> Weights:
    count = pool.count
    if pool.keep:
        return _kept(pool, pool.keep)
    if pool.target:
        hits = pool.target.hits(pool.faces)
        misses = len(pool.faces) - hits
        return {n: ways for n in range(count + 1) if (ways := comb(count, n) * hits**n * misses ** (count - n))}
    if pool.is_d66:
        digits = _summed(count, 6)
        return _combine(_combine(digits, {10: 1}, mul), digits, add)
    return _summed(count, pool.sides)


def _summed(count: int, sides: int) -> Weights:
    """The coefficients of ((1 - x^sides) / (1 - x))^count, by the recurrence that its derivative gives."""
    spread = count * (sides - 1)
    ways = [1]
    for k in range(1, spread + 1):
        scaled = (k - 1 + count) * ways[k - 1]
        if k >= sides:
            scaled += (k - sides - count * sides) * ways[k - sides]
        if k > sides:
            scaled += (spread - k + sides + 1) * ways[k - sides - 1]
        ways.append(scaled // k)
    return dict(enumerate(ways, start=count))


def _kept(pool: Pool, keep: Keep) -> Weights:
    """Divide the throws by the face of the last die kept, and by how many dice beat it."""
    totals: Weights = defaultdict(int)
    better: Weights = defaultdict(int)
    faces = pool.faces[::-1] if keep.highest else pool.faces
    for place, face in enumerate(faces, start=1):
        worse, score = len(faces) - place, pool.score(face)
        leaders = {0: 1}
        for ahead in range(keep.number):
            if ahead:
                leaders = _combine(leaders, better, add)
            others, tied = pool.count - ahead, keep.number - ahead
            too_few_tied = sum(comb(others, n) * worse ** (others - n) for n in range(tied))
            ways = comb(pool.count, ahead) * ((worse + 1) ** others - too_few_tied)
            for subtotal, weight in leaders.items():
                totals[subtotal + tied * score] += ways * weight
        better[score] += 1
    return totals
