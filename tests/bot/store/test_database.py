import asyncio
import sqlite3
import threading

import pytest

from bot.store import games
from bot.store.database import Database
from bot.store.outbox import Outbox
from rules.refusal import Refusal


@pytest.fixture
async def database(tmp_path):
    async with Database(tmp_path / "linstock.db") as opened:
        yield opened


def saving(number, then=None):
    def job(db):
        db.execute("INSERT INTO interactions VALUES (?)", (number,))
        if then:
            raise then
        return number

    return job


def saved(db):
    return [number for (number,) in db.execute("SELECT id FROM interactions")]


async def test_a_refused_job_takes_nothing_from_those_that_share_its_commit(database):
    refusal = Refusal("no")
    jobs = [saving(1), saving(2, then=refusal), saving(3)]
    assert await asyncio.gather(*map(database.write, jobs), return_exceptions=True) == [1, refusal, 3]
    assert await database.read(saved) == [1, 3]


async def test_a_failed_disk_fails_every_job_of_the_commit(database):
    full = sqlite3.OperationalError("database or disk is full")
    jobs = [saving(1), saving(2, then=full), saving(3)]
    assert await asyncio.gather(*map(database.write, jobs), return_exceptions=True) == [full] * 3
    await database.write(saving(4))
    assert await database.read(saved) == [4]


async def test_commits_are_flushed_to_a_wal(database):
    pragmas = await database.write(
        lambda db: [db.execute(f"PRAGMA {it}").fetchone()[0] for it in ("journal_mode", "synchronous")]
    )
    assert pragmas == ["wal", 2]


@pytest.mark.parametrize("slow", [False, True])
async def test_a_long_look_up_holds_up_no_write_and_takes_no_answered_entry_for_lost(database, slow):
    outbox, begun, go_on = Outbox(), threading.Event(), threading.Event()
    game = await database.write(lambda db: games.create(db, "server", "channel").id)
    await database.write(lambda db: outbox.add(db, game, 1))
    outbox.report(game, (1,), answered=True)

    def look_up(db):
        saved(db)
        begun.set()
        go_on.wait(60)
        return outbox.unanswered(db, game)

    looking = asyncio.create_task(database.read(look_up, slow=slow))
    await asyncio.to_thread(begun.wait)
    striking = asyncio.create_task(outbox.strike_off(database))
    await asyncio.wait([striking], timeout=0.2)
    assert await database.write(saving(1)) == 1
    go_on.set()
    assert await looking == []
    await striking
    assert await database.read(lambda db: Outbox().unanswered(db, game)) == []
