"""Furious Reason, as the general commands use it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from bot import names
from bot.play import Play
from bot.reply import Line
from bot.roster_format import NAME, SIDE, Column, choice_column, number_column
from bot.ruleset import Block, Ruleset
from bot.scene import Scene
from bot.working import marker_name
from rules.furious_reason import words
from rules.furious_reason.sheet import SHEET
from rules.furious_reason.units import CREWS, WEAPONS, Arm, Unit, arm_of
from rules.refusal import Refusal
from rules.text import count

_EXCLUSIVE = (words.GUNNERS_GONE, ("mounted", "dismounted"), ("column", "square", "skirmish"))


class FuriousReason(Ruleset[Unit]):
    name = "furious-reason"
    title = "Furious Reason"
    package = "rules.furious_reason"
    sheet = SHEET
    unit = Unit
    markers = words.MARKERS
    columns = (
        SIDE,
        NAME,
        choice_column("type", "What it is", get_args(Arm), None, "unit type, arm", foot="infantry", horse="cavalry"),
        choice_column("weapon", "Its small arms, or the size of its guns", WEAPONS, also="weapons, size"),
        number_column("stands", "The stands that it has left", 0, 999),
        number_column("guns", "Its guns", 1, 99),
        number_column("gunners", "Its gunners in all, if the crews are not full", 0, 999, also="crew"),
        choice_column(
            "quality",
            "Its quality",
            (*words.QUALITIES, "regular"),
            grenadier="grenadiers",
            guard="guards",
            line="regular",
        ),
        choice_column("drill", "How it fires, which gives it a first fire", ("platoon", "rank")),
        Column(
            "markers",
            "Its markers, with commas between",
            lambda text: tuple(sorted(words.MARKERS.parse_names(text))),
            (),
            "marker",
            write=lambda unit: ", ".join(unit.markers),
        ),
    )

    def build(self, unit: Unit, values: Mapping[str, Any]) -> Unit:
        unit = replace(unit, **values)
        if unit.type is None and unit.weapon:
            unit = replace(unit, type=arm_of(unit.weapon))
        if unit.weapon and (unit.weapon in CREWS) != (unit.type == "artillery"):
            raise Refusal(f"A weapon of {unit.weapon} does not go with a type of {unit.type}.")
        if unit.type == "artillery" and unit.stands is not None:
            raise Refusal("Artillery has guns and gunners, and no stands.")
        if unit.type not in (None, "artillery") and (unit.guns or unit.gunners):
            raise Refusal(f"Only artillery has guns and gunners, and this is {unit.type}.")
        if unit.drill and unit.type not in (None, "infantry"):
            raise Refusal("Only infantry has a drill.")
        return unit

    def mark(self, play: Play, unit: Unit, marker: str, *, on: bool) -> str:
        if not on and marker == "mounted" and unit.type == "cavalry":  # it is mounted unless marked
            play.save(unit.marked(["dismounted"], remove=[marker]))
            return marker
        rivals = [rival for group in _EXCLUSIVE if marker in group for rival in group]
        play.save(unit.marked([marker], remove=rivals) if on else unit.marked(remove=[marker]))
        return marker

    def describe(self, scene: Scene, unit: Unit) -> list[str]:
        held = ["off the map"] if unit.eliminated else list(map(marker_name, unit.markers)) or ["in good order"]
        drill = f"fires by {unit.drill}" if unit.drill else ""
        return [*held, *filter(None, [_strength(unit), unit.weapon, unit.quality, drill])]

    def loss_chart(self, scene: Scene, unit: Unit) -> Block:
        boxes = "o" * min(unit.stands or unit.crew or 0, 30)
        rows = [
            f"{unit.name:<13} {_strength(unit)}",
            f" {boxes} {unit.weapon} {unit.quality}",
            f" {', '.join(map(marker_name, unit.markers))}",
        ]
        return [Line(row.rstrip(), fixed=True) for row in rows if row.strip()]

    def due(self, scene: Scene, side: str) -> list[Line]:
        units = [scene.sight(unit) for unit in names.every(scene, Unit) if unit.side in (side, "")]
        disordered = [Line(f"• {unit.label}") for unit in units if "disordered" in unit.markers and not unit.eliminated]
        return [Line("/unmark those that reform", "Disordered"), *disordered] if disordered else []


def _strength(unit: Unit) -> str:
    if unit.crew is not None:
        return (f"{count(unit.guns, 'gun')}, " if unit.guns else "") + count(unit.crew, "gunner")
    return "" if unit.stands is None else count(unit.stands, "stand")
