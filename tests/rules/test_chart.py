from fractions import Fraction

import pytest

from rules.chart import Chart, ChartFaults
from rules.cwb.sheet import SHEET
from rules.dice import D6, D66, Throw
from rules.grid import Layout
from rules.modifiers import Modifier

FIRE = SHEET.chart("fire")


class WithDice:
    def __init__(self, roll):
        self.roll = roll

    def read(self, die, classify, owner=""):
        return Throw(die.name, self.roll), classify(self.roll)


def chart(text, layout=Layout.ROLLS_DOWN, die=D6):
    grid = tuple(tuple(row.split("|")) for row in text.split("\n"))
    return Chart(name="test", title="Test", grid=grid, die=die, layout=layout)


def by(value):
    return (Modifier("", value),)


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("|a|b\n1-2|x|x\n3-4|y|x\n5-6|y|y", Layout.ROLLS_DOWN),
        ("|1-2|3-4|5-6\na|x|y|y\nb|x|x|y", Layout.ROLLS_ACROSS),
        ("|a|b\nx|1-2|1-4\ny|3-6|5,6", Layout.RESULTS_DOWN),
        ("|x|y\na|1-2|3-6\nb|1-4|5,6", Layout.RESULTS_ACROSS),
    ],
)
def test_the_four_layouts_agree(text, layout):
    lines = chart(text, layout).lines
    assert {line.name: "".join(line.band(roll).result for roll in range(1, 7)) for line in lines} == {
        "a": "xxyyyy",
        "b": "xxxxyy",
    }


def test_every_fault_is_named_by_row_and_column():
    with pytest.raises(ChartFaults) as refusal:
        chart("|a|b|c\nx|1-2|1-4|1.3\ny|4-6|4-6|4-6", Layout.RESULTS_DOWN)
    assert refusal.value.faults == [
        "Column a: gap, no result for a roll of 3.",
        "Column b: overlap, a roll of 4 is in rows x and y.",
        'Row x, column c: "1.3" is not a range of rolls.',
    ]


@pytest.mark.parametrize(
    ("text", "die", "fault"),
    [
        ("|a|b\n1-2|x|x\n4-6|y|y", D6, "The rolls: gap, no result for a roll of 3."),
        ("|a\n1-6|x\n8+|y", D6, "The rolls: gap, no result for a roll of 7."),
        ("|a\n1-6|x\n|y", D6, "The heading of row 3: there is no roll."),
        ("|a\n1-5|x\n6|", D6, "Row 6, column a: there is no result. Write one, or - for none."),
        ("|a\n11-66|x\n67|y", D66, 'The heading of row 3: "67" is not a roll of d66.'),
    ],
)
def test_a_fault_is_named_once(text, die, fault):
    with pytest.raises(ChartFaults) as refusal:
        chart(text, die=die)
    assert refusal.value.faults == [fault]


def test_a_long_list_of_faults_is_cut_short():
    assert str(ChartFaults(["Wrong."] * 20)).endswith("Wrong.\n… and 5 more.")


@pytest.mark.parametrize(("points", "column"), [(Fraction(1, 2), "<1"), (1, "1"), (Fraction(9, 2), "3-4"), (99, "21+")])
def test_the_line_that_a_value_reaches(points, column):
    assert FIRE.lines[FIRE.reached_by(points)].name == column


@pytest.mark.parametrize(
    ("shift", "expected"), [(0, ("7-8", "1/1", False)), (-2, ("3-4", "1/0", False)), (-9, ("<1", "m+1", True))]
)
def test_shifts_stop_at_the_edge(shift, expected):
    reading = FIRE.read(WithDice(34), FIRE.index("7-8"), shifts=by(shift))
    assert (reading.line, reading.result, reading.at_edge) == expected


@pytest.mark.parametrize(("modifier", "expected"), [(1, ("y", False)), (4, ("y", True)), (-3, ("x", True))])
def test_a_modified_roll_stops_at_the_edge(modifier, expected):
    reading = chart("|a\n1-3|x\n4-6|y").read(WithDice(3), modifiers=by(modifier))
    assert (reading.result, reading.at_edge) == expected


def test_a_d66_modifier_steps_along_the_die():
    assert FIRE.read(WithDice(16), FIRE.index("2"), modifiers=by(1)).modified == 21
