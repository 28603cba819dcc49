"""The real bot process, on a database of its own, against the stand-in."""

import asyncio
import itertools
import re
import sys
from pathlib import Path

from bot.journal.verify import verify
from tests.support.standin import EPHEMERAL, Standin

ROOT = Path(__file__).parents[2]
PROGRAM = [sys.executable, "-m", "bot"]
CORNFIELD = ("cornfield.csv", (ROOT / "tests/cases/cornfield.csv").read_bytes())
PATIENCE = 60
"""Seconds for anything at all, so that a slow machine fails nothing."""


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    return found


def words(message):
    """A message's title, description and footer, with their markup."""
    embeds = message["embeds"]
    return "\n".join(f"{it.get('title', '')}\n{it.get('description', '')}\n{footer(it)}" for it in embeds)


def footer(embed):
    return embed.get("footer", {}).get("text", "")


def entry_of(reply):
    return int(re.match(r"#(\d+) · ", footer(reply.embeds[0]))[1])


def is_private(message):
    return bool(message["flags"] & EPHEMERAL)


class Live(Standin):
    def __init__(self, folder):
        super().__init__(ack_deadline=PATIENCE, timeout=PATIENCE)
        self.folder, self.database = folder, folder / "linstock.db"
        self._channels = itertools.count(100)

    async def start(self, **settings):
        env = {"LINSTOCK_DB": str(self.database), "LINSTOCK_RATE_LIMIT": "0", "PYTHONPATH": str(ROOT)} | settings
        self.bot = await self.launch(PROGRAM, env=env, cwd=self.folder)

    async def restart(self, *, kill=False):
        await self.bot.stop(kill=kill)
        await self.start()

    def channel(self):
        """One that has no game yet."""
        return next(self._channels)

    async def seated(self, channel, **settings):
        """A game on the Cornfield roster: user 1 plays the CSA, who move first, and user 2 the USA."""
        await self.slash("game start", {"sides": "CSA, USA", "own_dice": True} | settings, channel=channel)
        await self.slash("roster import", {"file": CORNFIELD}, channel=channel)
        await self.slash("game join", {"side": "CSA"}, channel=channel)
        joined = await self.slash("game join", {"side": "USA"}, channel=channel, user=2)
        if settings.get("fog"):
            await self.post_of(joined, channel)

    async def form(self, path, options, **where):
        """A form cannot follow a deferral, so on a slow machine it may take another try."""
        while "too slow" in (reply := await self.slash(path, options, **where)).text:
            pass
        return reply

    async def post_of(self, reply, channel):
        """The bot's own message about the same entry."""
        mark = footer(reply.embeds[0])
        found = await eventually(
            lambda: [it for it in self.posts if it["channel_id"] == str(channel) and mark in words(it)]
        )
        return found[0]

    async def record(self, channel):
        """The game's entries, once its export has verified."""
        files = (await self.slash("game export", channel=channel)).files
        return verify(next(content for name, content in files.items() if name.endswith(".json"))).entries

    async def _interact(self, kind, data, where, message=None):
        """Waits for what follows a deferral, and not for silence."""
        reply = await super()._interact(kind, data, {"settle": 0, **where}, message)
        await eventually(lambda: all(it["content"] != "Done." for it in reply.messages))
        return reply
