"""Regiments and batteries."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from rules.furious_reason.sheet import SHEET
from rules.records import Piece

Arm = Literal["infantry", "cavalry", "artillery"]
_GUNS = SHEET.tables["volley-artillery"]
SMALL_ARMS = tuple(SHEET.tables["volley-small-arms"].rows[:-1])
CREWS = {size: int(_GUNS.cell(size, "Gunners")) for size in _GUNS.rows if _GUNS.cell(size, "Gunners") != "-"}
WEAPONS = (*SMALL_ARMS, *CREWS)


def arm_of(weapon: str) -> Arm:
    return "artillery" if weapon in CREWS else "cavalry" if weapon == "carbine" else "infantry"


@dataclass(frozen=True, kw_only=True)
class Unit(Piece):
    kind = "furious-reason-unit"
    secret_markers = frozenset({"first-fire-used"})

    type: Arm | None = None
    weapon: str = ""
    stands: int | None = None
    guns: int | None = None
    gunners: int | None = None
    quality: str = ""
    drill: str = ""

    @property
    def eliminated(self) -> bool:
        return self.stands == 0

    @property
    def crew(self) -> int | None:
        """Its gunners: full crews, unless the roster says otherwise."""
        if self.gunners is None and self.guns and self.weapon in CREWS:
            return self.guns * CREWS[self.weapon]
        return self.gunners

    def face(self) -> Self:
        return replace(super().face(), type=self.type, weapon=self.weapon)

    @property
    def firing(self) -> frozenset[str]:
        """Its conditions as a firer."""
        held = {
            self.quality,
            *(it for it in self.markers if it in ("disordered", "buildings", "low-ammo", "already-fired")),
        }
        if self.drill and "first-fire-used" not in self.markers:
            held.add(f"first-{self.drill}")
        return frozenset(held - {""})

    @property
    def as_target(self) -> frozenset[str]:
        held = {it for it in self.markers if it in ("column", "square", "skirmish", "limbered", "mounted")}
        if self.type == "cavalry" and "dismounted" not in self.markers:
            held.add("mounted")
        if self.type == "artillery":
            held.add("artillery-target")
        if "buildings" in self.markers:
            held.add("houses")
        return frozenset(held)

    def having_fired(self) -> Self:
        return self.marked(["already-fired", *["first-fire-used"] * bool(self.drill)])
