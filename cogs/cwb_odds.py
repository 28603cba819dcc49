"""The odds of the Civil War Brigade series' rolls."""

from bot.commands.command import Lane, looks
from bot.cwb import odds
from bot.cwb.close_combat import CloseCombatRequest
from bot.cwb.command import InitiativeRequest, StoppageRequest
from bot.cwb.fire import FireRequest
from bot.cwb.morale import MoraleRequest

COMMANDS = [
    looks(
        "odds fire",
        FireRequest,
        odds.of_fire,
        "The exact odds of a fire and its morale check",
        "points:7 morale:C",
        Lane.SLOW,
    ),
    looks(
        "odds morale",
        MoraleRequest,
        odds.of_morale,
        "The exact odds of a morale check",
        "rating:C mods:shaken",
        Lane.SLOW,
    ),
    looks(
        "odds close-combat",
        CloseCombatRequest,
        odds.of_close_combat,
        "Who wins a close combat, at what cost",
        "attacker:AB/B defender:A/C",
        Lane.SLOW,
    ),
    looks(
        "odds acceptance",
        odds.AcceptanceOddsRequest,
        odds.of_acceptance,
        "The exact odds of acceptance, by each method",
        "sender:2 receiver:3 attack:true",
        Lane.SLOW,
    ),
    looks(
        "odds initiative", InitiativeRequest, odds.of_initiative, "The exact odds of initiative", "points:2", Lane.SLOW
    ),
    looks(
        "odds stoppage",
        StoppageRequest,
        odds.of_stoppage,
        "The exact odds that an attack goes on",
        "leader:3 wrecked:2 divisions:4",
        Lane.SLOW,
    ),
]
