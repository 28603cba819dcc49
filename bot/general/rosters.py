"""`/roster`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal, get_args

from bot import names
from bot.caller import Options
from bot.commands.command import Press
from bot.commands.options import Option, Request, choice, matching
from bot.general import roster_file
from bot.general.paging import paged
from bot.general.roster_file import identity
from bot.play import Play
from bot.reply import SHARE, File, Line, Message, Reply
from bot.rulesets import ruleset_of
from bot.scene import Scene
from bot.spreadsheets import MOST_BYTES, Row, write_rows
from rules.records import Piece
from rules.refusal import Refusal
from rules.text import count, key, listing, shorten

Format = Literal["csv", "tsv", "xlsx"]


class ImportRequest(Request):
    file: Annotated[list[Row], Option("CSV, TSV or xlsx", kind="file", longest=MOST_BYTES, load=roster_file.load)]


class ExportRequest(Request):
    format: Annotated[Format, choice("The kind of file; csv unless given", "format", get_args(Format))] = "csv"


def _complete_part(scene: Scene, typed: str, filled: Options) -> Iterator[str]:
    yield from matching(typed, scene.sides)
    yield from names.units()(scene, typed, filled)


class ShowRequest(Request):
    formation: Annotated[str, Option("A side, formation or unit", complete=_complete_part)] = ""


def import_roster(play: Play, request: ImportRequest) -> None:
    """The file replaces the units of the sides that it names, so that each side can bring its own; or else all."""
    ruleset = ruleset_of(play)
    units, ignored = roster_file.read_roster(ruleset, request.file, list(play.sides), play.own_side)
    sides = list(dict.fromkeys(unit.side for unit in units))
    if play.game.fog and "" in sides:
        raise Refusal("Under fog every unit needs a side. Add a side column, or join a side first.")
    replaced = play.sides if sides == [""] else sides
    for side in replaced:
        play.require_command_of(side, "import its roster", setting_up=True)
    old = [piece for piece in names.every(play, Piece) if piece.side in ("", *replaced)]
    if old:
        whose = listing(sorted({piece.side or "no side" for piece in old}))
        warning = f"This replaces {count(len(old), 'unit')} in play ({whose}), with their losses, markers and stacks."
        play.require_confirmation("Replace", Message("Replace the roster?", (Line(warning),)))
    ids = {identity(piece): piece.id for piece in old}  # a unit that stays keeps its orders
    for piece in old:
        play.records.replace(piece.id, None)
    for unit in units:
        new_id = play.new_id("u")
        unit = replace(unit, id=ids.pop(identity(unit), new_id), place=play.next_place)
        play.records.put(unit.exposed() if play.game.fog else unit)
    recount(play)
    play.headline("Roster imported")
    for side in sides:
        rows = len(ruleset.rows(play, [unit for unit in units if unit.side == side]))
        play.say(f"imported {count(rows, 'row')}{f' for {side}' if side else ''}.", seat=play.seat.number)
    written = {identity(unit) for unit in ruleset.rows(play, units)}
    if implied := [unit.name for unit in units if identity(unit) not in written]:
        play.say(f"With no row, and so no leader or wreck number: {shorten(listing(implied), 300)}.")
    if ignored:
        play.warn(
            f"Columns that I do not know were left out: {shorten(listing(ignored), 300)}.",
            play.secret(play.own_audience),
        )


def recount(play: Play) -> None:
    ruleset = ruleset_of(play)
    if len(ruleset.rows(play, names.every(play, ruleset.unit))) > names.MOST_UNITS:
        raise Refusal(f"A game holds at most {names.MOST_UNITS:,} units.")
    play.recount_roster()


def export_roster(scene: Scene, request: ExportRequest) -> Reply:
    ruleset = ruleset_of(scene)
    units = ruleset.rows(scene, [unit for unit in names.every(scene, ruleset.unit) if scene.can_see(unit)])
    if not units:
        raise Refusal("There are no units here that you may see. /roster import brings a roster in.")
    if any(unit.side for unit in units):
        units = [replace(unit, side=unit.side or roster_file.NO_SIDE) for unit in units]
    rows: list[Sequence[str | int]] = [
        [column.name for column in ruleset.columns],
        *([it.cell(unit) for it in ruleset.columns] for unit in units),
    ]
    file = File(f"{file_stem(scene)}-roster.{request.format}", write_rows(rows, request.format))
    advice = Line("To edit it in a spreadsheet ask for xlsx, which keeps names like 1-2 from becoming dates.")
    return Reply(Message(f"Roster: {count(len(units), 'row')}", (advice,) * (request.format != "xlsx"), files=(file,)))


def show(scene: Scene, request: ShowRequest) -> Reply:
    sides = [f"side:{index}" for index, side in enumerate(scene.sides) if key(side) == key(request.formation)]
    part = sides[0] if sides else request.formation and names.find(scene, Piece, request.formation, create=False).id
    return show_page(scene, Press.model_construct(argument=part))


def show_page(scene: Scene, press: Press) -> Reply:
    ruleset = ruleset_of(scene)
    if head := names.by_id(scene, ruleset.unit, press.argument):
        units = [head, *ruleset.members(scene, head)]
    else:
        sides = [side for index, side in enumerate(scene.sides) if press.argument == f"side:{index}"]
        units = [unit for unit in names.every(scene, ruleset.unit) if not sides or unit.side in sides]
    if not units:
        raise Refusal("There is no roster here yet. /roster import or /unit add makes one.")
    first = scene.own_side
    blocks, side = [], ""
    for unit in sorted(ruleset.in_order(units), key=lambda unit: (unit.side != first, unit.side)):
        blocks.append(
            [*[Line("", f"— {unit.side} —")] * (unit.side != side), *ruleset.loss_chart(scene, scene.sight(unit))]
        )
        side = unit.side
    heading = Message("Loss chart", footer=ruleset.loss_chart_key, buttons=() if scene.game.fog else (SHARE,))
    return paged(scene, heading, blocks, press, "roster-page")


def file_stem(scene: Scene) -> str:
    return re.sub(r"[^a-z0-9]+", "-", key(scene.game.name)).strip("-") or f"game-{scene.id}"
