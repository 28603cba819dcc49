import asyncio
import gc
import sqlite3
import threading
import weakref
from contextlib import closing

import pytest

from bot.store import games, schema
from bot.store.database import Database, order_scrub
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


async def in_one_commit(database, jobs):
    """They queue up behind a write that is held open."""
    begun, go_on = threading.Event(), threading.Event()
    holding = asyncio.create_task(database.write(lambda _: (begun.set(), go_on.wait(60))))
    await asyncio.to_thread(begun.wait)
    writes = asyncio.gather(*map(database.write, jobs), return_exceptions=True)
    await asyncio.sleep(0)
    go_on.set()
    await holding
    return await writes


async def test_a_refused_job_takes_nothing_from_those_that_share_its_commit(database):
    refusal = Refusal("no")
    jobs = [saving(1), saving(2, then=refusal), saving(3)]
    assert await in_one_commit(database, jobs) == [1, refusal, 3]
    assert await database.read(saved) == [1, 3]


async def test_a_refused_job_that_is_alone_saves_nothing(database):
    with pytest.raises(Refusal):
        await database.write(saving(1, then=Refusal("no")))
    await database.write(saving(2))
    assert await database.read(saved) == [2]


async def test_what_a_refused_job_had_loaded_is_freed_without_the_collector(database):
    class Loaded:
        pass

    def job(_):
        loaded = Loaded()
        references.append(weakref.ref(loaded))
        raise Refusal("no")

    references = []
    gc.disable()
    try:
        await in_one_commit(database, [job, job])
        await asyncio.gather(database.write(job), return_exceptions=True)
        await database.write(saving(1))
        assert [reference() for reference in references] == [None] * 3
    finally:
        gc.enable()


async def test_a_failed_disk_fails_every_job_of_the_commit(database):
    full = sqlite3.OperationalError("database or disk is full")
    jobs = [saving(1), saving(2, then=full), saving(3)]
    assert await in_one_commit(database, jobs) == [full] * 3
    await database.write(saving(4))
    assert await database.read(saved) == [4]


@pytest.mark.parametrize("way", ["read", "write", "write_light"])
async def test_a_query_left_half_read_keeps_no_later_job_in_the_past(database, way):
    await asyncio.gather(*(database.write(saving(number)) for number in (1, 2, 3)))
    held = []  # as by the traceback of an error

    def half_read(db):
        held.append(db.execute("SELECT id FROM interactions"))

    await getattr(database, way)(half_read)
    with closing(schema.connect(database.path)) as other:
        saving(4)(other)
    assert await getattr(database, way)(saved) == [1, 2, 3, 4]


def is_on_the_loop(_):
    return threading.current_thread() is threading.main_thread()


async def test_light_writes_that_come_together_fail_apart(database):
    jobs = [saving(number, Refusal("no") if number == 2 else None) for number in range(120)]
    results = await asyncio.gather(*map(database.write_light, jobs), return_exceptions=True)
    assert isinstance(results.pop(2), Refusal)
    assert results == await database.read(saved) == [0, 1, *range(3, 120)]


async def test_a_light_write_waits_for_another_process_on_the_thread_and_not_on_the_loop(database, monkeypatch):
    monkeypatch.setattr(schema, "BUSY_SECONDS", 60)
    with closing(schema.connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        write = asyncio.create_task(database.write_light(is_on_the_loop))
        await asyncio.sleep(0.05)
        assert not write.done()
    assert await write is False


async def test_after_a_slow_write_the_loop_is_spared(database, monkeypatch):
    monkeypatch.setattr("bot.store.database.QUICK_SECONDS", -1)
    monkeypatch.setattr("bot.store.database.WARINESS", 10**9)
    assert [await database.write_light(is_on_the_loop) for _ in range(2)] == [True, False]


async def test_a_light_write_that_is_cancelled_before_its_turn_holds_up_no_other(database):
    cancelled, other = (asyncio.create_task(database.write_light(saving(number))) for number in (1, 2))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert [await other] == await database.read(saved) == [2]


async def test_commits_are_flushed_to_a_wal(database):
    pragmas = await database.write(
        lambda db: [db.execute(f"PRAGMA {it}").fetchone()[0] for it in ("journal_mode", "synchronous")]
    )
    assert pragmas == ["wal", 2]


@pytest.mark.parametrize("slow", [False, True])
async def test_a_long_look_up_holds_up_no_write(database, slow):
    begun, go_on = threading.Event(), threading.Event()

    def look_up(db):
        before = saved(db)
        begun.set()
        go_on.wait(60)
        return saved(db) == before

    looking = asyncio.create_task(database.read(look_up, slow=slow))
    await asyncio.to_thread(begun.wait)
    assert await database.write(saving(1)) == 1
    go_on.set()
    assert await looking


async def test_after_a_restart_only_unanswered_entries_are_lost(database):
    outbox, restarted = Outbox(), Outbox()
    game = await database.write(lambda db: games.create(db, "server", "channel").id)
    await database.write(lambda db: [outbox.add(db, game, entry) for entry in (1, 2)])
    outbox.report(game, (1,), answered=True)
    await outbox.strike_off(database)
    assert outbox.lost(game) == []
    await database.read(restarted.recover)
    assert restarted.lost(game) == [2]


async def test_a_wipe_that_a_crash_cut_off_is_made_at_the_next_start(tmp_path):
    def delete_without_wiping(db):
        db.execute("PRAGMA secure_delete=OFF")
        db.execute("INSERT INTO questions (data) VALUES (?)", ("a secret " * 2000,))
        db.execute("DELETE FROM questions")
        order_scrub(db)

    path = tmp_path / "crashed.db"
    async with Database(path) as database:
        await database.write(delete_without_wiping)
    assert b"a secret" in path.read_bytes()
    async with Database(path):
        assert not any(b"a secret" in file.read_bytes() for file in tmp_path.glob("crashed.db*"))
