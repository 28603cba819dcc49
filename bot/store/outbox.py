"""Each interaction is applied once, and each saved entry is known to have been answered or not."""

import sqlite3
from contextlib import suppress

from bot.store.database import Database

_A_WEEK_OF_IDS = 7 * 24 * 3600 * 1000 << 22  # a Discord id begins with its time in milliseconds


def is_new(db: sqlite3.Connection, interaction: int) -> bool:
    return db.execute("INSERT OR IGNORE INTO interactions VALUES (?)", (interaction,)).rowcount == 1


class Outbox:
    """An entry is saved as unanswered. Those since answered are struck off together, which spares commits."""

    def __init__(self) -> None:
        self._in_hand: set[tuple[int, int]] = set()
        self._answered: set[tuple[int, int]] = set()

    def add(self, db: sqlite3.Connection, game: int, entry: int) -> None:
        db.execute("INSERT INTO outbox VALUES (?, ?)", (game, entry))
        self._in_hand.add((game, entry))

    def unanswered(self, db: sqlite3.Connection, game: int) -> list[int]:
        rows = db.execute("SELECT entry FROM outbox WHERE game = ?", (game,))
        return [entry for (entry,) in rows if (game, entry) not in self._in_hand]

    def report(self, game: int, entries: tuple[int, ...], *, answered: bool) -> None:
        keys = {(game, entry) for entry in entries}
        if answered:
            self._in_hand |= keys
            self._answered |= keys
        else:
            self._in_hand -= keys - self._answered

    async def strike_off(self, database: Database) -> None:
        keys = self._answered.copy()

        def delete(db: sqlite3.Connection) -> None:
            db.executemany("DELETE FROM outbox WHERE game = ? AND entry = ?", keys)
            db.execute("DELETE FROM interactions WHERE id < (SELECT max(id) FROM interactions) - ?", (_A_WEEK_OF_IDS,))

        if not keys:
            return
        with suppress(sqlite3.OperationalError):  # they wait for the next time
            await database.write(delete)
            for slow in (False, True):  # a look-up that began before the commit still sees their rows
                await database.read(lambda _: None, slow=slow)
            self._answered -= keys
            self._in_hand -= keys
