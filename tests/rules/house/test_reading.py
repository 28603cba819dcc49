from pathlib import Path

import pytest

from bot.spreadsheets import read_rows
from rules.chart import Chart, ChartFaults
from rules.cwb.sheet import SHEET as CWB
from rules.dice import D6, D10, D66
from rules.furious_reason.sheet import SHEET as FURIOUS_REASON
from rules.grid import Layout
from rules.house import AmbiguousLayout, find_line, read_chart, understanding
from rules.refusal import Refusal

PRINTED = Path(__file__).parents[2] / "printed"
ODDS = "Roll,1:2,1:1,2:1\n1-2,AE,AR,EX\n3-4,AR,EX,DR\n5-6,EX,DR,DE"
ODDS_RESULTS = {"1:2": "AE AE AR AR EX EX", "1:1": "AR AR EX EX DR DR", "2:1": "EX EX DR DR DE DE"}


def paste(text, die=D6, **options):
    return read_chart("test", read_rows(text.encode(), most_rows=1000), die, **options)


def printed(file, start, end):
    text = (PRINTED / file).read_text("utf-8")
    return text[text.index(start) : text.index(end)]


def results(chart, rolls=range(1, 7)):
    return {line.name: " ".join(line.band(roll).result for roll in rolls) for line in chart.lines}


FIRE = printed("cwb-adapted-nbs.txt", "Artillery\nFire Point", "| Morale |")
VOLLEY = printed("furious-reason.txt", "Fire Combat Table\n", "to Furious Reason")


def test_the_printed_fire_table():
    chart = paste(FIRE.replace("65.66", "65..66"), D66)
    assert (chart.title, chart.grid, chart.layout) == ("test", CWB.chart("fire").grid, Layout.RESULTS_DOWN)


def test_the_printed_acceptance_table():
    chart = paste(printed("cwb-adapted-nbs.txt", "Acceptance Table", "| Initiative Points"), D66)
    assert chart.lines == CWB.chart("acceptance").lines


def test_the_printed_morale_table_as_it_is():
    chart, rolls = paste(printed("cwb-adapted-nbs.txt", "| Morale |", "Acceptance Table"), D66), sorted(D66.weights)
    assert list(results(chart, rolls).values()) == list(results(CWB.chart("morale"), rolls).values())
    assert "⚠ 34.35 is taken for a misprint of 34..35." in understanding(chart)


def test_a_misprint_is_refused_unless_the_other_rolls_prove_what_was_meant():
    assert paste(FIRE, D66).grid == CWB.chart("fire").grid
    with pytest.raises(ChartFaults, match=r"^Column 9-11: overlap, a roll of 64 "):
        paste(FIRE.replace("65.66", "64.66"), D66)
    with pytest.raises(ChartFaults, match=r"^Row 2: overlap, a roll of 12 .* Telling fire and Deadly Blasts\.$"):
        paste(VOLLEY, D10)


def test_furious_reason_once_mended():
    chart, rolls = paste(VOLLEY.replace("11+\t12+", "11\t12+"), D10), range(-6, 15)
    expected = results(FURIOUS_REASON.chart("volley"), rolls)
    assert [line.lower() for line in results(chart, rolls).values()] == [line.lower() for line in expected.values()]
    assert {chart.lines[find_line(chart, value)[0]].name for value in ("7", "6-7", "6,7")} == {"6,7"}


@pytest.mark.parametrize(
    "text",
    [
        ODDS,
        f"Combat Results\n1862\n\n{ODDS}\nAE = attacker eliminated\n+1 if elite\n* Optional, see 7.2",
        f"Combat Results, 2nd edition\n{ODDS}\n\nAE,attacker eliminated",
        f"Version,2\n{ODDS}",
        f",Odds\n{ODDS}",
        f"Roll,Odds,Odds,Odds\n{ODDS}",
        f"{ODDS}\nRoll,1:2,1:1,2:1",
        ODDS.replace("Roll", "").replace("\n", "\n\n"),
        "Title\n" + "\n".join("," + row.replace(",", ",,") for row in ODDS.split("\n")),
        "\n".join(f"{row},{row.split(',')[0]}" for row in ODDS.split("\n")),
        "," + ODDS.replace("\n", "\nDie roll,").replace("Roll", ""),
        "\n".join(",".join(reversed(row.split(","))) for row in ODDS.split("\n")),
        "Odds,1-2,3-4,5-6\n1:2,AE,AR,EX\n1:1,AR,EX,DR\n2:1,EX,DR,DE",
        "Result,1:2,1:1,2:1\nAE,1-2\nAR,3-4,1-2\nEX,5-6,3-4,1-2\nDR,,5-6,3-4\nDE,-,-,5-6",
        "Odds,AE,AR,EX,DR,DE\n1:2,1-2,3-4,5-6\n1:1,,1-2,3-4,5-6\n2:1,,,1-2,3-4,5-6",
    ],
)
def test_one_chart_printed_many_ways(text):
    chart = paste(text)
    assert results(chart) == ODDS_RESULTS
    assert len({len(row) for row in chart.grid}) == 1


@pytest.mark.parametrize(
    "text",
    [
        "1-4,Miss\n5-6,Hit",
        "Sniping\n1-4,Miss\n5-6,Hit\nRoll once a turn",
        "Roll,Result\n1-4,Miss\n5-6,Hit",
        "d6,\n1-4,Miss\n5-6,Hit",
        ",Effect\n1-4,Miss\n5-6,Hit",
        "Miss,1-4\nHit,5-6",
        "Result,Roll\nMiss,1-4\nHit,5-6",
        "Result,3-4\nMiss,1-4\nHit,5-6",
        "1-4,5,6\nMiss,Hit,Hit",
        "Roll,1-4,5-6\nResult,Miss,Hit",
        "Miss,Hit\n1-4,5-6",
    ],
)
def test_a_chart_of_one_line(text):
    chart = paste(text)
    assert list(results(chart).values()) == ["Miss Miss Miss Miss Hit Hit"]
    assert find_line(chart, None) == (0, "")


@pytest.mark.parametrize("text", ["0 or less,Rout\n1-6,Hold", "Rout,0 or less\nMiss,1-3\nHit,4-6"])
def test_a_first_row_that_only_modifiers_reach_is_kept(text):
    assert paste(text).lines[0].band(0).result == "Rout"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Just words", "No table"),
        ("Roll,a,b", "gap"),
        (ODDS.replace("3-4", "3"), "gap, no result for a roll of 4"),
        ("Title\n\n" + ODDS.replace("3-4", "3-x"), 'row 5: "3-x" is not a range'),
        (ODDS.replace("1:1", "1:2"), 'Columns 2 and 3 are both headed "1:2"'),
        ("Result,Clear,clear\nMiss,1-3,1-4\nHit,4-6,5-6", "both headed"),
        (ODDS.replace(",2:1", ""), "Column 4 has no heading"),
        (ODDS.replace(",DE", ""), "Row 5-6, column 2:1: there is no result"),
        (ODDS.replace("DE", "#REF!"), "Row 4, column 4: #REF!"),
        (ODDS.replace("DE", "x" * 1001), "Row 4, column 4: the cell is longer"),
        (ODDS + "\n7", "Row 7, column 1:2: there is no result"),
        (ODDS + "\n7+ DR DE DE", "row 5"),
        (ODDS + "\n7 or mor,DR", "row 5"),
        (ODDS + "\n,DR,DE,DE", "row 5: there is no roll"),
        (ODDS + "\n\nSecond table\n" + ODDS.replace("Roll", "Die"), "row 6"),
        ("0,AE,AR\n1-3,AR,EX\n4-6,EX,DR", "Row 1 .* not headings"),
        ("0 or lss,Rout\n1-3,Miss\n4-6,Hit", '"0 or lss"'),
        ("1-3,Miss\n4-6,Hit\n,Kill", "row 3: there is no roll"),
        ("0 Rout\n1-3,Miss\n4-6,Hit", '"0 Rout"'),
        ("Ground,1-2,3-4,5-6\nClear,a,b,c\nWoods,a,b,b\nSwamp,a", "Row Swamp, column 3-4"),
        ("Clear,1-6,-\nWoods,1-3,4-6\nSwamp,1-2,3-6", "Row 1 holds rolls"),
        ("Roll,a\n" + "\n".join(f"{roll},x" for roll in range(1, 202)), "200 rows"),
        ("Roll," + ",".join(f"c{n}" for n in range(51)) + "\n1-6" + ",x" * 51, "50 columns"),
    ],
    ids=lambda value: value[:30],
)
def test_nothing_doubtful_is_dropped_or_guessed(text, cause):
    with pytest.raises(Refusal, match=cause):
        paste(text)


def test_the_largest_chart():
    text = "Roll," + ",".join(f"c{n}" for n in range(50)) + "".join(f"\n{roll}" + ",x" * 50 for roll in range(1, 201))
    assert len(paste(text).lines) == 50


def test_a_chart_from_0_to_9_is_told_its_dice():
    with pytest.raises(Refusal, match="d10-1"):
        paste("0-4,Miss\n5-9,Hit", D10)


def test_two_valid_layouts_are_asked_about():
    text = ",1-3,4-6\n1-2,a,b\n3-6,c,d"
    with pytest.raises(AmbiguousLayout) as question:
        paste(text)
    assert question.value.layouts == (Layout.ROLLS_DOWN, Layout.ROLLS_ACROSS)
    assert results(paste(text, layout=Layout.ROLLS_DOWN)) == {"1-3": "a a c c c c", "4-6": "b b d d d d"}
    assert results(paste(text, layout=Layout.ROLLS_ACROSS)) == {"1-2": "a a a b b b", "3-6": "c c c d d d"}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Roll,1-2,3-4,5+\n1-2,a,b,c\n4-6,b,c,d", Layout.ROLLS_DOWN),
        ("Points,Miss,Hit\n1-2,1-5,6\n3-4,1-3,5-6\n5+,1-2,3-6", Layout.RESULTS_ACROSS),
    ],
)
def test_a_slip_does_not_turn_the_chart_round(text, meant):
    with pytest.raises(AmbiguousLayout, match="gap") as question:
        paste(text)
    assert meant in question.value.layouts


def test_results_may_be_numbers_or_have_accents():
    assert results(paste("1-3,é\n4-6,e\u0301")) == {"": "é é é é é é"}
    assert results(paste("Roll,1,2\n1-2,0,1\n3-4,1,1\n5-6,1,2")) == {"1": "0 0 1 1 1 1", "2": "1 1 1 1 2 2"}


def test_modifiers():
    text = "river = -1 column, elite=+1 die; Dug In: 2 left\nflank = shift 1 right, night −2 DRM, guns = 1R,"
    lines = paste(ODDS, modifiers=text).modifiers
    assert [line.when for line in lines] == [("river",), ("elite",), ("dug-in",), ("flank",), ("night",), ("guns",)]
    assert [line.value for line in lines] == [-1, 1, -2, 1, -2, 1]
    assert [line.moves for line in lines] == ["column", "die", "column", "column", "die", "column"]


def test_shifts_move_rows_where_the_lines_are_rows():
    chart = paste("Odds,1-3,4-6\n1:1,a,b\n2:1,b,c", modifiers="river = -1 row, hill = -1 column")
    assert [line.moves for line in chart.modifiers] == ["row", "row"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"modifiers": "river = -1"}, "which it moves"),
        ({"modifiers": "river = -1 column die"}, "which it moves"),
        ({"modifiers": "river = 1 column"}, "one way"),
        ({"modifiers": "river = +1 left"}, "one way"),
        ({"modifiers": "river = +1 row"}, "dice choose the row"),
        ({"modifiers": "river = -1.5 die"}, "cannot be read"),
        ({"modifiers": "river"}, "name and a value"),
        ({"modifiers": "2 = +1 die"}, "needs a name"),
        ({"modifiers": "dug in = +1 die, Dug-In = -1 die"}, "twice"),
        ({"legend": "DX = gone"}, '"DX"'),
        ({"legend": "DR = a, dr = b"}, "twice"),
        ({"legend": "DR ="}, "meaning"),
        ({"legend": "retreat"}, "cannot be read"),
    ],
)
def test_bad_modifiers_and_legends(options, cause):
    with pytest.raises(Refusal, match=cause):
        paste(ODDS, **options)


def test_a_chart_with_a_legend_is_rebuilt_from_its_fields():
    chart = paste(ODDS, legend="dr = retreat, then rally, EX = exchange; AE=lost\nDE = won")
    assert chart.legend == {"DR": "retreat, then rally", "EX": "exchange", "AE": "lost", "DE": "won"}
    fields = ("name", "title", "grid", "die", "layout", "modifiers", "legend")
    assert Chart(**{name: getattr(chart, name) for name in fields}).lines == chart.lines


def headed(headings):
    names = headings.split("|")
    grid = (("", *names), ("1-6", *"x" * len(names)))
    return Chart(name="test", title="Test", grid=grid, die=D6, layout=Layout.ROLLS_DOWN)


@pytest.mark.parametrize(
    ("headings", "value", "line", "remark"),
    [
        ("1:2|1:1|2:1|3:1", "14:5", "2:1", "14:5 rounds down to 2:1."),
        ("1-2|1-1|3-2|2-1", "8 to 5", "3-2", "8 to 5 rounds down to 3-2."),
        ("1-2|1-1|2-1", "5-6", "1-2", "5-6 rounds down to 1-2."),
        ("3-1|2-1|1-1", "14-5", "2-1", "14-5 rounds down to 2-1."),
        ("1:1|1.5:1|2:1", "6:4", "1.5:1", ""),
        ("1:3|1:2|1:1", "2:6", "1:3", ""),
        ("1:2|1:1|2:1", "9:1", "2:1", "9:1 is past the chart's edge, and stops at 2:1."),
        ("1:2|1:1|2:1", "1:5", "1:2", "1:5 is past the chart's edge, and stops at 1:2."),
        ("1-2 or less|1-1|4-1+", "1:9", "1-2 or less", ""),
        ("<1:1|1:1|4:1+", "3:3", "1:1", ""),
        ("1:1|4:1+", "9:1", "4:1+", ""),
        ("1-2|3-4", "2", "1-2", ""),
        ("1-2|3-4", "2½", "1-2", "2½ rounds down to 1-2."),
        ("1-5|5-10", "5", "5-10", ""),
        ("4-3|2-1", "3", "4-3", ""),
        ("1/2|1|2|3", "2,5", "2", "2,5 rounds down to 2."),
        ("0,5|1,5|3", "2", "1,5", "2 rounds down to 1,5."),
        ("<1|1|21+", "1/2", "<1", ""),
        ("CC|1|2-3|4-6*", "5", "4-6*", ""),
        ("Clear|Light Woods", "light_woods", "Light Woods", ""),
        ("B|B-", "b−", "B-", ""),
        ("1 to 3+|1 to 1|3+ to 1", "1:4", "1 to 3+", ""),
        ("1:5+|1:1|6+:1", "7:1", "6+:1", ""),
        ("<1-4|1-4|1-1|5-1, 6-1", "1:5", "<1-4", ""),
        ("<1-4|1-4|1-1|5-1,6-1", "11:2", "5-1,6-1", ""),
        ("1-2|1-1|2-1|3+", "7:2", "3+", ""),
        ("1-9|10-20+", "40", "10-20+", ""),
        ("-4,5|-2,3|0|+2,3", "-3", "-2,3", ""),
        ("1|2/3|4/5|6+", "3", "2/3", ""),
        ("1 hex|2-3 hexes", "3", "2-3 hexes", ""),
        ("A-C|D/E", "b", "A-C", ""),
        ("A-C|D/E", "e", "D/E", ""),
    ],
)
def test_finding_a_line(headings, value, line, remark):
    assert find_line(headed(headings), value) == (headings.split("|").index(line), remark)


@pytest.mark.parametrize(
    ("headings", "value", "cause"),
    [
        ("Clear|Woods", None, "Clear or Woods"),
        ("Clear|Woods", "wods", "Did you mean Woods"),
        ("A|B", "B-", "Unknown column"),
        ("1-2|3-4", "14:5", "not a number"),
        ("1:1|2:1", "5:0", "not odds"),
        ("1-2|3-x|5-6", "4", "Unknown column"),
    ],
)
def test_values_that_are_refused(headings, value, cause):
    with pytest.raises(Refusal, match=cause):
        find_line(headed(headings), value)


@pytest.mark.parametrize(
    ("name", "value", "line"),
    [
        ("morale", "c-1", "C-1"),
        ("morale", "A + 1", "A+1"),
        ("acceptance", "-3", "-3"),
        ("acceptance", "3", "+3"),
        ("acceptance", "+3", "+3"),
        ("acceptance", "-5", "-3"),
        ("fire", "10", "9-11"),
        ("initiative", "5", "4+"),
        ("odds", "2-1", "2-1"),
        ("odds", "7:2", "3-1"),
        ("delay", "d5", "D5"),
        ("volley", "½", "1/2"),
    ],
)
def test_lines_of_the_built_in_charts(name, value, line):
    chart = (FURIOUS_REASON if name == "volley" else CWB).chart(name)
    assert chart.lines[find_line(chart, value)[0]].name == line


@pytest.mark.parametrize(("value", "line"), [("1500", 0), ("2500", 1), ("2,500", 1), ("12,000", 2)])
def test_strengths_with_thousands_separators(value, line):
    chart = paste("Die|1,000-1,999|2,000-2,999|3,000+\n1-3|a|b|c\n4-6|f|g|h")
    assert find_line(chart, value)[0] == line
