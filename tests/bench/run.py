"""`make bench`: the bot against a floor that does one durable write, both through the stand-in."""

import argparse
import asyncio
import platform
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from tests.bench import bystander, odds
from tests.bench.battle import fire_between_units, prepare_battles
from tests.support.standin import Standin

FIRE = ("fire", {"points": "7", "range": "2", "mods": "night,column", "morale": "C"})
PING = ("ping", {})
CHANNELS = 100


@asynccontextmanager
async def running(program, folder, database):
    env = {"LINSTOCK_DB": str(database), "FLOOR_DB": str(database), "LINSTOCK_RATE_LIMIT": "0"}
    async with Standin() as discord:
        yield discord, await discord.launch([sys.executable, *program], env=env, cwd=folder)


async def wait_for(discord, command, channel=10):
    reply = await discord.slash(*command, channel=channel, user=channel, settle=0)
    assert not reply.ephemeral, reply.text
    return reply.latency


async def commands_a_second(discord, command, times):
    async def channel(number):
        for _ in range(times):
            await wait_for(discord, command, 100 + number)

    start = time.perf_counter()
    await asyncio.gather(*map(channel, range(CHANNELS)))
    return times * CHANNELS / (time.perf_counter() - start)


async def one_round(folder):
    """For the bot and then the floor: the median wait, commands a second, and resident memory after both.

    They take short turns, so that the machine's changes of pace fall on both alike.
    """
    folder.mkdir()
    async with (
        running(["-m", "bot"], folder, folder / "bot.db") as ours,
        running([str(Path(__file__).with_name("floor_bot.py"))], folder, folder / "floor.db") as floor,
    ):
        contenders = [(*ours, FIRE, [], []), (*floor, PING, [], [])]
        for _ in range(12):
            for discord, _, command, waits, _ in contenders:
                waits += [await wait_for(discord, command) for _ in range(50)]
        for _ in range(11):
            for discord, _, command, _, rates in contenders:
                rates.append(await commands_a_second(discord, command, 5))
        return [(median(waits[100:]) * 1000, median(rates[1:]), bot.rss_mib) for _, bot, _, waits, rates in contenders]


async def against_the_floor(folder, rounds):
    ours, floor = zip(*[await one_round(folder / str(number)) for number in range(rounds)], strict=True)
    for index, what in enumerate(["Median wait (ms)", "Commands a second", "Resident memory (MiB)"]):
        mine, theirs = [it[index] for it in ours], [it[index] for it in floor]
        ratios = [a / b for a, b in zip(mine, theirs, strict=True)]
        spread = f"rounds {min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{what:<24}{median(mine):8.2f} against {median(theirs):8.2f}  {median(ratios):.2f}×  ({spread})")


async def against_a_new_game(folder, entries):
    await prepare_battles(folder / "long.db", entries, long_channel=10, new_channel=11)
    async with running(["-m", "bot"], folder, folder / "long.db") as (discord, _):
        long, new = [], []
        for number in range(600):
            long.append(await wait_for(discord, fire_between_units(number, 2000), 10))
            new.append(await wait_for(discord, fire_between_units(number, 40), 11))
        old, young = median(long[100:]) * 1000, median(new[100:]) * 1000
        print(f"{'Long game wait (ms)':<24}{old:8.2f} against {young:8.2f}  {old / young:.2f}×  ({entries:,} entries)")

        completions = []
        for typed in ["", "b", "brigade 1", "1999", "usa/"] * 10:
            start = time.perf_counter()
            await discord.autocomplete("fire", "target", typed)
            completions.append((time.perf_counter() - start) * 1000)
        print(f"Autocomplete on 2,000 units: median {median(completions):.0f} ms, worst {max(completions):.0f} ms")

        await beside_slow_work(discord)


async def beside_slow_work(discord):
    slow = [("odds close-combat", {"attacker": "AB/B", "defender": "A/C"}), ("table", {"name": "morale"})]

    async def ask():
        for command in slow * 5:
            await discord.slash(*command, channel=12, settle=0)

    asking, waits = asyncio.create_task(ask()), []
    while not asking.done():
        waits.append(await wait_for(discord, FIRE, 13) * 1000)
    await asking
    print(f"/fire beside odds and pictures: median {median(waits):.0f} ms, worst {max(waits):.0f} ms")


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--entries", type=int, default=100_000, help="in the long game; 0 leaves it out")
    parser.add_argument("--no-bystander", action="store_true", help="leave out one user's heaviest commands")
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    # Beside the project, since a temporary folder may be in memory, where a durable write costs nothing.
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".bench-") as folder:
        await against_the_floor(Path(folder), arguments.rounds)
        if arguments.entries:
            await against_a_new_game(Path(folder), arguments.entries)
        holds = arguments.no_bystander or await bystander.main(Path(folder, "bystander"))
    odds.main()
    return holds


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
