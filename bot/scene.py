"""A game as one caller finds it: its state, its seats, and what he may see of them."""

import sqlite3
from typing import TypeVar

from bot.caller import Call
from bot.game import MOST_SIDES, Game, Roster
from bot.journal.entry import PUBLIC, Entry, Viewer
from bot.reply import Button, Line, Message, Post, Question, Reply
from bot.store import games
from bot.store.entries import Entries
from bot.store.games import REFEREE, GameRow, Seat
from bot.store.records import Records
from rules.clock import Clock
from rules.modifiers import Mods
from rules.records import Piece, Record, Secrecy
from rules.refusal import Refusal
from rules.text import listing

P = TypeVar("P", bound=Piece)
R = TypeVar("R", bound=Record)
_NO_GAME = GameRow(0, "", "", b"", b"")
_NEW_GAME, _NEW_CLOCK, _NO_ROSTER = Game(), Clock(), Roster()


def game_here(db: sqlite3.Connection, call: Call) -> GameRow | None:
    """A thread plays its own game if it has one, and otherwise that of the channel above, if it is public."""
    caller = call.caller
    return games.in_channel(db, caller.channel) or (games.in_channel(db, caller.parent) if caller.parent else None)


class Scene:
    """Where a channel has no game, its scene is an empty one."""

    def __init__(self, db: sqlite3.Connection, call: Call, row: GameRow | None) -> None:
        self.db, self.call, self.caller = db, call, call.caller
        self.row = row or _NO_GAME
        self.id = self.row.id
        self.records = Records(db, self.id)
        self.records.preload("game", "clock", "roster")
        self.entries = Entries(db, self.id)
        self.seats = games.seats(db, self.id)
        self.game = self._single(_NEW_GAME)

    @property
    def title(self) -> str:
        return self.game.name or f"Game {self.id}"

    @property
    def clock(self) -> Clock:
        return self._single(_NEW_CLOCK)

    @property
    def has_roster(self) -> bool:
        return self.records.peek("roster") is not None

    @property
    def sides(self) -> tuple[str, ...]:
        """First player first. They are named at the start, or else by the roster or by joining."""
        return tuple(dict.fromkeys(self.game.sides + self._single(_NO_ROSTER).sides))[:MOST_SIDES]

    @property
    def on_turn(self) -> str:
        return self.sides[self.clock.mover] if self.clock.mover < len(self.sides) else ""

    @property
    def turn(self) -> int:
        self.records.relied_on.add("clock")
        return self.clock.turn

    @property
    def time_of_day(self) -> frozenset[str]:
        """The conditions that the clock applies by itself."""
        self.records.relied_on.add("clock")
        minute = self.clock.minute
        return frozenset(["night"] if minute is not None and self.game.daylight.is_night(minute) else [])

    def timed(self, mods: Mods) -> Mods:
        """With night added, if the clock says so and the player does not say otherwise."""
        return mods._replace(on=mods.over(self.time_of_day))

    def opponent_of(self, side: str) -> str:
        return next((other for other in self.sides if other != side), "") if side else ""

    def require_game(self) -> None:
        if not self.id:
            raise Refusal("This channel has no game yet. Any roll starts one, as does /game start.")

    # Seats

    @property
    def seat(self) -> Seat:
        return self.seat_of(self.caller.user)

    def seat_of(self, user: str) -> Seat:
        for seat in self.seats.values():
            if seat.user == user:
                return seat
        return Seat(0)

    @property
    def own_side(self) -> str:
        return "" if self.seat.role == REFEREE else self.seat.role

    def players(self, *roles: str) -> frozenset[str]:
        """The users in these roles, or in any."""
        return frozenset(seat.user for seat in self.seats.values() if seat.role and (not roles or seat.role in roles))

    def former_players(self, side: str) -> frozenset[str]:
        """All who have had its secrets: by a seat, or by writing its orders while nobody played it."""
        return frozenset(seat.user for seat in self.seats.values() if seat.user and side in seat.held + seat.keeps)

    def was_claimed(self, side: str) -> bool:
        return any(side in seat.held for seat in self.seats.values())

    @property
    def both_sides_seated(self) -> bool:
        return len(self.sides) == MOST_SIDES and all(map(self.players, self.sides))

    def require_player(self) -> None:
        if not self.seat.role and self.players():
            raise Refusal("Only this game's players and referee can change it. /game join takes a seat.")

    def require_command_of(self, side: str, doing: str, *, setting_up: bool = False) -> None:
        """Anyone may act for a side that nobody has played, though under fog only to set it up."""
        is_open = not self.was_claimed(side) and (setting_up or not self.game.fog)
        if side and self.seat.role not in (side, REFEREE) and not is_open:
            raise Refusal(f"Only {side}'s players or the referee can {doing}.")

    def require_consent(self, groups: list[frozenset[str]], request: Message, terms: str = "", **options: str) -> None:
        """Go on only once someone from each group has pressed Agree. `options` are set for that later run."""
        answer = self.call.answer
        if answer and answer.terms != terms:
            raise Refusal("The game has moved on since that was asked, so nothing was done. Ask again.")
        waiting = [group for group in groups if not (answer and group & answer.agreed)]
        if not all(waiting):
            raise Refusal("That needs consent, and nobody who could give it is left in the game.")
        if waiting:
            deciders = frozenset().union(*waiting)
            names = "; and ".join(
                listing(sorted(self.seat_of(user).title for user in group), "or") for group in waiting
            )
            request = request.plus(Line(f"Waiting for {names}."))._replace(ping=tuple(sorted(deciders)))
            raise Question(request, deciders, {"Agree": options}, self.id, terms, self.public_channel)

    def require_confirmation(self, label: str, question: Message) -> None:
        if not self.call.answer:
            raise Question(question, frozenset([self.caller.user]), {label: {}}, self.id)

    # Sight

    @property
    def viewer(self) -> Viewer:
        """Whoever gets the reply. After consent that is the one who agreed, and not the caller."""
        return self.view_from(self.seat_of(self.call.reader))

    def view_from(self, seat: Seat) -> Viewer:
        game = self.game
        audiences = {seat.role, f"seat:{seat.number}", *(side for side in seat.keeps if not self.was_claimed(side))}
        return Viewer(frozenset(audiences), game.ended or seat.role == REFEREE, game.revealed_to)

    @property
    def onlooker(self) -> Viewer:
        return Viewer(everything=self.game.ended, revealed_to=self.game.revealed_to)

    @property
    def own_audience(self) -> str:
        """Those who share the caller's secrets."""
        return self.seat.role or f"seat:{self.seat.number}"

    def secret(self, side: str) -> str:
        """The audience for something that fog would hide from this side's enemy."""
        return side if self.game.fog else PUBLIC

    def audience_of(self, record: Record | None) -> str:
        if record is None or record.secrecy is Secrecy.OPEN:
            return PUBLIC
        return record.side if record.secrecy is Secrecy.ALWAYS else self.secret(record.side)

    def can_see(self, record: Record) -> bool:
        audience = self.audience_of(record)
        return not audience or self.viewer.sees(audience)

    def sight(self, piece: P) -> P:
        """The one gate between a unit and anyone's eyes."""
        return piece if self.can_see(piece) else piece.face()

    def may_use(self, record: Record) -> bool:
        """A look-up works only from what the asker may see. A play works from everything."""
        return self.can_see(record)

    def welcome(self, piece: P) -> P:
        """A name that is new to a game with no roster. A look-up only supposes it."""
        return piece

    def entry(self, number: int) -> Entry:
        entry = self.entries.get(number)
        if entry is None:
            raise Refusal(f"There is no entry #{number}. This game has {self.entries.head()[0]}.")
        return entry

    def seen_undone(self, entry: Entry, viewer: Viewer) -> bool:
        """That a sealed entry went along with another is itself a secret."""
        return bool(entry.undone_by and entry.number in self.entry(entry.undone_by).seen_by(viewer).every("undoes"))

    # Replies

    @property
    def public_channel(self) -> str:
        """Where both sides look: here, unless this is a headquarters."""
        caller = self.caller
        return caller.channel if self.row.channel in (caller.channel, caller.parent, "") else self.row.channel

    def button(self, label: str, action: str, entry: int = 0, argument: str = "") -> Button:
        return Button(label, action, self.id, entry, argument)

    def announce(self, message: Message) -> Reply:
        """A public reply that holds no secret, and was asked for with none."""
        elsewhere = self.public_channel != self.caller.channel
        return Reply(message, private=False, post=Post(self.public_channel, message) if elsewhere else None)

    def _single(self, default: R) -> R:
        record = self.records.peek(default.id)
        return record if isinstance(record, type(default)) else default
