"""Runs each piece of work whole, as plain synchronous code, with one connection to itself."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self, TypeVar, cast

import aiosqlite

from bot.store import schema, wiping
from bot.store.tidying import Tidier

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
MOST_IN_A_COMMIT = 50
QUICK_SECONDS = 0.025
"""For each write. While they take no longer, the event loop is little held up by doing them itself."""
WARINESS = 20
"""After a slow commit, the writer's thread takes every write for this many times as long."""
BETWEEN_SLICES = 0.005
"""Seconds in which another process can get at the write lock."""


class _Connection(aiosqlite.Connection):
    """A connection that takes whole jobs. Its one thread is the lock that keeps transactions apart."""

    jobs = 0

    @property
    def if_idle(self) -> sqlite3.Connection | None:
        """For the event loop, until it next awaits."""
        return None if self.jobs else self._conn

    async def run(self, job: Job[T]) -> T:
        self.jobs += 1
        try:
            return cast(T, await self._execute(job, self._conn))  # type: ignore[no-untyped-call]
        finally:
            self.jobs -= 1


@dataclass(eq=False)
class _Write:
    job: Job[object]
    result: object = None
    error: Exception | None = None

    def attempt(self, db: sqlite3.Connection) -> None:
        db.execute("SAVEPOINT job")
        try:
            self.result = self.job(db)
        except sqlite3.OperationalError:
            raise  # a full disk may have ended the whole transaction
        except Exception as error:
            db.execute("ROLLBACK TO job")
            self.error = error
        db.execute("RELEASE job")

    def outcome(self) -> object:
        """An error's traceback has frames that hold this write. Such a cycle would keep all that the job loaded."""
        if not self.error:
            return self.result
        try:
            raise self.error
        finally:
            self.error = None


def _commit(batch: list[_Write], db: sqlite3.Connection) -> None:
    try:
        if not db.in_transaction:
            db.execute("BEGIN IMMEDIATE")
        if len(batch) == 1:  # a savepoint copies each page that is touched, and there is nobody to protect
            batch[0].result = batch[0].job(db)
        else:
            for each in batch:
                each.attempt(db)
        db.commit()
    except Exception as error:
        for each in batch:
            each.error = error
        with suppress(sqlite3.Error):
            db.rollback()


def _set_up_writer(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA temp_store=MEMORY")  # for the savepoints of a shared commit
    db.execute("PRAGMA busy_timeout=0").close()


def _begin_at_once(db: sqlite3.Connection) -> bool:
    """Returns False where it would have to wait, as for another process."""
    try:
        db.execute("BEGIN IMMEDIATE")
    except sqlite3.Error:
        return False
    return True


def _patiently(job: Job[T], db: sqlite3.Connection) -> T:
    """The writer waits for a lock only on its own thread."""
    db.execute(f"PRAGMA busy_timeout={round(schema.BUSY_SECONDS * 1000)}")
    try:
        return job(db)
    finally:
        db.execute("PRAGMA busy_timeout=0")


class Database:
    """One connection writes and three read. One of those does no slow work, so that a look-up never waits on any."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._as_given = path
        self._writer, *self._readers = (_Connection(lambda: schema.connect(self.path), 64) for _ in range(4))
        self._waiting: deque[_Write] = deque()
        self._gathered: list[tuple[_Write, asyncio.Future[bool]]] = []
        self._wary_until = 0.0
        self.last_write = time.monotonic()
        self.tidier = Tidier(self)

    async def __aenter__(self) -> Self:
        schema.prepare(self._as_given)
        try:
            for connection in (self._writer, *self._readers):
                await connection
            await self._writer.run(_set_up_writer)
            await self.tidier.open()
        except sqlite3.Error:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.tidier.close()
        for connection in (*self._readers, self._writer):
            await connection.close()

    async def read(self, job: Job[T], *, slow: bool = False) -> T:
        """Run `job` on one snapshot of what has been committed."""

        def on_snapshot(db: sqlite3.Connection) -> T:
            db.execute("BEGIN")
            try:
                return job(db)
            finally:
                db.rollback()

        return await min(self._readers[1:] if slow else self._readers, key=lambda it: it.jobs).run(on_snapshot)

    async def write(self, job: Job[T]) -> T:
        """Run `job`, all or nothing, and return once it is on disk. Jobs that wait together share a commit."""
        write, self.last_write = _Write(job), time.monotonic()
        self._waiting.append(write)
        await self.between_commits(partial(self._commit_with_others, write))
        return cast(T, write.outcome())

    async def write_light(self, job: Job[T]) -> T:
        """As `write`, for a job that is nearly always short. A trip to the thread would add a third to its time."""
        loop, self.last_write = asyncio.get_running_loop(), time.monotonic()
        if not self._gathered:
            loop.call_soon(self._commit_gathered)  # commands that arrived together are gathered by then
        write, was_tried = _Write(job), loop.create_future()
        self._gathered.append((write, was_tried))
        return cast(T, write.outcome()) if await was_tried else await self.write(job)

    async def write_slice(self, job: Job[T]) -> T:
        """One of a long run of writes."""
        await asyncio.sleep(BETWEEN_SLICES)
        return await self.write(job)

    async def between_commits(self, job: Job[T]) -> T:
        """On the writer's connection, for what cannot be done in a transaction."""
        return await self._writer.run(partial(_patiently, job))

    async def scrub(self) -> bool:
        """Wipe what was deleted from the file and its WAL, if that is quick. If not, it is done at an idle moment."""
        return await self.tidier.now()

    def _commit_with_others(self, write: _Write, db: sqlite3.Connection) -> None:
        """On the writer's thread, in the order asked. An earlier call may have taken this write along already."""
        if not self._waiting or self._waiting[0] is not write:
            return
        _commit([self._waiting.popleft() for _ in range(min(len(self._waiting), MOST_IN_A_COMMIT))], db)

    def _commit_gathered(self) -> None:
        """One commit in each turn of the loop, so that its replies go out before the next."""
        batch, self._gathered = self._gathered[:MOST_IN_A_COMMIT], self._gathered[MOST_IN_A_COMMIT:]
        if self._gathered:
            asyncio.get_running_loop().call_soon(self._commit_gathered)
        wanted = [(write, was_tried) for write, was_tried in batch if not was_tried.cancelled()]
        tried = bool(wanted) and self._commit_on_the_loop([write for write, _ in wanted])
        for _, was_tried in wanted:
            was_tried.set_result(tried)

    def _commit_on_the_loop(self, batch: list[_Write]) -> bool:
        """Returns False, having done nothing, unless the writer is free and the disk and jobs have been quick."""
        db, began = self._writer.if_idle, time.monotonic()
        if db is None or began < self._wary_until or not _begin_at_once(db):
            return False
        _commit(batch, db)
        if (took := time.monotonic() - began) > QUICK_SECONDS * len(batch):
            self._wary_until = time.monotonic() + took * WARINESS
        return True


def order_scrub(db: sqlite3.Connection) -> None:
    """In the transaction that deletes, so that the wipe is owed even after a crash."""
    wiping.order(db)
