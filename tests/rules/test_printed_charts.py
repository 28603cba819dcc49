"""Every cell of every table against the printed sheets, which are read here by a parser that shares no code."""

import re
from pathlib import Path

import pytest

from rules.cwb.sheet import SHEET as CWB
from rules.furious_reason.sheet import SHEET as FURIOUS_REASON

TABLES = CWB.tables | FURIOUS_REASON.tables
D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
MODIFIED = range(-12, 21)
VOLLEY_RESULTS = ["Desultory Fire", "Lively Fire", "Telling Fire", "Deadly Blasts", "Sheet of Flame"]


def printed(file, misprints):
    text = (Path(__file__).parents[1] / "printed" / file).read_text("utf-8")
    for wrong, right in misprints.items():
        assert text.count(wrong) == 1, wrong
        text = text.replace(wrong, right)
    return text


NBS = printed("cwb-adapted-nbs.txt", {"65.66": "65..66", "34.35": "34..35", "Loose Canon": "Loose Cannon"})
SHARP = printed("furious-reason.txt", {"'2": "2", "11+\t12+": "11\t12+", "target's stand": "target's flank"})


def between(text, start, end):
    return text.partition(start)[2].partition(end)[0]


def piped(start, end):
    lines = between(NBS, start, end).splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")]


def tabbed(start, end):
    return [line.split("\t") for line in between(SHARP, start, end).splitlines() if "\t" in line]


def holds(cell, roll):
    if cell == "-":
        return False
    if "," in cell:
        return any(holds(part.strip(), roll) for part in cell.split(","))
    first, rest = re.fullmatch(r"(-?\d+)(.*)", cell).groups()
    if rest.startswith(".."):
        return int(first) <= roll <= int(rest[2:])
    least = roll >= int(first)
    return {"": roll == int(first), " or less": roll <= int(first), " or more": least, "+": least}[rest]


def line_of(results, cells, rolls):
    line = {}
    for roll in rolls:
        (line[roll],) = (result for result, cell in zip(results, cells, strict=True) if holds(cell, roll))
    return line


def by_columns(headings, body, rolls):
    results, *columns = zip(*body, strict=True)
    return {name: line_of(results, column, rolls) for name, column in zip(headings, columns, strict=True)}


def assert_reads(name, die, expected):
    chart = TABLES[name]
    assert chart.die.name == die
    assert [line.name for line in chart.lines] == list(expected)
    for line in chart.lines:
        assert {roll: line.band(roll).result for roll in expected[line.name]} == expected[line.name], line.name


def body_of(name):
    return [list(row) for row in TABLES[name].grid[1:]]


def test_fire():
    headings, *body = piped("Total Fire Points |", "Fire Combat Table")
    assert_reads("fire", "d66", by_columns(headings[1:], body, D66))


def test_morale():
    states, retreats, stragglers, *body = piped("attacked from a Flank", "Morale Table")
    results = ["/".join(parts) for parts in zip(states, retreats, stragglers, strict=True)][1:]
    names = ["A+1", "A", "B", "C", "C-1", "D", "D-1", "E", "E-1", "E-2"]
    assert [row[0] for row in body] == [name if len(name) == 1 else "-" for name in names]
    assert_reads("morale", "d66", {name: line_of(results, row[1:], D66) for name, row in zip(names, body, strict=True)})


def test_bloodlust():
    cells, results = zip(*re.findall(r"(\S+) = (\w+) Bloodlust", NBS), strict=True)
    assert_reads("bloodlust", "d66", {"": line_of([result.lower() for result in results], cells, D66)})


def test_acceptance():
    headings, *body = piped("Sender + Reciever", "| Initiative Points")
    assert_reads("acceptance", "d66", {row[0]: line_of(headings[1:], row[1:], D66) for row in body})


def test_initiative():
    headings, *body = piped("32..66 |", "Modifier: -3 from dice")
    assert_reads("initiative", "d66", by_columns(headings[1:], body, D66))


@pytest.mark.parametrize(
    ("name", "start", "end"), [("small-arms", "Level | Range", "Small Arms"), ("artillery", "Points | Range", "Artil")]
)
def test_fire_points(name, start, end):
    headings, *body = piped(start, end)
    assert list(TABLES[name].columns) == headings[1:]
    assert body_of(name) == body


def test_order_costs():
    expected = {
        (kind.lower(), method): f"{cost}/{modifier}"
        for kind, rest in re.findall(r"^(Attack|Non-Attack): (.*)", NBS, re.MULTILINE)
        for method, cost, modifier in re.findall(r"(\w+) = ?(\d+) /([+-]\d)", rest)
    }
    table = TABLES["order-costs"]
    assert {(row, column): table.cell(row, column) for row in table.rows for column in table.columns} == expected


def test_command_points():
    ratings = between(NBS, "Leader Rating: ", "\n").replace(" - ", "-").split()
    points = between(NBS, "Command Points: ", "\n").split()
    expected = [["-".join(sorted(band.split("-"))), each] for band, each in zip(ratings, points, strict=True)]
    assert body_of("command-points") == expected


def test_stoppage():
    (_, headings), *body = re.findall(r"^(.*?)\.{5,} (.*)", NBS, re.MULTILINE)
    labels = {
        "1/4 or less Wrecked": "1/4 or less",
        "1/4 + Wrecked": "over 1/4",
        "3/4 to ALL Wrecked": "3/4 to all",
        "All Wrecked & Comm": "all, and commander",
    }
    assert list(TABLES["stoppage"].columns) == headings.split()
    assert body_of("stoppage") == [[labels[label], *numbers.split()] for label, numbers in body]


def test_volley():
    *body, results = tabbed("Fire Points\tDie Roll", "Back to")
    assert [result.title().replace(" Of ", " of ") for result in results[1:]] == VOLLEY_RESULTS
    expected = {re.sub(",| to ", "-", row[0]): line_of(VOLLEY_RESULTS, row[1:], MODIFIED) for row in body}
    assert_reads("volley", "d10", expected)


def test_volley_results():
    definitions = re.split(f"({'|'.join(VOLLEY_RESULTS)})", between(SHARP, "Definitions:", "Fire Point Modifiers"))
    gunners = {"Fall Back": "fallen-back", "Retreat": "retreated", "Rout": "routed"}
    expected = []
    for result, text in zip(definitions[1::2], definitions[2::2], strict=True):
        troops, _, guns = text.partition("Artillery")
        guns = guns or troops
        lost = re.search(r"lose (\d) stand", troops)
        expected.append(
            [
                result,
                "disordered" if "Disordered" in troops else "-",
                lost[1] if lost else "0",
                "stops" if "stop outside" in troops else "-",
                "disordered" if "Disordered" in guns else "-",
                next((marker for word, marker in gunners.items() if word in guns), "-"),
            ]
        )
    assert TABLES["volley-results"].columns == ("Troops", "Stands lost", "A charge", "Guns", "Gunners")
    assert body_of("volley-results") == expected


def named_in(text, phrases):
    return {name for name, phrase in phrases.items() if phrase in text.lower()}


def test_volley_multipliers():
    arms = {"infantry", "artillery", "cavalry"}
    phrases = {
        "low-ammo": "low on ammunition",
        "already-fired": "already fired",
        "artillery-target": "artillery target",
    }
    phrases |= {name: name for name in ("disordered", "buildings", "skirmish", "flank", "square")}
    expected = [
        (
            arms if text.startswith("Any") else arms & set(text.lower().split()),
            named_in(text, phrases),
            factor.removeprefix("FP x "),
        )
        for text, factor in tabbed("Fire Point Modifiers", "Die Roll Modifiers")
    ]
    found = [(set(who.split(", ")), set(when.split(", ")), by) for who, when, by in body_of("volley-multipliers")]
    assert found == expected


def reaches(bands):
    """Each band's upper limit, which is all that our tables keep, as each must start where the last ended."""
    limits, last = [], "0"
    for band in bands:
        if band == "None":
            limits.append("-")
        else:
            start, end = re.findall(r"\d+", band)
            assert start == last
            limits.append(last := end)
    return limits


def test_volley_small_arms():
    headings, *weapons, points = tabbed("Small Arms Ranges", "Artillery Ranges")
    expected = [[name.replace("Mtd Carbines", "carbine").lower(), *reaches(bands)] for name, *bands in weapons]
    assert [f"{column} Range" for column in TABLES["volley-small-arms"].columns] == headings[1:]
    assert body_of("volley-small-arms") == [*expected, ["Points a stand", *points[1:]]]


def test_volley_artillery():
    headings, *sizes, points = tabbed("Artillery Ranges", "Figures in")
    expected = [[*re.findall(r"\w+", size.lower()), *reaches(bands)] for size, *bands in sizes]
    siege = ["Siege points", "-", between(SHARP, "Siege Guns have only ", " "), *points[2:]]
    assert list(TABLES["volley-artillery"].columns) == ["Gunners", *headings[1:]]
    assert body_of("volley-artillery") == [*expected, ["Points a gunner", "-", *points[1:]], siege]


def modifiers_of(name):
    return [(line.value, set(line.when), line.moves) for line in TABLES[name].modifiers]


def conditions_in(text, plain, phrases):
    return named_in(text, {name: name.replace("-", " ") for name in plain.split()} | phrases)


def signed_lines(start, end):
    return [(int(value), text) for value, text in re.findall(r"^ ?([+-]\d) (.*)", between(NBS, start, end), re.M)]


def test_fire_modifiers():
    plain = "night sunken-road trench low-ammo column limbered disorganized routed mounted"
    phrases = {"upslope": "up slope", "flank": ", flank,", "flanked-defender": "attacked from a flank"}
    lines = signed_lines("Modifiers:", "| Morale")
    assert modifiers_of("fire") == [(value, conditions_in(text, plain, phrases), "column") for value, text in lines]


def test_morale_modifiers():
    plain = "sunken-road trench low-ammo shaken disorganized night defender attacker column routed flank"
    phrases = {
        "with-artillery": "unlimbered artillery",
        "limbered": " limbered",
        "wrecked-division": "wrecked division",
    }
    expected = [
        (value, {"wrecked"} if text == "Wrecked Brigade" else conditions_in(text, plain, phrases), "row")
        for value, text in signed_lines("Leader Rating -1", "Acceptance Table")
    ]
    assert modifiers_of("morale") == expected


def test_stoppage_modifier():
    assert modifiers_of("stoppage") == [(int(re.search(r"(\S+) from dice at night", NBS)[1]), {"night"}, "die")]


def test_volley_modifiers():
    plain = "mounted limbered column woods hedge stone-wall trench houses moved militia grenadiers guards"
    phrases = {"first-platoon": "platoon firing", "first-rank": "rank firing", "fieldworks": "dworks"}
    lines = tabbed("Die Roll Modifiers", "Small Arms Ranges")
    assert modifiers_of("volley") == [(int(value), conditions_in(text, plain, phrases), "die") for text, value in lines]


def test_the_fire_tables_note_on_leader_loss_and_low_ammo():
    leader, ammo = re.search(r"Leader Loss: (.*) Low Ammo: (.*)", NBS).groups()
    assert f"Leader loss: {leader}. Low Ammo: {ammo}." in TABLES["fire"].notes


def test_only_cover_and_wrecks_replace_one_another():
    groups = {}
    for name, table in TABLES.items():
        for line in table.modifiers:
            if line.best_of:
                groups.setdefault((name, line.best_of), []).append(line.when[0])
    assert sorted(groups.values()) == [
        ["defender-wrecked", "defender-wrecked-division"],
        ["woods", "stone-wall", "fieldworks"],
        ["wrecked", "wrecked-division"],
    ]
