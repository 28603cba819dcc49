"""`/odds` for the series' commands, from the very procedures that play uses."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import Annotated

from bot.bars import bars, columns, in_printed_order, odds_reply, percent, results_of
from bot.cwb import close_combat, command, fire, morale
from bot.cwb.firers import describe
from bot.points import points_text
from bot.reply import Line, Reply
from bot.scene import Scene
from bot.working import listed, marker_name, position
from rules.chances import Chances, chances
from rules.cwb import command as command_rules
from rules.cwb.fire import FIRE, Aim, effect
from rules.cwb.fire import fire as roll_fire
from rules.cwb.morale import check_morale
from rules.cwb.odds import Fate, acceptance_within, close_combat_odds, fire_odds
from rules.cwb.units import State
from rules.refusal import Refusal
from rules.text import dotted


class AcceptanceOddsRequest(command.AcceptanceRequest):
    method: Annotated[str, command.METHOD] = "AW"


def of_fire(scene: Scene, request: fire.FireRequest) -> Reply:
    plan = fire.prepare(scene, request)
    if not plan.aim.points:
        raise Refusal("The total is 0 fire points, which is no fire.")
    shots, fates = fire_odds(plan.aim, plan.mods)
    reading, odds = shots.outcomes[0][0].reading, shots.by(lambda shot: shot.reading.result)
    before = plan.target.stack
    lines = [Line("; ".join(map(describe, plan.shares)), "Firers")] if plan.shares else []
    lines += [Line(position(reading, f"{points_text(plan.aim.points)} → {reading.start}"), "Fire"), *bars(odds)]
    casualties = shots.mean(lambda shot: shot.target.casualties) - before.casualties
    stragglers = fates.mean(lambda it: it.stragglers) if fates else shots.mean(lambda shot: shot.target.stragglers)
    lines.append(
        Line(_losses(casualties, stragglers - before.stragglers) + ", before morale" * (not fates), "Expected")
    )
    low_ammo = shots.mean(lambda shot: shot.low_ammo) * fire.uses_small_arms(plan, request)
    lines.append(Line(f"Low Ammo {percent(low_ammo)} · leader loss {percent(shots.mean(lambda it: it.leader_hit))}"))
    lines += _fates(fates) if fates else [Line("Give morale to see how the target would end up.")]
    lines += [Line("", "Columns on either side"), *_neighbours(plan.aim, FIRE.index(reading.line))]
    return odds_reply(scene, f"Odds of fire{f' on {plan.target.title}' if plan.target.title else ''}", odds, *lines)


def of_morale(scene: Scene, request: morale.MoraleRequest) -> Reply:
    hex_, mods = morale.prepare(scene, request)
    checks = chances(partial(check_morale, hex_.stack, mods))
    reading, odds = checks.outcomes[0][0].reading, checks.by(lambda check: check.reading.result)
    fates = checks.merged(Fate.of)
    stragglers = fates.mean(lambda fate: fate.stragglers) - hex_.stack.stragglers
    lines = [Line(position(reading, reading.start or "Bloodlust"), "Morale"), *bars(odds), *_fates(fates)]
    title = f"Odds of a morale check{f' of {hex_.title}' if hex_.title else ''}"
    return odds_reply(scene, title, odds, *lines, Line(f"{float(stragglers):.2f} stragglers", "Expected"))


def of_acceptance(scene: Scene, request: AcceptanceOddsRequest) -> Reply:
    sender, receiver = command.ratings(scene, request)
    rolls = {
        method: partial(command_rules.accept, sender, receiver, method, request.attack, request.mods.raw)
        for method in command_rules.METHODS
    }
    reading, odds = results_of(rolls[request.method])
    within = [acceptance_within(roll, 3) for roll in rolls.values()]
    headings = ["on arrival", "in 1 turn", "in 2 turns", "in 3 turns"]
    table = columns(
        [
            ["", *rolls],
            ["cost", *(str(command_rules.terms(method, attack=request.attack).cost) for method in rolls)],
            *([heading, *(percent(each[turns]) for each in within)] for turns, heading in enumerate(headings)),
        ]
    )
    lines = [Line(position(reading, ""), "Acceptance"), *bars(odds), Line("", "Accepted, by each method"), *table]
    return odds_reply(
        scene, f"Odds of acceptance by {request.method}", odds, *lines, Line("Turns count from its arrival.")
    )


def of_initiative(scene: Scene, request: command.InitiativeRequest) -> Reply:
    reading, odds = results_of(partial(command_rules.take_initiative, command.initiative_points(scene, request)[0]))
    return odds_reply(scene, "Odds of initiative", odds, Line(position(reading, ""), "Initiative"), *bars(odds))


def of_stoppage(scene: Scene, request: command.StoppageRequest) -> Reply:
    corps, _ = command.stoppage_corps(scene, request)
    reading, odds = results_of(partial(command_rules.check_stoppage, corps, scene.timed(request.mods)))
    needs = dotted(f"needs {reading.line}", listed(reading.modifiers))
    return odds_reply(scene, "Odds of stoppage", odds, Line(needs, "Stoppage"), *bars(odds))


def of_close_combat(scene: Scene, request: close_combat.CloseCombatRequest) -> Reply:
    start, hexes = close_combat.prepare(scene, request)
    winners, fates = close_combat_odds(start)
    odds = {str(winner): chance for winner, chance in sorted(winners.items())}
    lines = [Line("", "Who wins"), *bars(odds)]
    for role, hex_ in hexes.items():
        casualties = fates[role].mean(lambda fate: fate.casualties) - hex_.stack.casualties
        stragglers = fates[role].mean(lambda fate: fate.stragglers) - hex_.stack.stragglers
        lines += [Line(f"{_losses(casualties, stragglers)} expected", hex_.title), *_states(fates[role])]
    return odds_reply(scene, f"Odds of {hexes['attacker'].title} against {hexes['defender'].title}", odds, *lines)


def _losses(casualties: Fraction, stragglers: Fraction) -> str:
    return f"{float(casualties):.2f} casualties, {float(stragglers):.2f} stragglers"


def _states(fates: Chances[Fate]) -> list[Line]:
    odds = fates.by(lambda fate: fate.state)
    return bars({marker_name(it) if it else "eliminated": odds[it] for it in (*State, None) if it in odds})


def _fates(fates: Chances[Fate]) -> list[Line]:
    retreat, optional = fates.mean(lambda fate: fate.retreats), fates.mean(lambda fate: fate.may_stand)
    forced = f", or {percent(retreat - optional)} if it stays when it may" if optional else ""
    return [Line("", "It ends up"), *_states(fates), Line(f"{percent(retreat)}{forced}", "Retreat")]


def _neighbours(aim: Aim, column: int) -> Iterable[Line]:
    near = range(max(column - 1, 0), min(column + 2, len(FIRE.lines)))
    shifted = [aim._replace(column=each, shifts=()) for each in near]
    odds = [chances(partial(roll_fire, each)).by(lambda shot: shot.reading.result) for each in shifted]
    results = in_printed_order(FIRE, {result: None for each in odds for result in each})
    averages = [sum(effect(result).casualties * chance for result, chance in each.items()) for each in odds]
    return columns(
        [
            ["", *(FIRE.lines[each].name for each in near)],
            *([result, *(percent(each[result]) if result in each else "" for each in odds)] for result in results),
            ["casualties", *(f"{float(average):.2f}" for average in averages)],
        ]
    )
