"""The Civil War Brigade series, as the general commands use it."""

from collections.abc import Mapping
from typing import Any

from bot.cwb import due, enrolling, formations, loss_chart, order_book, roster
from bot.cwb.records import ammunition
from bot.cwb.saving import brigade_parts, save_unit, share_state
from bot.play import Play
from bot.reply import Line
from bot.ruleset import Block, Ruleset
from bot.scene import Scene
from rules.cwb import words
from rules.cwb.lines import extend
from rules.cwb.sheet import SHEET
from rules.cwb.units import State, Unit
from rules.refusal import Refusal
from rules.text import count

WORSE = "worse"
_ONLY_FOR = {
    "low-ammo": ("infantry", "cavalry"),
    "column": ("infantry", "cavalry"),
    "mounted": ("cavalry",),
    "limbered": ("artillery",),
    "no-ammo": ("artillery",),
}
"""When a whole formation is marked."""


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
        if unit.is_formation and marker in words.WRECKS:
            troops, marker = [unit], "wrecked"
        elif unit.is_formation:
            troops = [it for it in troops if it.type in _ONLY_FOR.get(marker, (it.type,))]
        play.name(*troops)
        for before in troops:  # as they were, so that a stack worsens only once
            _mark(play, before, marker, on=on)
        return unit.state.worse.value if marker == WORSE and not unit.is_formation else marker

    def news(self, unit: Unit) -> bool:
        return super().news(unit) or unit.wrecked or unit.leader_lost

    def describe(self, scene: Scene, unit: Unit) -> list[str]:
        return loss_chart.describe(scene, unit)

    def loss_chart(self, scene: Scene, unit: Unit) -> Block:
        return loss_chart.loss_chart(scene, unit)

    def stores(self, scene: Scene) -> list[Line]:
        pools = filter(None, (ammunition(scene, side) for side in scene.sides))
        return [Line(count(it.points, "artillery ammunition point"), it.side) for it in pools if scene.can_see(it)]

    def due(self, scene: Scene, side: str) -> list[Line]:
        return due.due(scene, side)

    def end_turn(self, play: Play, side: str) -> None:
        order_book.pad_for_orders(play, side)
        order_book.resolve_due(play, side)


def _mark(play: Play, before: Unit, marker: str, *, on: bool) -> None:
    unit = play.records.get(Unit, before.id) or before
    if marker not in (*words.STATES, "normal", WORSE):
        save_unit(play, unit.marked([marker]) if on else unit.marked(remove=[marker]))
    elif on or before.state == marker:
        state = before.state.worse if marker == WORSE else State(marker) if on else State.NORMAL
        save_unit(play, unit.in_state(state))
        share_state(play, unit, state)
