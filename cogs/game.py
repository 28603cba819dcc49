"""The game itself: its settings, seats, clock and record."""

from bot.commands.command import Lane, Press, looks, manages, plays
from bot.commands.options import Noted, Request
from bot.general import ending, record, seats, settings, turns

COMMANDS = [
    manages(
        "game start",
        settings.StartRequest,
        settings.start,
        "Start a game in this channel",
        "name:Antietam sides:USA, CSA time:06:00 fog:true",
    ),
    manages(
        "game settings",
        settings.SettingsRequest,
        settings.settings,
        "Show the settings and seats, or change settings",
        "dusk:20:00",
    ),
    plays("game join", seats.JoinRequest, seats.join, "Take a seat", "side:CSA", for_anyone=True),
    plays("game leave", Request, seats.leave, "Give up your seat", for_anyone=True),
    plays(
        "game vacate",
        seats.VacateRequest,
        seats.vacate,
        "Empty the seat of a player who has vanished (Manage Server)",
        "player:seat 2",
        for_anyone=True,
    ),
    plays("game link", seats.LinkRequest, seats.link, "Tie a headquarters channel to this game", "channel:#csa-hq"),
    plays("game unlink", seats.UnlinkRequest, seats.unlink, "Untie a headquarters channel", "channel:#csa-hq"),
    looks(
        "game export", record.GameRequest, record.export_game, "The game's record, readable and as JSON", "", Lane.SLOW
    ),
    manages(
        "game import",
        record.ImportRequest,
        record.import_game,
        "Restore a game from a complete export",
        "file:antietam.json",
    ),
    manages("game audit", Request, record.audit, "Reveal the key of the public dice so far, and show their spread"),
    manages("game end", Request, ending.end, "End the game, and reveal everything"),
    manages("game delete", record.GameRequest, ending.delete, "Wipe the game and its record for good"),
    manages("game forget-me", Request, seats.forget_me, "Wipe your Discord id and name from every game"),
    plays("turn next", Noted, turns.next_turn, "End your side's turn, and hand over"),
    plays("turn set", turns.SetTurnRequest, turns.set_turn, "Correct the clock", "time:14:30"),
    looks("turn show", Request, turns.show_turn, "What your side has to do this turn"),
    looks("due", Press, turns.show_turn),
]
