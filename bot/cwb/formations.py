"""The chain of command, as the roster has it."""

from bot import names
from bot.cwb.options import is_troops
from bot.scene import Scene
from rules.cwb.units import Unit
from rules.refusal import Refusal
from rules.text import key


def members(scene: Scene, formation: Unit) -> list[Unit]:
    """Everything beneath it, in roster order."""
    return names.every(scene, Unit, f"in:{formation.formation()}")


def troops_of(scene: Scene, unit: Unit) -> list[Unit]:
    """The unit itself, or all the troops of a formation."""
    if not unit.is_formation:
        return [unit]
    troops = [member for member in members(scene, unit) if not member.is_formation]
    scene.records.relied_on.update(member.id for member in troops)
    return troops


def read_troops(scene: Scene, text: str) -> list[Unit]:
    """A list of units, in which a formation stands for its troops."""
    found = [troops for unit in names.find_each(scene, Unit, text, is_troops) for troops in troops_of(scene, unit)]
    if not found:
        raise Refusal(f"{text} has no troops.")
    return list({unit.id: unit for unit in found}.values())


def superiors(scene: Scene, unit: Unit) -> list[Unit]:
    """From the army down."""
    lookups = [f"formation:{unit.formation(echelon)}" for echelon in unit.echelons if echelon != unit.type]
    found = [formation for it in lookups for formation in scene.records.search(Unit, it)]
    scene.records.relied_on.update(formation.id for formation in found)
    return found


def division_of(scene: Scene, unit: Unit) -> Unit | None:
    found = scene.records.search(Unit, f"formation:{unit.formation('division')}") if unit.division else []
    return found[0] if found else None


def is_wrecked(scene: Scene, division: Unit) -> bool:
    """A division is wrecked while its wrecked brigades reach its own wreck number [22.0]."""
    by_losses = (
        division.wreck is not None and len(scene.records.ids(f"wrecked:{division.formation()}")) >= division.wreck
    )
    return by_losses or "wrecked" in division.markers


def wreck_margins(scene: Scene, units: tuple[Unit, ...]) -> tuple[tuple[str, int], ...]:
    """For each of their divisions, how many of these brigades must be wrecked to wreck it."""
    here = {unit.brigade_id for unit in units}
    margins = {}
    for division in filter(None, (division_of(scene, unit) for unit in units if not unit.is_artillery)):
        formation = division.formation()
        if scene.may_use(division) and "wrecked" in division.markers:
            margins[formation] = 0
        elif scene.may_use(division) and division.wreck is not None:
            margins[formation] = division.wreck - len(set(scene.records.ids(f"wrecked:{formation}")) - here)
    return tuple(margins.items())


def wrecked_divisions(scene: Scene, corps: Unit) -> tuple[int, int]:
    """How many of its divisions are wrecked, and how many it has. A division alone is a corps of one [10.3e]."""
    divisions = [unit for unit in (corps, *members(scene, corps)) if unit.type == "division"]
    scene.records.relied_on.update(each for it in divisions for each in (it.id, f"wrecked:{it.formation()}"))
    return sum(is_wrecked(scene, division) for division in divisions), len(divisions)


def armies_of(scene: Scene, side: str) -> list[Unit]:
    formations = (scene.records.peek(id_) for _, id_ in scene.records.keys(f"formation:{key(side)}|"))
    return [unit for unit in formations if isinstance(unit, Unit) and unit.type == "army"]


def in_order_of_battle(units: list[Unit]) -> list[Unit]:
    """Each formation, then the troops that answer to it directly, then the formations beneath it."""
    places = {unit.formation(): unit.place for unit in units if unit.is_formation}

    def position(unit: Unit) -> tuple[list[int], bool, int]:
        return [places.get(unit.formation(echelon), 0) for echelon in unit.echelons], not unit.is_formation, unit.place

    return sorted(units, key=position)
