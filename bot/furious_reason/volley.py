"""`/volley`, and its odds."""

from fractions import Fraction
from functools import partial
from typing import Annotated

from bot import names
from bot.bars import bars, odds_reply, results_of
from bot.commands.mods import mods_option
from bot.commands.options import Option, Rolled, extending
from bot.firer_text import NOTHING_FIRES, side_of
from bot.furious_reason.firers import complete_firer, read_firing, read_inches
from bot.play import Play
from bot.points import points_text, read_points
from bot.reply import Line, Reply
from bot.scene import Scene
from bot.working import listed, marker_name, working
from rules.furious_reason import volley as rules
from rules.furious_reason import words
from rules.furious_reason.units import CREWS, Unit
from rules.modifiers import Mods
from rules.refusal import Refusal
from rules.text import count, dotted, show_number

_GUNNERS = {"fallen-back": "gunners fall back", "retreated": "gunners retreat", "routed": "gunners rout"}
_TROOPS = frozenset({"mounted", "square", "skirmish", "charging"})


class VolleyRequest(Rolled):
    points: Annotated[Fraction | None, Option("Total fire points, before multipliers", read_points)] = None
    range: Annotated[Fraction | None, Option("In inches", read_inches)] = None
    firers: Annotated[str, Option("6 musket, 2 medium@5, Buffs=4", complete=extending(complete_firer))] = ""
    target: Annotated[str, Option("The unit fired on", complete=names.units())] = ""
    mods: Annotated[Mods, mods_option(words.VOLLEY, "disordered, flank, woods, first-platoon, +1…")] = Mods()


def prepare(scene: Scene, request: VolleyRequest) -> tuple[rules.Aim, list[Unit], Unit | None]:
    firers = read_firing(scene, request.firers, request.range, total_given=request.points is not None)
    if request.points is None and not firers:
        raise Refusal(NOTHING_FIRES)
    target = names.find(scene, Unit, request.target) if request.target else None
    units = list({firer.unit.id: firer.unit for firer in firers if firer.unit}.values())
    names.require_distinct([*units, *filter(None, [target])])
    side_of(units)  # refuses a mix
    return rules.aim(firers, request.points, target, request.mods), units, target


def volley(play: Play, request: VolleyRequest) -> None:
    aim, units, target = prepare(play, request)
    own = play.secret(side_of(units) or play.own_audience)
    title = f"Volley on {target.label}" if target else "Volley"
    play.name(*units, *filter(None, [target]))
    if request.firers or aim.shares[0].multipliers:
        play.say("; ".join(map(_describe, aim.shares)), "Firers", to=own)
    if aim.points < rules.LEAST_POINTS:
        play.headline(f"{title}: no fire")
        play.say("The total is below ½ a fire point, so nothing is rolled.")
        _warn(play, aim, units, target, own)
        return

    reading = rules.volley(aim, play.dice)
    start = f"{points_text(aim.points)} → {reading.line}"
    if own:
        play.read(reading, "Volley", working(reading._replace(modifiers=()), f"row {reading.line}"))
        play.say(working(reading, start), "Working", to=own)
    else:
        play.read(reading, "Volley", working(reading, start))
    if aim.points > rules.MOST_POINTS:
        play.say(f"More than {rules.MOST_POINTS} points read the last row.", to=own)
    _tell_result(play, f"{title}: {reading.result}", reading.result, aim, target)
    in_range = {share.firer.unit.id for share in aim.shares if share.points and share.firer.unit}
    _warn(play, aim, units, target, own)
    for unit in units:
        if unit.id in in_range or request.points is not None:
            play.save(unit.having_fired())


def odds(scene: Scene, request: VolleyRequest) -> Reply:
    aim, _, target = prepare(scene, request)
    if aim.points < rules.LEAST_POINTS:
        raise Refusal("The total is below ½ a fire point, which is no fire.")
    reading, results = results_of(partial(rules.volley, aim))
    start = dotted(f"{points_text(aim.points)} → {reading.line}", listed(reading.modifiers))
    lines = [Line(start, "Volley"), *bars(results)]
    if False in _kinds(aim, target):
        stands = sum(rules.effect(result, on_artillery=False).stands * chance for result, chance in results.items())
        lines.append(Line(f"{float(stands):.2f} stands lost", "Expected"))
    return odds_reply(scene, f"Odds of a volley{f' on {target.label}' if target else ''}", results, *lines)


def _describe(share: rules.Share) -> str:
    firer = share.firer
    figures = (
        count(firer.figures, f"{firer.weapon} gunner") if firer.weapon in CREWS else f"{firer.figures} {firer.weapon}"
    )
    who = f"{firer.unit.name if firer.unit else ''} {figures}, {share.band}: " if share.band else ""
    times = "".join(f" ×{show_number(factor)} {why.replace('-', ' ')}" for why, factor in share.multipliers)
    return f"{who}{show_number(share.printed)}{times}".strip()


def _kinds(aim: rules.Aim, target: Unit | None) -> tuple[bool, ...]:
    """Whether the target is artillery: both answers, if nothing says which."""
    if target and target.type:
        return (target.type == "artillery",)
    if "artillery-target" in aim.conditions:
        return (True,)
    return (False,) if target or aim.conditions & _TROOPS else (False, True)


def _tell_result(play: Play, title: str, result: str, aim: rules.Aim, target: Unit | None) -> None:
    effects = [rules.effect(result, on_artillery=kind) for kind in _kinds(aim, target)]
    charging = "charging" in aim.conditions
    first, *other = dict.fromkeys(_effect_text(effect, charging=charging) for effect in effects)
    play.headline(f"{title} · {first}")
    if effects[0].stops_charge and not charging:
        play.say("If it is charging, it stops outside close or canister range.")
    for text in other:
        play.say(text, "If it is artillery")
    if target:
        after = rules.suffer(target, effects[0])
        play.save(after)
        if after.eliminated and not target.eliminated:
            play.say(f"{target.label} has no stands left, and is off the map.")
        elif after.stands is not None and after.stands != target.stands:
            play.say(f"{target.label} has {count(after.stands, 'stand')} left.", to=play.secret(target.side))


def _effect_text(effect: rules.Effect, *, charging: bool) -> str:
    parts = [_GUNNERS.get(marker) or marker_name(marker) for marker in effect.markers]
    parts += [f"loses {count(effect.stands, 'stand')}"] * bool(effect.stands)
    parts += ["the charge stops outside close or canister range"] * (charging and effect.stops_charge)
    return ", ".join(parts) or "no effect"


def _warn(play: Play, aim: rules.Aim, units: list[Unit], target: Unit | None, own: str) -> None:
    for unit in units:
        for marker in unit.markers:
            if marker in words.GUNNERS_GONE:
                play.warn(f"The gunners of {unit.label} have {marker.replace('-', ' ')}, and may not fire.", own)
            elif marker == "limbered":
                play.warn(f"{unit.label} is limbered, and may not fire.", own)
        firing = sum(share.firer.figures for share in aim.shares if share.firer.unit == unit)
        has, figure = (unit.stands, "stand") if unit.crew is None else (unit.crew, "gunner")
        if has and firing > has:
            play.warn(f"{unit.label} has only {count(has, figure)}, and {firing} fired.", own)
    for unit in filter(None, (*units, target)):
        if unit.eliminated:
            play.warn(f"{unit.label} was already off the map.")
    if target and target.side and any(unit.side == target.side for unit in units):
        play.warn(f"The firers and the target are all {target.side}.")
