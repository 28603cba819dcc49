"""`/mark`, `/unmark` and `/status`."""

from collections.abc import Iterable
from typing import Annotated, Any

from bot import names
from bot.caller import Options
from bot.commands.command import Press
from bot.commands.options import Noted, Option, Request, extending, matching
from bot.general.paging import paged
from bot.general.turns import clock_line
from bot.play import Play
from bot.reply import SHARE, Line, Message, NothingToDo, Reply
from bot.ruleset import Ruleset
from bot.rulesets import RULESETS, ruleset_of
from bot.scene import Scene
from bot.working import marker_name
from rules.records import Piece
from rules.refusal import unknown
from rules.text import are, items


def _complete_marker(scene: Scene, typed: str, _: Options) -> Iterable[str]:
    return matching(typed, dict.fromkeys(name for ruleset in _in_use(scene) for name in ruleset.markers.names))


class MarkRequest(Noted):
    unit: Annotated[str, Option("One or more units, or a whole formation", complete=extending(names.units()))]
    marker: Annotated[str, Option("low-ammo, shaken, column, disordered, worse…", complete=_complete_marker)]


class StatusRequest(Request):
    unit: Annotated[str, Option("One unit or formation", complete=names.units())] = ""


def mark(play: Play, request: MarkRequest, *, on: bool = True) -> None:
    ruleset, marker = _read_marker(play, request.marker)
    units = [names.find(play, ruleset.unit, name, create=on) for name in items(request.unit) or [request.unit]]
    names.require_distinct(units)
    if play.game.fog and marker in ruleset.unit.secret_markers:
        for unit in units:
            play.require_command_of(unit.side, f"say whether its units are {marker_name(marker)}")
        play.seal(units[0].side)
    play.name(*units)
    unchanged = play.records.changes()
    results = {ruleset.mark(play, unit, marker, on=on) for unit in units}
    they_are = are([unit.label for unit in units])
    result = marker_name(results.pop() if len(results) == 1 else marker)
    if play.records.changes() == unchanged and not play.game.fog:  # under fog, that would be news to the enemy
        raise NothingToDo(f"{they_are} {'already' if on else 'not'} {result}, so nothing was changed.")
    play.headline(f"{they_are} {'now' if on else 'no longer'} {result}")


def unmark(play: Play, request: MarkRequest) -> None:
    mark(play, request, on=False)


def status(scene: Scene, request: StatusRequest) -> Reply:
    unit = names.find(scene, Piece, request.unit, create=False).id if request.unit else ""
    return status_page(scene, Press.model_construct(argument=unit))


def status_page(scene: Scene, press: Press) -> Reply:
    if not scene.id:
        raise NothingToDo("This channel has no game yet, so there are no markers. Any roll or marker starts one.")
    ruleset = ruleset_of(scene)
    buttons = () if scene.game.fog else (SHARE,)
    if unit := names.by_id(scene, ruleset.unit, press.argument):
        units = [scene.sight(it) for it in (unit, *ruleset.members(scene, unit))]
        heading = Message(" / ".join([*unit.path, unit.label]), buttons=buttons)
    else:
        seen = (scene.sight(it) for it in names.every(scene, ruleset.unit))
        units = [it for it in seen if ruleset.news(it)]
        summary = [clock_line(scene), *ruleset.stores(scene), *[Line("No unit has a marker.")] * (not units)]
        heading = Message(scene.game.name or "Status", tuple(summary), buttons=buttons)
    if not all(map(scene.can_see, units)):
        heading = heading._replace(footer="The enemy's markers are as they were last seen.")
    blocks = [[Line(" · ".join(ruleset.describe(scene, it)), it.label)] for it in units]
    return paged(scene, heading, blocks, press, "status-page")


def _in_use(scene: Scene) -> list[Ruleset[Any]]:
    """Until there is a roster, any game's markers may be used, the game's own first."""
    own = ruleset_of(scene)
    return [own] if scene.has_roster else [own, *(other for other in RULESETS.values() if other is not own)]


def _read_marker(scene: Scene, typed: str) -> tuple[Ruleset[Any], str]:
    for ruleset in _in_use(scene):
        if marker := ruleset.markers.get(typed):
            return ruleset, marker
    raise unknown("marker", typed, _complete_marker(scene, "", {}))
