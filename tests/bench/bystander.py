"""What one user's heaviest commands cost everyone else: `python -m tests.bench.bystander`."""

import asyncio
import gzip
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.cli.export import write_record
from bot.store import schema, tidying
from tests.bench.battle import fight, playing, roster
from tests.support.live import Live, eventually
from tests.support.standin import MANAGE_GUILD
from tests.support.stores import copy_game, query

BYSTANDER, QUIET, USUAL, LARGE, SPARE = 3, 10, 11, 12, 13
DATABASE_MB, MOST_SECONDS, MOST_MB = 400, 1, 600


async def prepare(folder):
    """A usual game, one of ten times that size and its export, and copies of both up to the database's size."""
    path = folder / "linstock.db"
    async with playing(path) as play:
        await play(QUIET, "roster import", {"file": roster(1_500)}, user=BYSTANDER)
        for channel, units, entries in [(USUAL, 150, 3_000), (LARGE, 1_500, 30_000)]:
            await fight(play, channel, units, entries)
            await play(channel, "game join", {"side": "CSA"}, user=1)
            await play(channel, "game join", {"side": "USA"}, user=2)
    with closing(schema.connect(path)) as db:
        write_record(db, "3", folder / "large.json.gz", "referee")
    while path.stat().st_size < DATABASE_MB * 10**6:
        copy_game(path, 3 if path.stat().st_size < 0.75 * DATABASE_MB * 10**6 else 2)


async def said(request, words):
    reply = await request
    assert words in reply.text, reply.text
    return reply


async def at_once(times, request):
    await asyncio.gather(*(request() for _ in range(times)))


async def import_a_bomb(discord):
    bomb = gzip.compress(b"[" + b"[]," * 34_000_000 + b"[]]")
    yield
    await said(discord.slash("game import", {"file": ("bomb.gz", bomb)}, channel=SPARE), "not the")


async def forget_a_stranger(discord):
    yield
    await at_once(20, lambda: said(discord.slash("game forget-me", channel=SPARE, user=99), "nothing to forget"))


async def forget_a_player(discord):
    await discord.slash("roll", {"expression": "d6"}, channel=SPARE, user=98)
    yield
    await said(discord.slash("game forget-me", channel=SPARE, user=98), "within a day")


async def export_ten_times(discord):
    yield
    await at_once(10, lambda: said(discord.slash("game export", channel=USUAL), "The record"))


async def export_the_large_game(discord):
    yield
    assert len((await discord.slash("game export", channel=LARGE)).files) == 2


async def ask_to_undo_twenty_times(discord):
    yield
    await at_once(20, lambda: said(discord.slash("undo", {"entry": 7}, channel=USUAL), "asks to undo"))


async def undo_in_the_large_game(discord):
    yield
    asked = await said(discord.slash("undo", {"entry": 7}, channel=LARGE), "asks to undo")
    await said(discord.click(asked, "Agree", user=2), "undone in all")


async def undo_the_whole_large_game(discord):
    yield
    asked = await said(discord.slash("undo", {"entry": 1}, channel=LARGE), "asks to undo")
    await said(discord.click(asked, "Agree", user=2), "undone in all")
    await said(discord.slash("undo", channel=LARGE), "nothing to undo")
    await said(discord.slash("log", channel=LARGE), "undone")


async def import_the_large_game(discord):
    file = ("large.json.gz", (discord.folder / "large.json.gz").read_bytes())
    yield
    await said(discord.slash("game import", {"file": file}, channel=SPARE), "is restored")


async def delete_the_large_game(discord):
    await discord.set_member(9, MANAGE_GUILD)
    yield
    await said(discord.slash("game delete", channel=SPARE, user=9), "is deleted")


async def leave_twenty_rosters_waiting(discord):
    header, *rows = roster(2000).content.decode().splitlines()
    file = ("roster.csv", "\n".join([f"{header},remarks", *(f"{row},{'x' * 970}" for row in rows)]).encode())
    await discord.slash("roster import", {"file": tuple(roster(40))}, channel=SPARE)
    yield
    await at_once(20, lambda: said(discord.slash("roster import", {"file": file}, channel=SPARE), "Replace"))
    ((kept,),) = query(discord.database, "SELECT sum(length(data)) FROM questions")
    yield f"{kept / 10**6:.1f} MB kept"


async def replace_the_largest_roster(discord):
    yield
    for _ in range(2):
        asked = await discord.slash("roster import", {"file": tuple(roster(2000))}, channel=SPARE)
        await said(discord.click(asked, "Replace"), "imported 1000 rows")


async def draw_the_largest_chart(discord):
    rows = [["Roll", *range(1, 51)], *([roll, *(f"Result {roll} {it}" for it in range(50))] for roll in range(1, 201))]
    file = ("chart.csv", "\n".join(",".join(map(str, row)) for row in rows).encode())
    yield
    assert (await discord.slash("chart add", {"name": "Vast", "dice": "d200", "file": file}, channel=SPARE)).files
    await at_once(3, lambda: said(discord.slash("table", {"name": "Vast"}, channel=SPARE), "Vast"))


async def ask_the_hardest_odds(discord):
    yield
    await at_once(10, lambda: said(discord.slash("odds roll", {"expression": "d1000*d300"}, channel=SPARE), "average"))


CASES = {
    "Import a 99 KB bomb": import_a_bomb,
    "Twenty forget-me by a stranger": forget_a_stranger,
    "Ten exports of the usual game": export_ten_times,
    "Export the large game": export_the_large_game,
    "Twenty undos asked in the usual game": ask_to_undo_twenty_times,
    "Import the large game": import_the_large_game,
    "Delete the large game": delete_the_large_game,
    "Undo, asked and agreed, in the large game": undo_in_the_large_game,
    "Undo the whole of the large game": undo_the_whole_large_game,
    "Twenty 2 MB rosters left at Replace?": leave_twenty_rosters_waiting,
    "Replace a roster of 2,000 units twice": replace_the_largest_roster,
    "Add the largest chart, and draw it thrice": draw_the_largest_chart,
    "Ten of the hardest odds": ask_the_hardest_odds,
    "Forget-me by a player": forget_a_player,
}


class Watch:
    """The bystander's worst wait, and the sum of the peaks of the bot's processes."""

    def __init__(self, discord):
        self._discord, self.wait, self.memory = discord, 0, 0

    async def play_once(self):
        where = {"channel": QUIET, "user": BYSTANDER}
        for request in (
            self._discord.slash("fire", {"points": "7", "morale": "C"}, **where),
            self._discord.slash("odds fire", {"points": "7", "morale": "C"}, **where),
            self._discord.autocomplete("fire", "target", "b", **where),
        ):
            began = time.perf_counter()
            await request
            self.wait = max(self.wait, time.perf_counter() - began)
        self.memory = max(self.memory, self._discord.bot.peak_mib * 2**20 / 10**6)

    async def play_during(self, task):
        while not task.done():
            await self.play_once()
            await asyncio.sleep(0.01)
        await self.play_once()
        return await task

    def report(self, what, seconds, remark=""):
        holds = self.wait <= MOST_SECONDS and self.memory <= MOST_MB
        figures = f"{self.wait * 1000:7.0f} ms{self.memory:6.0f} MB{seconds:7.1f} s"
        print(f"{what:<44}{figures}  {'' if holds else 'TOO MUCH '}{remark}".rstrip(), flush=True)
        return holds


async def afresh(discord):
    """A new process, with no worker yet, which has answered the bystander once."""
    await discord.restart()
    await Watch(discord).play_once()
    return Watch(discord)


async def measure(discord, what, case):
    """A case sets itself up, yields, does its work, and may yield a remark."""
    watch, steps = await afresh(discord), case(discord)
    await anext(steps)
    began = time.perf_counter()
    remark = await watch.play_during(asyncio.ensure_future(anext(steps, "")))
    return watch.report(what, time.perf_counter() - began, remark)


async def measure_the_rewrite(discord):
    """The bystander arrives at each stage of the rewrite that is owed, and plays on through the last."""

    def size(pattern):
        total = 0
        for file in discord.folder.glob(pattern):
            with suppress(FileNotFoundError):  # the bot has just removed it
                total += file.stat().st_size
        return total / 10**6

    def is_owed():
        return query(discord.database, "SELECT 1 FROM scrub_due")

    async def rest_of_it():
        await eventually(lambda: not is_owed())

    query(discord.database, "UPDATE scrub_due SET since = datetime('now', ?)", f"-{tidying.LATE_HOURS + 1} hours")
    watch = await afresh(discord)
    for stage in (lambda: size("*.rewrite-*") > DATABASE_MB / 2, lambda: size("*-wal") > DATABASE_MB * 3 / 4):
        await eventually(stage)
        await watch.play_once()
        await eventually(lambda: not size("*.rewrite-*"))
        assert is_owed()
    await eventually(lambda: size("*.rewrite-*"))
    began = time.perf_counter()
    await eventually(lambda: not size("*.rewrite-*"))
    await watch.play_during(asyncio.create_task(rest_of_it()))
    return watch.report("The rewrite: given up twice, then made", time.perf_counter() - began)


async def main(folder):
    folder.mkdir(exist_ok=True)
    if not (folder / "linstock.db").exists():
        await prepare(folder)
    async with Live(folder) as discord:
        await discord.start()
        print(f"{f'One user, on a database of {discord.database.stat().st_size / 10**6:.0f} MB':<44}", end="")
        print(f"{'Bystander':>10}{'Peak':>9}{'Took':>9}   (SQLite {sqlite3.sqlite_version})")
        held = [await measure(discord, what, case) for what, case in CASES.items()]
        return all([*held, await measure_the_rewrite(discord)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".bench-") as scratch:
        sys.exit(not asyncio.run(main(Path(scratch))))
