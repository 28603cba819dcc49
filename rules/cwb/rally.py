"""Rally [24.5]: one step each turn."""

from typing import NamedTuple

from rules.chart import Reading
from rules.cwb.morale import check_bloodlust
from rules.cwb.sheet import SHEET
from rules.cwb.stack import Stack
from rules.cwb.units import State
from rules.dice import Dice
from rules.modifiers import Modifier

RALLY = SHEET.chart("rally")


class Rally(NamedTuple):
    state: State
    reading: Reading | None = None


def rally(stack: Stack, dice: Dice, *, adjacent: bool) -> Rally:
    if stack.state is State.BLOODLUST and adjacent:
        check = check_bloodlust(stack, dice)
        return Rally(check.after.state, check.reading)
    if stack.state is State.ROUTED:
        leader = stack.leader
        modifiers = (Modifier("leader", -leader.rating),) if leader and leader.rating else ()
        reading = RALLY.read(dice, modifiers=modifiers, owner=stack.side)
        return Rally(State.DISORGANIZED if reading.result == "rallies" else State.ROUTED, reading)
    return Rally(State.SHAKEN if stack.state is State.DISORGANIZED else State.NORMAL)
