"""The games that Linstock knows."""

from typing import Any

from bot.cwb.ruleset import CivilWarBrigade
from bot.furious_reason.ruleset import FuriousReason
from bot.ruleset import Ruleset
from bot.scene import Scene

RULESETS: dict[str, Ruleset[Any]] = {ruleset.name: ruleset for ruleset in (CivilWarBrigade(), FuriousReason())}


def ruleset_of(scene: Scene) -> Ruleset[Any]:
    return RULESETS[scene.game.rules]
