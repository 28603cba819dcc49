"""The Civil War Brigade series, as the general commands use it."""

from collections.abc import Mapping
from typing import Any

from bot.cwb import due, enrolling, formations, loss_chart, order_book, roster
from bot.cwb.formations import is_wrecked
from bot.cwb.hexes import recorded_stack
from bot.cwb.records import Ammunition, ammunition
from bot.cwb.saving import brigade_parts, save_unit, share_state
from bot.play import Play
from bot.reply import Line
from bot.ruleset import Block, Ruleset
from bot.scene import Scene
from bot.working import marker_name
from rules.cwb import words
from rules.cwb.lines import extend
from rules.cwb.sheet import SHEET
from rules.cwb.units import State, Unit
from rules.refusal import Refusal
from rules.text import are, count

WORSE = "worse"
_OF_THE_STACK = (*words.STATES, "normal", WORSE)
_ONLY_FOR = {
    "low-ammo": ("infantry", "cavalry"),
    "column": ("infantry", "cavalry"),
    "mounted": ("cavalry",),
    "limbered": ("artillery",),
    "no-ammo": ("artillery",),
}


class CivilWarBrigade(Ruleset[Unit]):
    name = "cwb"
    title = "Civil War Brigade series"
    package = "rules.cwb"
    sheet = SHEET
    unit = Unit
    markers = words.vocabulary(" ".join([*words.MARKERS.names, "normal", WORSE]), "marker")
    columns = roster.COLUMNS
    loss_chart_key = "morale, strength left, fire level · x casualty, / straggler, | wreck line"

    def build(self, unit: Unit, values: Mapping[str, Any]) -> Unit:
        return roster.build(unit, values)

    def in_order(self, units: list[Unit]) -> list[Unit]:
        return formations.in_order_of_battle(units)

    def assemble(self, units: list[Unit]) -> list[Unit]:
        return roster.assemble(units)

    def rows(self, scene: Scene, units: list[Unit]) -> list[Unit]:
        """An extended brigade is written as it would be if it closed up."""
        brigades = [unit for unit in units if not unit.implied and not unit.part_of]
        return [extend(it, brigade_parts(scene, it)[1:], ())[0] if it.lines else it for it in brigades]

    def enrol(self, play: Play, old: Unit | None, new: Unit | None) -> None:
        enrolling.enrol(play, old, new)

    def members(self, scene: Scene, unit: Unit) -> list[Unit]:
        return formations.members(scene, unit) if unit.is_formation else []

    def mark(self, play: Play, unit: Unit, marker: str, *, on: bool) -> str:
        if not on and marker in ("normal", WORSE):
            raise Refusal(f"{marker} is not a marker that can be lifted. Use it with /mark.")
        troops = formations.troops_of(play, unit)
        mates = recorded_stack(play, unit) if marker in _OF_THE_STACK and not unit.is_formation else []
        if unit.is_formation and marker in words.WRECKS:
            if unit.type != "division":
                raise Refusal(f"Only brigades and divisions are wrecked, and {unit.label} is neither.")
            troops, marker = [unit], "wrecked"
        elif unit.is_formation:
            troops = [it for it in troops if it.type in _ONLY_FOR.get(marker, (it.type,))]
            if not troops:
                raise Refusal(f"{unit.label} has no unit that can be {marker_name(marker)}.")
        elif on and unit.enrolled and unit.type not in _ONLY_FOR.get(marker, (unit.type,)):
            play.warn(f"{unit.label} is {unit.type}, which is never {marker_name(marker)}.")
        play.name(*troops)
        for before in troops:  # as they were, so that a stack worsens only once
            _mark(play, before, marker, on=on)
        if not on and marker in words.WRECKS and _wrecked_by_losses(play, unit):
            raise Refusal(f"{unit.label} is wrecked by its losses. /recover or /unit set can change those.")
        _tell_stack_mates(play, unit, mates)
        return unit.state.worse.value if marker == WORSE and not unit.is_formation else marker

    def news(self, unit: Unit) -> bool:
        return super().news(unit) or unit.wrecked or unit.leader_lost

    def describe(self, scene: Scene, unit: Unit) -> list[str]:
        return loss_chart.describe(scene, unit)

    def loss_chart(self, scene: Scene, unit: Unit) -> Block:
        return loss_chart.loss_chart(scene, unit)

    def supply(self, play: Play, side: str, points: int) -> None:
        play.records.put(Ammunition(id=f"ammunition:{side}", side=side, points=points))
        play.say(count(points, "artillery ammunition point"), side, to=play.secret(side))

    def stores(self, scene: Scene) -> list[Line]:
        pools = filter(None, (ammunition(scene, side) for side in scene.sides))
        return [Line(count(it.points, "artillery ammunition point"), it.side) for it in pools if scene.can_see(it)]

    def due(self, scene: Scene, side: str) -> list[Line]:
        return due.due(scene, side)

    def end_turn(self, play: Play, side: str) -> None:
        order_book.pad_for_orders(play, side)
        order_book.resolve_due(play, side)


def _wrecked_by_losses(play: Play, unit: Unit) -> bool:
    bare = unit.marked(remove=words.WRECKS)
    return bare == unit and (is_wrecked(play, bare) if unit.is_formation else bare.wrecked)


def _tell_stack_mates(play: Play, unit: Unit, before: list[Unit]) -> None:
    mates = [(old, play.records.get(Unit, old.id)) for old in before if old.id != unit.id]
    if changed := [new for old, new in mates if new and new.state is not old.state]:
        they_are, state = are([mate.label for mate in changed]), marker_name(changed[0].state)
        play.say(f"A stack has one state, so {they_are} now {state} too.", to=play.secret(unit.side))


def _mark(play: Play, before: Unit, marker: str, *, on: bool) -> None:
    unit = play.records.get(Unit, before.id) or before
    if marker not in _OF_THE_STACK:
        save_unit(play, unit.marked([marker]) if on else unit.marked(remove=[marker]))
    elif on or before.state == marker:
        state = (
            State.worst([unit.state, before.state.worse]) if marker == WORSE else State(marker) if on else State.NORMAL
        )
        save_unit(play, unit.in_state(state))
        share_state(play, unit, state)
