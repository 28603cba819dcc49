"""Furious Reason."""

from bot.commands.command import Lane, looks, plays
from bot.furious_reason.volley import VolleyRequest, odds, volley

_EXAMPLE = "firers:6 musket range:3 mods:woods"

COMMANDS = [
    plays("volley", VolleyRequest, volley, "Fire combat in Furious Reason", _EXAMPLE),
    looks("odds volley", VolleyRequest, odds, "The exact odds of a volley", _EXAMPLE, Lane.SLOW),
]
