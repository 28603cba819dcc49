"""`/log`, and the Details button."""

from itertools import islice
from typing import Annotated

from bot import names
from bot.commands.command import Press
from bot.commands.options import Option, Request, whole
from bot.journal.entry import Entry, canonical, name_of
from bot.reply import Line, Message, NothingToDo, Reply
from bot.scene import Scene
from rules.records import Piece
from rules.text import dotted, shorten

ENTRIES_A_PAGE = 10


class LogRequest(Request):
    unit: Annotated[str, Option("Only the entries about this unit", complete=names.units())] = ""
    entry: Annotated[int | None, whole("One entry in full, by its number", 1, 10**9)] = None


def log(scene: Scene, request: LogRequest) -> Reply:
    if request.entry:
        return details(scene, Press.model_construct(entry=request.entry))
    unit = names.find(scene, Piece, request.unit, create=False).id if request.unit else ""
    return log_page(scene, Press.model_construct(argument=unit))


def log_page(scene: Scene, press: Press) -> Reply:
    """The page of entries before `press.entry`, about the unit `press.argument` if there is one."""
    unit, viewer, end = scene.records.peek(press.argument), scene.viewer, scene.entries.head()[0] + 1
    seen = (it.seen_by(viewer) for it in scene.entries.before(press.entry or end, canonical(unit.id) if unit else ""))
    found = list(islice((it for it in seen if not unit or _is_about(it, unit.id)), ENTRIES_A_PAGE + 1))
    if not found:
        raise NothingToDo("The log has no such entries yet.")
    page = found[:ENTRIES_A_PAGE]
    buttons = [scene.button("Newest", "log-page", end, press.argument)] * (0 < press.entry < end)
    buttons += [scene.button("Older", "log-page", page[-1].number, press.argument)] * (len(found) > len(page))
    title = f"Log of {unit.label}" if isinstance(unit, Piece) else "Log"
    lines = tuple(_summary(scene, entry) for entry in page)
    return Reply(Message(title, lines, "/log entry: shows one in full", tuple(buttons)), turns_page=press.entry > 0)


def details(scene: Scene, press: Press) -> Reply:
    entry = scene.entry(press.entry).seen_by(scene.viewer)
    message = entry.message(scene.seats)
    if scene.seen_undone(entry, scene.viewer):
        message = message.plus(Line(f"This was undone by #{entry.undone_by}."))
    chart = (scene.button("Chart", "chart", entry.number),) if entry.readings else ()
    message = message._replace(footer=f"{message.footer} · {entry.when}", buttons=chart)
    return Reply(message, data={"readings": entry.readings})


def _is_about(entry: Entry, unit: str) -> bool:
    return unit in entry.every("units") or any(change["id"] == unit for change in entry.every("changes"))


def _summary(scene: Scene, entry: Entry) -> Line:
    throws = [throw for _, throw, _ in entry.throws()[:8]]
    dice = " ".join(f"{it['roll']}" if it["source"] == "bot" else f"{it['roll']} ({it['source']})" for it in throws)
    parts = [
        "(undone) " * scene.seen_undone(entry, scene.viewer) + shorten(entry.title, 120),
        dice and f"dice {dice}",
        shorten(name_of(entry.public["seat"], scene.seats), 32),
        entry.note and f"“{shorten(entry.note, 100)}”",
    ]
    return Line(dotted(*parts), f"#{entry.number}")
