"""Whatever is typed is either rolled consistently or refused."""

from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.dice import keyed_draw
from rules.expression import detail, distribution, evaluate, parse
from rules.refusal import Refusal

PIECES = [*'dDx+-*/()!%,;"<>=≥×−÷ 0126²½٣①İß\n\u200b\ud800', "d6", "2d6", "d66", "kh", "kl", " fire", "9" * 20]
POOLS = st.tuples(
    st.sampled_from(["", "2", "5"]),
    st.sampled_from(["d1", "d2", "d6", "d66"]),
    st.sampled_from(["", "", "", "!"]),
    st.sampled_from(["", "", "kh1", "kl1"]),
    st.sampled_from(["", "", ">=2", "=1"]),
).map("".join)
EXPRESSIONS = st.recursive(
    POOLS | st.integers(0, 40).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*/"), inner).map("".join)
        | inner.map("({})".format)
        | inner.map("-({})".format)
    ),
    max_leaves=5,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | EXPRESSIONS)
@example("(" * 300)
@example("-" * 298 + "d6")
@example("-(" * 99 + "d6" + ")" * 99)
@example("1-(" * 74 + "d66" + ")" * 74)
@example("(" * 74 + "d66" + "+1)" * 74)
@example("d6" + "*1" * 149)
@example("9" * 5000)
@example("9" * 298 + "d6")
@example("9" * 297 + "xd6")
@example("d" + "9" * 299)
@example("d6>" + "9" * 297)
@example("+".join(["d1000000"] * 33))
def test_nothing_is_raised_but_a_refusal(text):
    with suppress(Refusal):
        for rolled in evaluate(parse(text), keyed_draw(b"key", 1, "n", "")):
            (again,) = parse(rolled.roll.text)
            assert (again.text, again.stepped, again.tree) == (rolled.roll.text, rolled.roll.stepped, rolled.roll.tree)
            assert len(detail(rolled, 25)) <= 25
            assert rolled.total in distribution(rolled.roll)
