"""The rolls of the Command Phase [10]: acceptance, delay, initiative and attack stoppage."""

from fractions import Fraction
from typing import NamedTuple

from rules.chart import Reading
from rules.cwb.sheet import SHEET
from rules.dice import TWO_D6, Dice
from rules.modifiers import Modifier, Modifiers, Mods, matching, total
from rules.refusal import Refusal

ACCEPTANCE = SHEET.chart("acceptance")
DELAY = SHEET.chart("delay")
INITIATIVE = SHEET.chart("initiative")
STOPPAGE = SHEET.tables["stoppage"]
METHODS = SHEET.tables["order-costs"].columns
UNRATED_RECEIVER = 2


class Terms(NamedTuple):
    cost: int
    modifier: int


def terms(method: str, *, attack: bool) -> Terms:
    cost, modifier = SHEET.tables["order-costs"].cell("attack" if attack else "non-attack", method).split("/")
    return Terms(int(cost), int(modifier))


def command_points(rating: int) -> int:
    table = SHEET.tables["command-points"]
    return int(table.cell(_heading_for(rating, table.rows), "Command points"))


def accept(
    sender: int, receiver: int, method: str, attack: bool, raw: Modifiers, dice: Dice, owner: str = ""
) -> Reading:
    shifts = (
        Modifier("sender", sender),
        Modifier("receiver", receiver),
        Modifier(f"{method} attack" if attack else method, terms(method, attack=attack).modifier),
    )
    return ACCEPTANCE.read(dice, ACCEPTANCE.index("0"), shifts=shifts + raw, owner=owner)


def roll_delay(status: str, dice: Dice, owner: str = "") -> Reading:
    return DELAY.read(dice, DELAY.index(status), owner=owner)


def take_initiative(points: Modifiers, dice: Dice) -> Reading:
    return INITIATIVE.read(dice, INITIATIVE.index("0"), shifts=points)


class Corps(NamedTuple):
    rating: int
    wrecked: int
    divisions: int
    commander_lost: bool = False

    @property
    def row(self) -> str:
        share = Fraction(self.wrecked + self.commander_lost, self.divisions)
        return STOPPAGE.rows[(share > Fraction(1, 4)) + (share >= Fraction(3, 4)) + (share > 1)]

    @property
    def column(self) -> str:
        return _heading_for(self.rating, list(STOPPAGE.columns))


def check_stoppage(corps: Corps, mods: Mods, dice: Dice) -> Reading:
    if corps.wrecked > corps.divisions:
        raise Refusal(f"{corps.wrecked} wrecked divisions are more than the corps' {corps.divisions} divisions.")
    needed = STOPPAGE.cell(corps.row, corps.column)
    modifiers = matching(STOPPAGE.modifiers, mods.on) + mods.raw
    throw, continues = dice.read(TWO_D6, lambda roll: roll + total(modifiers) >= int(needed.rstrip("+")))
    result = "continues" if continues else "stops"
    cell = STOPPAGE.rows.index(corps.row) + 1, STOPPAGE.columns.index(corps.column) + 1
    return Reading(
        STOPPAGE.name, needed, throw, result, needed, (), modifiers, throw.roll + total(modifiers), cell=cell
    )


def _heading_for(rating: int, headings: list[str]) -> str:
    return next(heading for heading in headings if str(rating) in heading.split("-"))
