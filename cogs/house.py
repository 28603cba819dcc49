"""Any dice, and a server's own charts."""

from bot.commands.command import Lane, Press, looks, manages, plays
from bot.commands.options import Request
from bot.general import house, roll

_ON_A_CHART = "name:Combat value:14:5 drm:1"

COMMANDS = [
    plays("roll", roll.RollRequest, roll.roll, "Roll any dice", "expression:2d6+1 weather, d66"),
    looks("odds roll", roll.RollRequest, roll.odds, "The exact odds of each total", "expression:4d6kh3", Lane.SLOW),
    manages(
        "chart add", house.AddRequest, house.add, "Add or replace a house chart", "name:Combat dice:d6 file:combat.csv"
    ),
    plays("chart roll", house.ChartRollRequest, house.roll, "Roll on a house chart", _ON_A_CHART),
    looks("odds chart", house.ChartRollRequest, house.odds, "The exact odds on a house chart", _ON_A_CHART, Lane.SLOW),
    looks("chart list", Request, house.chart_list, "This server's house charts"),
    looks("charts-page", Press, house.chart_list),
    manages("chart remove", house.RemoveRequest, house.remove, "Remove a house chart", "name:Combat"),
]
