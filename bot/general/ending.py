"""`/game end` and `/game delete`."""

from dataclasses import replace

from bot.commands.options import Request
from bot.general.record import GameRequest, chosen_game, with_head
from bot.general.seats import tell_who_agreed
from bot.journal.entry import PUBLIC
from bot.play import Play
from bot.reply import Line, Message, Reply
from bot.scene import Scene
from bot.store import games
from bot.store.games import REFEREE
from rules.refusal import Refusal


def end(scene: Scene, _: Request) -> Reply:
    scene.require_game()
    play = Play.open(scene.db, scene.call)
    _require_agreement(play, "end the game, which reveals every secret")
    play.undoable = False
    play.settle(replace(play.game, ended=True, revealed_to=play.number))
    play.parts[PUBLIC]["reveals"] = {"public": play.row.public_key.hex(), "hidden": play.row.hidden_key.hex()}
    play.headline(f"{play.game.name or 'The game'} has ended")
    play.say("ends it.", seat=play.seat.number)
    tell_who_agreed(play)
    play.say("Everything is open now: /order list, /log, /roster show and /game export show both sides.")
    return with_head(play, play.finish())


def delete(scene: Scene, request: GameRequest) -> Reply:
    scene = chosen_game(scene, request)
    by_authority = scene.caller.manages_server
    if not by_authority and (scene.game.ended or not games.channels(scene.db, scene.id)):
        if not scene.seat.held and any(seat.held and seat.user for seat in scene.seats.values()):
            raise Refusal("Only those who played this game, or a member with Manage Server, can delete it.")
    elif not by_authority:
        scene.require_player()
        _require_agreement(scene, "delete the game and its whole record")
    how = ", with Manage Server" if by_authority else ""
    said = Line(f"{scene.caller.name} deleted it{how}. Its journal, units, orders, keys and seats are wiped.")
    games.delete(scene.db, scene.id)
    return replace(scene.announce(Message(f"{scene.title} is deleted", (said,))), scrub=True)


def _require_agreement(scene: Scene, wish: str) -> None:
    """Both sides, or the referee. A player who left has given up his say, but one who was unseated has not."""
    if scene.seat.role == REFEREE:
        return
    groups = []
    for side in scene.sides:
        unseated = frozenset(
            seat.user for seat in scene.seats.values() if seat.vacated and seat.user and side in seat.held
        )
        voters = scene.players(side) or (unseated | (scene.former_players(side) if not scene.seat.held else set()))
        if voters and scene.caller.user not in voters:
            groups.append(voters | scene.players(REFEREE))
    scene.require_consent(groups, Message(f"{scene.caller.name} asks to {wish}"))
