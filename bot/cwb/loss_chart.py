"""A unit in words, and as a row of a loss chart. Each is given the unit as its viewer may see it."""

from bot.cwb.formations import is_wrecked
from bot.cwb.hexes import recorded_stack
from bot.reply import Line
from bot.scene import Scene
from bot.working import marker_name
from rules.cwb.units import LEVEL_NAMES, Unit
from rules.text import count, dotted

MOST_BOXES = 30


def describe(scene: Scene, unit: Unit) -> list[str]:
    facts = _conditions(scene, unit) or ["normal"] * (not unit.is_formation)
    if unit.is_formation:
        facts += [f"leader rated {unit.rating}"] * (unit.rating is not None and not unit.leader_lost)
    facts += [f"morale {unit.morale}"] * bool(unit.morale)
    if unit.left is not None:
        facts.append(f"{unit.left} of {unit.strength} {'gun points ' * unit.is_artillery}left")
    if unit.level and not unit.is_artillery:
        facts.append(f"level {_level(unit)}")
    facts += [count(unit.casualties, "casualty", "casualties")] * bool(unit.casualties)
    facts += [count(unit.stragglers, "straggler")] * bool(unit.stragglers)
    if unit.stack:
        facts.append("stack: " + " over ".join(member.name for member in recorded_stack(scene, unit)))
    return facts or [unit.type]


def loss_chart(scene: Scene, unit: Unit) -> list[Line]:
    conditions = ", ".join(_conditions(scene, unit))
    if unit.is_formation:
        leader = f"{unit.leader} {'' if unit.rating is None else unit.rating}".strip()
        return [Line(dotted(unit.type, leader, _wrecks(scene, unit), conditions), unit.name)]
    numbers = ""
    if unit.left is not None:
        level = "guns" if unit.is_artillery else _level(unit) if unit.level else ""
        numbers = f"{unit.left:>2}/{unit.strength:<2} {level}"
    rows = [
        f"{unit.label:<18} {unit.morale or ' '} {numbers}".rstrip(),
        f" {_boxes(unit)}".rstrip(),
        f" {conditions}".rstrip(),
    ]
    return [Line(row, fixed=True) for row in rows if row]


def _wrecks(scene: Scene, formation: Unit) -> str:
    if formation.type != "division" or formation.wreck is None:
        return ""
    wrecked = len(scene.records.ids(f"wrecked:{formation.formation()}"))
    return f"wrecked brigades {wrecked}/{formation.wreck}"


def _level(unit: Unit) -> str:
    return LEVEL_NAMES[unit.level or 1] + "+" * unit.plus


def _boxes(unit: Unit) -> str:
    """x is a casualty, / a straggler and o a point that is left. Losses that reach the bar wreck it."""
    if unit.left is None or unit.part_of or (unit.strength or 0) > MOST_BOXES:
        return ""
    boxes = "x" * unit.casualties + "/" * unit.stragglers + "o" * unit.left
    return boxes if unit.wreck is None or unit.is_artillery else f"{boxes[: unit.wreck]}|{boxes[unit.wreck :]}"


def _conditions(scene: Scene, unit: Unit) -> list[str]:
    if unit.eliminated:
        return ["off the map"]
    wrecked = unit.wrecked or (unit.type == "division" and scene.can_see(unit) and is_wrecked(scene, unit))
    held = [marker_name(marker) for marker in unit.markers if marker != "wrecked"]
    return held + ["wrecked"] * wrecked + ["leader lost"] * unit.leader_lost + ["replacement"] * unit.replaced
