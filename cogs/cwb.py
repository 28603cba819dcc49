"""The Civil War Brigade series."""

from bot.commands.command import Press, looks, plays
from bot.commands.options import Request, Rolled
from bot.cwb import close_combat, command, fire, morale, orders, rally, stacking, upkeep

COMMANDS = [
    plays(
        "fire",
        fire.FireRequest,
        fire.fire,
        "Fire combat, and the morale check that it calls for",
        "points:7 range:2 mods:night,column",
    ),
    plays("check", Press, morale.due_check),
    plays("morale", morale.MoraleRequest, morale.morale, "A morale check", "rating:C leader:3 mods:flank"),
    plays(
        "close-combat",
        close_combat.CloseCombatRequest,
        close_combat.close_combat,
        "A whole close combat",
        "attacker:Law=AB/B defender:Meade=A/C",
    ),
    plays(
        "acceptance",
        command.AcceptanceRequest,
        command.acceptance,
        "Roll for an order's acceptance",
        "sender:2 receiver:3 method:AW attack:true",
    ),
    plays("delay", command.DelayRequest, command.delay, "Roll for a delayed order", "status:D5"),
    plays("initiative", command.InitiativeRequest, command.initiative, "Roll for a leader's initiative", "points:2"),
    plays(
        "stoppage",
        command.StoppageRequest,
        command.stoppage,
        "Check whether a corps keeps attacking",
        "leader:3 wrecked:1 divisions:4",
    ),
    plays("rally", rally.RallyRequest, rally.rally, "Rally units one step, or your whole side", "units:Law"),
    plays("recover", upkeep.RecoverRequest, upkeep.recover, "Roll to recover stragglers", "units:Law"),
    plays(
        "straggle",
        upkeep.StraggleRequest,
        upkeep.straggle,
        "A straggler check, as for a forced march",
        "units:Law heavy:true",
    ),
    plays("gun-loss", upkeep.GunLossRequest, upkeep.gun_loss, "Roll for lost guns", "units:Frobel"),
    plays("resupply", upkeep.ResupplyRequest, upkeep.resupply, "Take off Low Ammo", "units:Law"),
    plays("stack", stacking.StackRequest, stacking.stack, "Record who is in a hex", "units:Law, Frobel, Hood"),
    plays(
        "extend", stacking.ExtendRequest, stacking.extend, "Put out or withdraw extended lines", "unit:Law lines:left"
    ),
    plays(
        "order send",
        orders.SendRequest,
        orders.send,
        "Send a sealed order",
        "to:1 Corps method:AW attack:true text:Take the ridge distance:12",
    ),
    plays(
        "order preset",
        orders.PresetRequest,
        orders.preset,
        "Record an opening order, free and accepted",
        "to:1 Corps attack:false text:Hold the ford",
    ),
    plays("order resolve", Rolled, orders.resolve, "Make your side's due delay and acceptance rolls"),
    plays("order end", orders.EndRequest, orders.end, "Close an order that is fulfilled", "to:1 Corps"),
    looks("order list", Request, orders.order_list, "Your side's order log"),
    looks("orders-page", Press, orders.order_list),
]
