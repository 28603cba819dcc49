import pytest

from rules.dice import STANDARD_DICE, keyed_draw
from rules.expression import detail, evaluate, parse
from rules.refusal import Refusal


def throw(text, faces):
    script = iter(faces)
    results = evaluate(parse(text), lambda sides: next(script))
    assert [face for rolled in results for face in rolled.faces] == faces
    return results


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("2d6+1", [3, 5], 9, "[3, 5] + 1"),
        ("23-4d1", [1, 1, 1, 1], 19, "23 - [1, 1, 1, 1]"),
        ("d6+d4*2", [5, 3], 11, "[5] + [3] × 2"),
        ("(d6+d4)*2", [5, 3], 16, "([5] + [3]) × 2"),
        ("d6-2-1", [6], 3, "[6] - 2 - 1"),
        ("d6/2*2", [5], 4, "[5] ÷ 2 × 2"),
        ("-d8/2", [7], -4, "-[7] ÷ 2"),
        ("0-d8/2", [7], -3, "0 - [7] ÷ 2"),
        ("d8/-d2", [7, 2], -4, "[7] ÷ -[2]"),
        ("4d6kh3", [2, 6, 2, 5], 13, "[2, 6, (2), 5]"),
        ("3d6kl1", [4, 2, 2], 2, "[(4), 2, (2)]"),
        ("2d6!", [6, 6, 1, 4], 17, "[6!, 6!, 1, 4]"),
        ("2d6!kl2", [6, 3, 4], 7, "[(6!), 3, 4]"),
        ("4d6>=5", [5, 4, 6, 1], 2, "[5✓, 4, 6✓, 1]"),
        ("3d6>5", [5, 6, 4], 1, "[5, 6✓, 4]"),
        ("3d6<2", [1, 2, 3], 1, "[1✓, 2, 3]"),
        ("3d6<=2", [1, 2, 3], 2, "[1✓, 2✓, 3]"),
        ("3d6=2+1", [1, 2, 3], 2, "[1, 2✓, 3] + 1"),
        ("2d6!>=5", [6, 5, 2], 2, "[6!✓, 5✓, 2]"),
        ("3d6kh2>=4", [4, 5, 6], 2, "[(4), 5✓, 6✓]"),
        ("2d66", [1, 6, 5, 2], 68, "[16, 52]"),
    ],
)
def test_totals_and_working(text, faces, total, working):
    (rolled,) = throw(text, faces)
    assert (rolled.total, detail(rolled, 100)) == (total, working)


@pytest.mark.parametrize(
    ("text", "faces", "total", "stepped"),
    [
        ("d66", [1, 6], 16, False),
        ("d66+3", [1, 6], 23, True),
        ("3+d66", [1, 6], 23, True),
        ("d66+3", [6, 5], 66, True),
        ("d66-3", [1, 2], 11, True),
        ("d66+3-3", [6, 5], 65, True),
        ("(d66+3)-3", [6, 5], 63, True),
        ("d66-1d6", [3, 1, 2], 25, True),
        ("2d66kh1+1", [1, 2, 4, 6], 51, True),
        ("(d66+1)*2", [1, 6], 42, True),
        ("d66*2", [1, 6], 32, False),
        ("d66*2+5", [1, 6], 37, False),
        ("100-d66", [1, 6], 84, False),
        ("2d66+3", [1, 3, 1, 3], 29, False),
        ("d66+d66", [1, 6, 1, 1], 27, False),
        ("d66>=41+1", [4, 1], 2, False),
    ],
)
def test_d66(text, faces, total, stepped):
    (rolled,) = throw(text, faces)
    assert (rolled.total, rolled.roll.stepped) == (total, stepped)


def test_dice_are_drawn_from_left_to_right():
    asked = []
    evaluate(parse("d4+d%*(d8-d66), 2x d10/d12"), lambda sides: asked.append(sides) or 1)
    assert asked == [4, 100, 8, 6, 6, 10, 12, 10, 12]


@pytest.mark.parametrize("name", STANDARD_DICE)
def test_the_standard_dice_draw_as_they_do_on_a_chart(name):
    ours, theirs = keyed_draw(b"key", 1, "n", ""), keyed_draw(b"key", 1, "n", "")
    totals = [rolled.total for rolled in evaluate(parse(f"20x {name}"), ours)]
    assert totals == [STANDARD_DICE[name].throw(theirs) for _ in range(20)]


def test_each_roll_of_a_batch_replays_alone():
    batch = throw("2x d6! fire, d66+1", [6, 2, 3, 2, 6])
    assert [(rolled.total, rolled.faces) for rolled in batch] == [(8, (6, 2)), (3, (3,)), (31, (2, 6))]
    assert [throw(rolled.roll.text, list(rolled.faces))[0].total for rolled in batch] == [8, 3, 31]


def test_one_budget_covers_every_roll_and_explosion():
    assert [rolled.total for rolled in throw("998d6, d6!", [1] * 998 + [6, 2])] == [998, 8]
    with pytest.raises(Refusal, match="1,000 dice"):
        throw("998d6, d6!", [1] * 998 + [6, 6])


@pytest.mark.parametrize(
    ("most", "working"),
    [
        (30, "[1, 2, 3, 4, … 96 more] + [5]"),
        (20, "[1, … 99 more] + [5]"),
        (8, "[1, … 9…"),
        (1, "…"),
        (0, ""),
    ],
)
def test_long_working_is_shortened(most, working):
    (rolled,) = throw("100d6+d6", [1, 2, 3, 4] * 25 + [5])
    assert detail(rolled, most) == working
