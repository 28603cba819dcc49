import pytest

from rules.dice import D6, D10, D66, TWO_D6
from rules.expression import die
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "shared"), [("d6", D6), ("1d6", D6), ("2D6", TWO_D6), ("(2 d 6)", TWO_D6), ("d10", D10), ("d66", D66)]
)
def test_the_standard_dice_are_shared(text, shared):
    assert die(text) is shared


def test_any_finite_roll_is_a_die():
    made = die("1D3 − 1d2")
    assert (made.name, made.weights, made.stepped) == ("d3-d2", {-1: 1, 0: 2, 1: 2, 2: 1}, False)
    assert made.throw({3: 3, 2: 1}.get) == 2
    assert len(die("d1000").weights) == 1000


def test_only_a_d66_reading_is_stepped_by_a_charts_modifiers():
    assert die("2d66kh1").modified(16, 1) == 21
    assert die("(d66+1)*2").modified(26, 1) == 27


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6 fire", "one roll"),
        ("2x d6", "one roll"),
        ("d6, d6", "one roll"),
        ("6", "one roll"),
        ("d6!", "explodes"),
        ("d1001", "1,001 different totals"),
        ("2d", "2d▸"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        die(text)
