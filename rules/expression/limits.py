"""The stated limits, and how far a value can range before any die is thrown."""

from rules.expression.tree import ARITHMETIC, Negative, Node, Pool, Product, Sum, add_up

MOST_CHARACTERS = 300
MOST_DICE = 1_000
MOST_SIDES = 1_000_000
MOST_TOTALS = 100
# Totals are never shortened, so a hundred must fit a reply; and any JSON reader holds these exactly.
LARGEST_VALUE = 10**15


def bounds(node: Node) -> tuple[int, int]:
    """The least and greatest value. No divisor's own bounds may include zero."""
    match node:
        case int():
            return node, node
        case Pool():
            return _pool_bounds(node)
        case Negative():
            low, high = bounds(node.operand)
            return -high, -low
        case Product():
            left, right = bounds(node.left), bounds(node.right)
            corners = [ARITHMETIC[node.sign](a, b) for a in left for b in right]
            return min(corners), max(corners)
        case Sum():
            lows, highs = zip(
                *[bounds(part if sign == "+" else Negative(part)) for sign, part in node.terms], strict=True
            )
            return add_up(node, lows), add_up(node, highs)


def _pool_bounds(pool: Pool) -> tuple[int, int]:
    most = MOST_DICE if pool.explodes and not pool.keep else pool.kept
    if pool.target:
        hits = pool.target.hits(pool.faces)
        return pool.kept if hits == len(pool.faces) else 0, most if hits else 0
    return pool.kept * pool.faces[0], most * pool.sides
