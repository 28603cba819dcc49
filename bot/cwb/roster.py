"""The series' roster: its columns, and the formations that its rows imply."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any, get_args

from bot.commands.options import Expected, read_flag
from bot.cwb.options import BEST_LEADER
from bot.roster_format import NAME, SIDE, Column, choice_column, number_column, read_name
from rules.cwb import words
from rules.cwb.units import ECHELONS, LEVELS, RATINGS, State, Type, Unit
from rules.refusal import Refusal
from rules.text import clean, key

_LOST, _REPLACED = "leader-lost", "leader-replaced"


def _read_levels(text: str) -> tuple[tuple[str, int], ...]:
    pair = r"([ABC]{1,3}) ?[:=]? ?(\d{1,3})"
    upper = clean(text).upper()
    found = [(name, int(start)) for name, start in re.findall(pair, upper)]
    if re.sub(pair, "", upper).strip(" ,;/") or not all(name in LEVELS and start for name, start in found):
        raise Expected("the strength at which each fire level starts, as AB 14, A 10, B 5, C 2")
    found.sort(key=lambda level: -LEVELS[level[0]])
    if any(high[0] == low[0] or high[1] <= low[1] for high, low in pairwise(found)):
        raise Expected("each fire level once, and a higher level at a higher strength")
    return tuple(found)


def _write_markers(unit: Unit) -> str:
    markers = [marker for marker in unit.markers if marker not in words.STATES]
    return ", ".join(markers + [_LOST] * unit.leader_lost + [_REPLACED] * unit.replaced)


_MARKERS = words.vocabulary(" ".join([*words.MARKERS.names, _LOST, _REPLACED]), "marker")
COLUMNS = (
    SIDE,
    Column("army", "Its army", read_name, is_echelon=True),
    Column("corps", "Its corps", read_name, also="wing", is_echelon=True),
    Column("division", "Its division", read_name, also="div", is_echelon=True),
    NAME,
    choice_column(
        "type", "What it is", get_args(Type), "infantry", "unit type, arm, kind",
        inf="infantry", cav="cavalry", art="artillery", arty="artillery", battery="artillery", div="division",
    ),
    Column("leader", "Its leader's name", read_name, also="commander, leader name"),
    number_column("rating", "Its leader's rating", 0, BEST_LEADER, also="leader rating"),
    number_column("anti_initiative", "Its leader's anti-initiative, as -1", -9, 0, 0, "anti, anti init"),
    choice_column("morale", "Its morale rating", RATINGS, also="morale rating"),
    number_column("strength", "Its full strength, or gun points", 1, 999, also="str, sp, strength points, gun points"),
    number_column("wreck", "The losses, or wrecked brigades, that wreck it", 1, 999, also="wreck number, wreck level"),
    Column("plus", "Whether it has plus weapons", read_flag, False, "plus weapons", "flag"),
    Column(
        "levels", "Where each fire level starts: AB 14, A 10, B 5, C 2", _read_levels, (), "fire levels",
        write=lambda unit: ", ".join(f"{name} {start}" for name, start in unit.levels),
    ),
    number_column("casualties", "Its casualties so far", 0, 999, 0, "cas, losses"),
    number_column("stragglers", "Its stragglers so far", 0, 999, 0, "strag"),
    choice_column(
        "state", "Its morale state", [state.value for state in State], "normal", "morale state",
        bl="bloodlust", sh="shaken", dg="disorganized", disorganised="disorganized", rt="routed",
    ),
    Column("markers", "Its markers, with commas between", _MARKERS.parse_names, frozenset(), write=_write_markers),
)  # fmt: skip


def build(unit: Unit, values: Mapping[str, Any]) -> Unit:
    fields = {name: value for name, value in values.items() if name not in ("state", "markers")}
    if unit.leader_lost and (values.get("leader") or values.get("rating") is not None):
        if values.get("rating") is None:
            raise Refusal("Give the rating of the leader who replaces him.")
        fields |= {"leader_lost": False, "replaced": True}
    if unit.is_formation:  # its own column only repeats its name
        unit = with_formations(unit, {unit.type: ""})
    unit = replace(unit, **fields, implied=False)
    state = State(values["state"]) if "state" in values else unit.state
    if (markers := values.get("markers")) is not None:
        marked = State.among(markers)
        if State.NORMAL not in (marked, State(values.get("state", "normal"))) and marked is not state:
            raise Refusal(f"{state} and {marked} contradict each other. Give only one.")
        state = state if marked is State.NORMAL else marked
        kept = tuple(sorted(markers - {_LOST, _REPLACED}))
        unit = replace(unit, markers=kept, leader_lost=_LOST in markers, replaced=_REPLACED in markers)
    unit = unit.in_state(state)
    return _checked_formation(unit) if unit.is_formation else _checked_troops(unit)


def assemble(units: list[Unit]) -> list[Unit]:
    """Fill in the corps and army that a row leaves out, and add each formation that has no row of its own."""
    for echelon in ("corps", "division"):
        rows: dict[tuple[str, str], list[Unit]] = {}
        for unit in units:
            if unit.type == echelon:
                rows.setdefault((unit.side, key(unit.name)), []).append(unit)
        units = [_placed(unit, echelon, rows.get((unit.side, key(getattr(unit, echelon))), [])) for unit in units]
    known = {unit.formation() for unit in units if unit.is_formation}
    assembled = []
    for unit in units:
        for echelon in unit.echelons:
            if unit.formation(echelon) not in known:
                known.add(unit.formation(echelon))
                assembled.append(_implied(unit, echelon))
        assembled.append(unit)
    return assembled


def _checked_formation(unit: Unit) -> Unit:
    own = getattr(unit, unit.type)
    if own and key(own) != key(unit.name):
        raise Refusal(
            f'A {unit.type}\'s own column must be empty or repeat its name, and "{own}" is not "{unit.name}".'
        )
    for lower in ECHELONS[ECHELONS.index(unit.type) + 1 :]:
        if getattr(unit, lower):
            raise Refusal(f"A row of type {unit.type} cannot belong to a {lower}.")
    if unit.strength or unit.casualties or unit.stragglers:
        raise Refusal(f"A row of type {unit.type} has no strength or losses. Those belong to its brigades.")
    return with_formations(unit, {unit.type: unit.name})


def _checked_troops(unit: Unit) -> Unit:
    if unit.left is not None and unit.left < 0:
        raise Refusal(f"Losses of {unit.casualties + unit.stragglers} are more than the strength of {unit.strength}.")
    if unit.is_artillery and unit.stragglers:
        raise Refusal("Artillery never straggles. Its lost gun points are casualties.")
    return unit


def with_formations(unit: Unit, formations: Mapping[str, Any]) -> Unit:
    return replace(unit, **formations)


def _placed(unit: Unit, echelon: str, rows: list[Unit]) -> Unit:
    above = ECHELONS[: ECHELONS.index(echelon)]
    fitting = [row for row in rows if all(key(getattr(unit, it)) in ("", key(getattr(row, it))) for it in above)]
    if len(fitting) != 1 or unit.type == echelon:
        return unit
    return with_formations(unit, {it: getattr(fitting[0], it) for it in above})


def _implied(member: Unit, echelon: str) -> Unit:
    formations = {it: getattr(member, it) for it in ECHELONS[: ECHELONS.index(echelon) + 1]}
    formation = Unit(id="", side=member.side, name=getattr(member, echelon), implied=True, enrolled=True)
    return with_formations(formation, formations | {"type": echelon})
