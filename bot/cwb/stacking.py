"""`/stack` and `/extend`: who stands where."""

from dataclasses import replace
from typing import Annotated

from bot import names
from bot.commands.options import Option, Request, choice
from bot.cwb.hexes import Declared, stack_of
from bot.cwb.options import is_troops, stack_option
from bot.cwb.saving import brigade_parts, replace_parts, share_state, unstack
from bot.play import Play
from bot.reply import NothingToDo
from bot.working import marker_name
from rules.cwb import lines
from rules.cwb.stack import state_on_stacking
from rules.cwb.units import LEVEL_NAMES, State, Unit
from rules.refusal import Refusal
from rules.text import are, items, listing

MOST_IN_A_STACK = 12
_LINES = {"left": ("left",), "right": ("right",), "both": ("left", "right"), "none": ()}


class StackRequest(Request):
    units: Annotated[str, stack_option("All in the hex, top first, with any leaders. One name alone leaves its stack")]


class ExtendRequest(Request):
    unit: Annotated[str, Option("The brigade", complete=names.units(is_troops))]
    lines: Annotated[str, choice("The extended lines that it has from now on", "lines", _LINES)]


def stack(play: Play, request: StackRequest) -> None:
    typed = items(request.units)
    if not 0 < len(typed) <= MOST_IN_A_STACK:
        raise Refusal(f"A stack has from 1 to {MOST_IN_A_STACK} units and leaders.")
    for item in typed:
        if ("=" in item or Declared.parse(item)) and not names.is_name(play, item):
            raise Refusal(
                f'A stack on record holds names only, and not "{item[:60]}". /unit add gives one its numbers.'
            )
    members = [names.find(play, Unit, name, is_troops if index == 0 else None) for index, name in enumerate(typed)]
    names.require_distinct(members)
    for member in members:
        play.require_command_of(member.side, "record its stacks")
    play.seal(play.secret(members[0].side))
    play.name(*members)
    if len(members) == 1:
        if not members[0].stack:
            raise NothingToDo(f"{members[0].label} is in no stack.")
        unstack(play, members[0])
        play.headline(f"{members[0].label} now stands alone")
        return
    troops = [member for member in members if not member.is_formation]
    if not troops:
        raise Refusal("A stack needs troops or guns, and those are all leaders.")
    stack_of(play, members)  # refuses what cannot share a hex
    state = state_on_stacking(troops)
    for member in members:
        unstack(play, member)
    order = tuple(member.id for member in members)
    play.records.put(*(replace(member, stack=order) for member in members))
    share_state(play, replace(troops[0], stack=order), state)
    play.headline(f"Stacked: {', '.join(member.label for member in members)}")
    if changed := [unit.label for unit in troops if unit.state is not state]:
        play.say(f"A stack has one state, so {are(changed)} now {marker_name(state)}.")


def extend(play: Play, request: ExtendRequest) -> None:
    unit = names.find(play, Unit, request.unit, is_troops)
    play.require_command_of(unit.side, "extend its lines")
    if unit.is_formation or unit.is_artillery:
        raise Refusal(
            f"{unit.label} is {'' if unit.is_artillery else 'a '}{unit.type}. Only a brigade extends its line."
        )
    play.records.put(unit)
    old = brigade_parts(play, unit)
    brigade, wanted = old[0], _LINES[request.lines]
    if wanted == brigade.lines:
        raise NothingToDo(f"{brigade.label} stands so already.")
    if wanted and brigade.state is State.ROUTED:
        raise Refusal(f"{brigade.label} is Routed, and a routed brigade closes up.")
    new = lines.extend(brigade, old[1:], wanted)
    replace_parts(play, old, new)
    play.name(*new)
    play.headline(
        f"{brigade.label} extends: {listing(it.name for it in new[1:])}" if wanted else f"{brigade.label} closes up"
    )
    if levels := [f"{part.name} {LEVEL_NAMES[part.level]}" for part in new if part.level]:
        play.say(", ".join(levels), "Fire levels", to=play.secret(brigade.side))
    if new[0].markers != brigade.markers:
        play.say(f"It keeps the worst state of its parts, {marker_name(new[0].state)}, and any Low Ammo.")
