"""Reading the journal, and taking things back."""

from bot.commands.command import Press, looks, plays
from bot.general import log, undo

COMMANDS = [
    looks("log", log.LogRequest, log.log, "What has happened, newest first", "unit:Law"),
    looks("log-page", Press, log.log_page),
    looks("details", Press, log.details),
    plays("undo", undo.UndoRequest, undo.undo, "Take back the last action, or an earlier one", "entry:14"),
]
