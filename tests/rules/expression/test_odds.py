import itertools
from collections import Counter

import pytest
from icepool import d

from rules.expression import distribution, evaluate, parse
from rules.refusal import Refusal


def odds(text):
    return distribution(*parse(text))


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("100d6", lambda: 100 @ d(6)),
        ("7d20-3d2", lambda: 7 @ d(20) - 3 @ d(2)),
        ("4d6kh3", lambda: d(6).highest(4, 3)),
        ("20d20kh10", lambda: d(20).highest(20, 10)),
        ("9d8kl4", lambda: d(8).lowest(9, 4)),
        ("10d10>=7", lambda: 10 @ d(10).map(lambda face: int(face >= 7))),
        ("d100*d100", lambda: d(100) * d(100)),
        ("d1000", lambda: d(1000)),
        ("(2d6-7)/d4", lambda: (2 @ d(6) - 7) // d(4)),
        ("5d66", lambda: 5 @ (10 * d(6) + d(6))),
    ],
)
def test_against_icepool(text, reference):
    assert list(odds(text).items()) == list(reference().items())


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"4d4{keep}{target}"
            for keep in ("", "kh2", "kl3", "kh4")
            for target in ("", ">=3", ">3", "<2", "<=2", "=2")
        ),
        *("3d1", "3d1kh2", "3d6>=1", "d6>9", "-d6/2", "d6/-d3", "7/2"),
        *("d66+3", "d66-d6+2", "d4+d66", "(d66+9)-9", "2d66kl1-4", "2d66>=35", "d66-d66", "2d66+3"),
    ],
)
def test_against_every_throw(text):
    rolls, asked = parse(text), []
    evaluate(rolls, lambda sides: asked.append(sides) or 1)

    def total(faces):
        script = iter(faces)
        return evaluate(rolls, lambda sides: next(script))[0].total

    throws = itertools.product(*(range(1, sides + 1) for sides in asked))
    assert list(odds(text).items()) == sorted(Counter(map(total, throws)).items())


def test_the_largest_pool_of_ordinary_dice():
    weights = odds("1000d6")
    assert (weights[1000], weights[1001], weights[6000], sum(weights.values())) == (1, 1000, 1, 6**1000)


def test_exploding_dice_are_refused():
    with pytest.raises(Refusal, match="explodes"):
        odds("1+d6!")


@pytest.mark.parametrize(
    "text",
    [
        "1000d1000000",
        "1000d100kh500",
        "d10000*d10000",
        "500d6*500d6",
        "500d66",
        "1000d1kh999",
        "d66+d100000",
        "9d1000000kh1",
    ],
)
def test_too_much_work_is_refused(text):
    with pytest.raises(Refusal, match="too long"):
        odds(text)
