"""Runs each piece of work whole, as plain synchronous code, on a connection's own thread."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar, cast

import aiosqlite

from bot.store import schema

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
MOST_IN_A_COMMIT = 50

log = logging.getLogger(__name__)


class _Lane(aiosqlite.Connection):
    """A connection that takes whole jobs. Its one thread is the lock that keeps transactions apart."""

    async def run(self, job: Job[T]) -> T:
        return cast(T, await self._execute(job, self._conn))  # type: ignore[no-untyped-call]


class Database:
    """One lane writes, one answers quick look-ups, and one does slow work, so that none waits on another."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._writer, self._reader, self._slow = (_Lane(lambda: schema.connect(path), 64) for _ in range(3))
        self._waiting: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None
        self._scrubbing: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        schema.prepare(self._path)
        for lane in (self._writer, self._reader, self._slow):
            await lane
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._committing:
            await self._committing
        if self._scrubbing and await self.scrub():
            self._scrubbing.cancel()
        for lane in (self._slow, self._reader, self._writer):
            await lane.close()

    async def read(self, job: Job[T], *, slow: bool = False) -> T:
        """Run `job` on one snapshot of what has been committed."""

        def on_snapshot(db: sqlite3.Connection) -> T:
            db.execute("BEGIN")
            try:
                return job(db)
            finally:
                db.rollback()

        return await (self._slow if slow else self._reader).run(on_snapshot)

    async def write(self, job: Job[T]) -> T:
        """Run `job`, all or nothing, and return once it is on disk. Jobs that wait together share a commit."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, done))
        if not self._committing:
            self._committing = asyncio.create_task(self._commit_waiting())
        return await asyncio.shield(done)

    async def scrub(self) -> bool:
        """Wipe what was deleted from the file and its WAL. If that fails, it is tried again each minute."""

        def rewrite(db: sqlite3.Connection) -> bool:
            db.execute("VACUUM")
            still_being_read = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            return not still_being_read

        try:
            wiped = await self._writer.run(rewrite)
        except sqlite3.Error as error:
            log.warning("Deleted data is not wiped yet: %s", error)
            wiped = False
        if not wiped and not self._scrubbing:
            self._scrubbing = asyncio.create_task(self._scrub_later())
        return wiped

    async def _scrub_later(self) -> None:
        await asyncio.sleep(60)
        self._scrubbing = None
        await self.scrub()

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:MOST_IN_A_COMMIT], self._waiting[MOST_IN_A_COMMIT:]
            try:
                results = await self._writer.run(partial(_commit, [job for job, _ in batch]))
            except Exception as error:
                results = [error] * len(batch)
            for (_, done), result in zip(batch, results, strict=True):
                if isinstance(result, Exception):
                    done.set_exception(result)
                else:
                    done.set_result(result)
        self._committing = None


def _commit(jobs: list[Job[Any]], db: sqlite3.Connection) -> list[Any]:
    db.execute("BEGIN IMMEDIATE")
    try:
        results = [_attempt(job, db) for job in jobs]
        db.execute("COMMIT")
    finally:
        db.rollback()  # nothing to do after a commit that worked
    return results


def _attempt(job: Job[T], db: sqlite3.Connection) -> T | Exception:
    db.execute("SAVEPOINT job")
    try:
        result: T | Exception = job(db)
    except sqlite3.OperationalError:
        raise  # a full disk may have ended the whole transaction
    except Exception as error:
        db.execute("ROLLBACK TO job")
        result = error
    db.execute("RELEASE job")
    return result
