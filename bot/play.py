"""One change to a game, from its first look at the state to its journal entry."""

import sqlite3
from dataclasses import replace
from datetime import UTC, datetime
from typing import Self

from bot.caller import Call
from bot.cup import Cup, CupDice, OwnDice
from bot.game import Game, Replay, Roster
from bot.journal.draft import Draft
from bot.journal.entry import PUBLIC, SEALED, Entry, digest
from bot.reply import Line, Reply
from bot.replying import Replying
from bot.scene import P, game_here
from bot.store import games
from bot.store.entries import Footprint
from bot.store.games import GameRow, Seat
from bot.store.records import lookups, to_json
from rules.records import Piece, Record
from rules.refusal import Refusal
from rules.text import listing


class Play(Replying, Draft):
    def __init__(self, db: sqlite3.Connection, call: Call, row: GameRow) -> None:
        Replying.__init__(self, db, call, row)
        Draft.__init__(self)
        last, self._previous = self.entries.head()
        self.number = last + 1
        self._nonce = self.caller.nonce()
        self.cup = Cup(row, self.number, self._nonce)
        self.note = ""
        self._named: dict[str, None] = {}
        self._newcomers: dict[str, Piece] = {}
        self._replaying = 0
        self._ids = 0
        seat, caller = self.seat, self.caller
        if seat.name != caller.name or not seat.number:
            self.sit(seat._replace(number=seat.number or len(self.seats) + 1, user=caller.user, name=caller.name))

    @classmethod
    def starting(cls, db: sqlite3.Connection, call: Call, game: Game, row: GameRow | None = None) -> Self:
        """The first entry under a new pair of keys."""
        play = cls(db, call, row or games.create(db, call.caller.server, call.caller.channel))
        play.settle(game)
        play.discreet = game.fog
        play.commit_to(public=play.row.public_key, hidden=play.row.hidden_key)
        return play

    @classmethod
    def open(cls, db: sqlite3.Connection, call: Call, *, for_anyone: bool = False) -> Self:
        """In this channel's game, which begins now if there is none."""
        row = game_here(db, call)
        if call.game and call.game != (row and row.id):
            raise Refusal("That button belongs to a game that this channel no longer plays.")
        play = cls(db, call, row) if row else cls.starting(db, call, Game())
        if play.game.ended:
            raise Refusal("This game has ended. /game export gives its record, and /game start begins another.")
        if not for_anyone:
            play.require_player()
        return play

    def settle(self, game: Game) -> None:
        """Change the game's settings."""
        self.game = game
        self.records.put(game)

    def commit_to(self, **keys: bytes) -> None:
        """Publish the hash of a key before its dice are rolled."""
        self.parts[PUBLIC]["commitments"] = {name: digest(key) for name, key in keys.items()}

    def sit(self, seat: Seat) -> None:
        self.seats[seat.number] = seat
        games.save_seat(self.db, self.id, seat)

    def new_id(self, prefix: str) -> str:
        self._ids += 1
        return f"{prefix}{self.number}.{self._ids}"

    @property
    def next_place(self) -> int:
        return self.number * 100_000 + self._ids

    # Secrets

    def seal(self, audience: str) -> None:
        """Make the whole entry secret. Call it before anything is said or rolled."""
        self.audience = audience

    def pad(self, side: str) -> None:
        """Seal a part for this side even if it stays empty, so that its presence tells nothing."""
        self.parts.setdefault(side, {})

    @property
    def dice(self) -> CupDice:
        return CupDice(self.cup, lambda owner: self.secret(owner) or self.audience)

    @property
    def hidden_dice(self) -> CupDice:
        """For rolls that only their owner sees, fog or no fog."""
        return CupDice(self.cup, lambda owner: owner)

    # Units

    def may_use(self, record: Record) -> bool:
        return True

    def welcome(self, piece: P) -> P:
        piece = replace(piece, id=self.new_id("u"), place=self.next_place)
        self.records.put(piece)
        self._newcomers[piece.id] = piece
        return piece

    def name(self, *pieces: Piece) -> None:
        """The entry speaks of these openly. Unless it is sealed, the enemy sees what lies on them."""
        self._named |= dict.fromkeys(piece.id for piece in pieces if piece.id)

    def save(self, piece: Piece) -> None:
        stored = self.records.peek(piece.id)
        if isinstance(stored, Piece):  # another game's command may move its markers, and nothing else
            self.records.put(piece if stored.kind == piece.kind else replace(stored, markers=piece.markers))

    def recount_roster(self) -> None:
        """Call this after units have been added, removed or given a side."""
        enrolled = sorted((it for it in self.records.search(Piece, "unit") if it.enrolled), key=lambda it: it.place)
        sides = tuple(dict.fromkeys(piece.side for piece in enrolled if piece.side))
        self.records.replace("roster", Roster(sides=sides) if enrolled else None)

    # Dice

    def use(self, own: OwnDice) -> None:
        if own.values and not self.game.own_dice:
            raise Refusal("This game does not allow own dice, so leave out the dice option.")
        self.cup.enter(own.values)
        if own.replay:
            entry = self.entry(own.replay)
            if entry.is_sealed and not entry.seen_by(self.viewer).sealed:
                raise Refusal(f"#{entry.number} is sealed: only its own side or the referee can use its dice again.")
            if not self.seen_undone(entry, self.viewer):
                raise Refusal(f"#{entry.number} still stands. Its dice can be used again once it is undone.")
            if used := self.records.get(Replay, f"replay:{entry.number}"):
                raise Refusal(f"The dice of #{entry.number} were already used again, by #{used.by}.")
            self.cup.replay(entry, self.viewer)
            self._replaying = entry.number

    # The end

    def finish(self) -> Reply:
        self._note_replay()
        self._note_units()
        footprint = self._note_changes()
        self._note_keys()
        entry = self._append(footprint)
        return self.reply_to(entry)

    def _note_replay(self) -> None:
        if self._replaying:
            if not self.cup.replays:
                raise Refusal(f"#{self._replaying} has no dice of the kind that this rolls.")
            self.parts[self.audience]["replays"] = self._replaying
            self.records.put(Replay(id=f"replay:{self._replaying}", by=self.number))
            self.say(f"Played on the dice of #{self._replaying}.")

    def _note_units(self) -> None:
        if self._newcomers:
            hidden = ", and none are hidden" if self.game.fog else ""
            self.say(f"New here: {listing(it.name for it in self._newcomers.values())}. Only markers are kept{hidden}.")
        for id_ in self._named:
            self.add("units", id_)
            piece = self.records.peek(id_)
            if self.game.fog and not self.audience and isinstance(piece, Piece) and piece.side:
                self.records.put(piece.exposed())

    def _note_changes(self) -> Footprint:
        read, written = self.records.relied_on | self._newcomers.keys(), set[str]()
        for id_, before, after in self.records.changes():
            change = {"id": id_, "before": before and to_json(before), "after": after and to_json(after)}
            self.add("changes", change, self.audience_of(before) or self.audience_of(after))
            # Later entries owe nothing to the one that merely first used a name.
            record = before or after
            if record and record.undoable and after != self._newcomers.get(id_, False):
                written |= {id_} | lookups(before) ^ lookups(after)
                read |= set() if before and before.stands_alone(after) else {id_}
        return Footprint(sorted(read), sorted(written))

    def _note_keys(self) -> None:
        if self.number == 1 and self.undoable:
            self.afterword.append(Line("This starts a game here. /help shows what else I do."))
        for name, commitment in self.parts[PUBLIC].get("commitments", {}).items():
            self.afterword.append(Line(commitment, f"{name.title()} dice key's hash"))

    def _append(self, footprint: Footprint) -> Entry:
        if self.game.fog and not self.audience:
            for side in self.sides:
                self.pad(side)
        if self.note:
            self.parts[self.audience]["note"] = self.note
        public = self.parts.pop(PUBLIC)
        if self.audience:
            public.setdefault("title", "A sealed entry")
            self.parts[self.audience]["command"] = self.call.command
        public |= {
            "number": self.number,
            "previous": self._previous,
            "time": datetime.now(UTC).isoformat(timespec="seconds"),
            "seat": self.seat.number,
            "command": SEALED if self.audience else self.call.command,
            "nonce": self._nonce,
        }
        entry, packed = Entry.seal(public, self.parts)
        self.entries.append(self.number, packed, footprint if self.undoable else None)
        return entry
