"""Who gets which version of a new entry, and where."""

import sqlite3
from functools import partial
from typing import Any

from bot.caller import Call
from bot.journal.entry import Entry
from bot.reply import Button, Line, Message, Post, Reply
from bot.scene import Scene
from bot.store.games import GameRow
from rules.refusal import Refusal


class Replying(Scene):
    """What a command adds to its reply, beyond the entry itself."""

    def __init__(self, db: sqlite3.Connection, call: Call, row: GameRow) -> None:
        super().__init__(db, call, row)
        self.undoable = True
        self.discreet = self.game.fog
        """What was typed must not be seen, so the reply is private and its public part is posted apart."""
        self.buttons: list[Button] = []
        self.afterword: list[Line] = []
        """For the reply, but not for the journal."""
        self.ping: tuple[str, ...] = ()
        self.data: dict[str, Any] = {}

    def reply_to(self, entry: Entry) -> Reply:
        reply = self._reply(entry)
        heard = self.caller.can_post(reply.post.channel) if reply.post else self.caller.replies_are_public
        if not heard and (reply.post or not reply.private) and self.both_sides_seated:
            raise Refusal(
                "I cannot post in the game's channel, so the other side would not see this, and nothing was changed. "
                "I need View Channel, Send Messages and Embed Links there."
            )
        return reply

    def _reply(self, entry: Entry) -> Reply:
        own = entry.seen_by(self.viewer) if entry.sealed else entry
        readings = own.readings
        message = self._message(own, bool(readings))
        reply = partial(
            Reply, data={"entry": entry.number, "readings": readings} | self.data, game=self.id, entry=entry.number
        )
        if entry.is_silent and "commitments" not in entry.public:
            return reply(message)
        public = entry.seen_by(self.onlooker) if own.sealed else own
        told = self._message(public, bool(public.readings)) if own.sealed else message
        details = [self.button("Details", "details", entry.number)] if self.game.fog and self.undoable else []
        posted = told._replace(buttons=(*told.buttons, *details), ping=self.ping) if details or self.ping else told
        if self.discreet or entry.is_sealed:
            return reply(message, post=Post(self.public_channel, posted))
        secrets = tuple(line for line in message.lines if line not in told.lines)
        aside = Message("For your side only", secrets) if secrets else None
        if self.public_channel != self.caller.channel:
            return reply(told, private=False, aside=aside, post=Post(self.public_channel, posted))
        return reply(posted, private=False, aside=aside)

    def _message(self, seen: Entry, has_readings: bool) -> Message:
        title, lines, footer, *_ = seen.message(self.seats)
        chart = [self.button("Chart", "chart", seen.number)] if has_readings else []
        return Message(title, (*lines, *self.afterword), footer, (*self.buttons, *chart))
