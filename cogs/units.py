"""Units, their markers and their roster."""

from bot.commands.command import Lane, Press, looks, plays
from bot.general import markers, rosters, units

COMMANDS = [
    plays("mark", markers.MarkRequest, markers.mark, "Place a marker", "unit:Law marker:low-ammo"),
    plays("unmark", markers.MarkRequest, markers.unmark, "Lift a marker", "unit:Law marker:low-ammo"),
    looks("status", markers.StatusRequest, markers.status, "The markers in play, or all about one unit", "unit:Law"),
    looks("status-page", Press, markers.status_page),
    plays(
        "roster import",
        rosters.ImportRequest,
        rosters.import_roster,
        "Bring in a roster from a spreadsheet",
        "file:roster.xlsx",
    ),
    looks(
        "roster export",
        rosters.ExportRequest,
        rosters.export_roster,
        "The roster as it stands, as a spreadsheet",
        "format:xlsx",
        Lane.SLOW,
    ),
    looks("roster show", rosters.ShowRequest, rosters.show, "The loss chart", "formation:1 Corps"),
    looks("roster-page", Press, rosters.show_page),
    plays(
        "unit add",
        units.AddRequest,
        units.add,
        "Add a unit to the roster",
        "name:Benning side:CSA morale:B strength:10 wreck:5",
    ),
    plays(
        "unit set",
        units.SetRequest,
        units.change,
        "Change a unit, or replace its leader. A dash clears a value",
        "name:Law casualties:2",
    ),
    plays("unit remove", units.RemoveRequest, units.remove, "Take a unit off the roster", "name:Benning"),
]
