"""The Discord client: it logs in, registers the commands, and hands each interaction to the referee."""

import asyncio
import gc
import logging
import math
import signal
import sqlite3
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.caller import Caller, Options
from bot.commands.command import Command
from bot.discord_bot.callers import caller_of, options_of
from bot.discord_bot.delivery import FAILURES, Delivery
from bot.discord_bot.throttle import Throttle
from bot.discord_bot.tree import command_tree
from bot.referee import Referee, Repeated
from bot.reply import SHARE, Button, Reply, refusal
from bot.settings import Settings
from bot.store.database import Database
from rules.refusal import Refusal
from rules.text import count

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
INTERACTIONS_REMEMBERED = 5000
CLOSING_SECONDS = 3

log = logging.getLogger(__name__)


class Client(discord.AutoShardedClient):
    def __init__(self, referee: Referee, throttle: Throttle) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self._referee, self._throttle = referee, throttle
        self._tree = command_tree(self, self._run_command, self._suggest)
        self._tree.error(self._on_command_error)
        self._seen: dict[int, None] = {}
        self.busy: set[asyncio.Task[Any] | None] = set()

    async def setup_hook(self) -> None:
        await self._tree.sync()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        print(f"Linstock is connecting as {self.user}. Invite it with {invite}", flush=True)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons and forms. Each carries all that it needs in its id."""
        if not interaction.custom_id:
            return
        button = Button.from_id(interaction.custom_id)
        if button.action == SHARE.action:
            await self._share(interaction)
        else:
            await self._serve(interaction, lambda caller: self._referee.press(caller, button, _filled_in(interaction)))

    async def _run_command(self, interaction: discord.Interaction, command: Command, given: dict[str, Any]) -> None:
        async def answer(caller: Caller) -> Reply:
            try:
                options = await options_of(command, given)
            except Refusal as refused:
                return refusal(str(refused))
            return await self._referee.command(caller, command.name, options)

        await self._serve(interaction, answer)

    async def _suggest(self, interaction: discord.Interaction, command: Command, option: str, typed: str) -> list[str]:
        filled: Options = {name: value for name, value in interaction.namespace if isinstance(value, str | int)}
        return await self._referee.suggest(caller_of(interaction), command.name, option, typed, filled)

    async def _serve(self, interaction: discord.Interaction, answer: Callable[[Caller], Awaitable[Reply]]) -> None:
        if self._is_repeat(interaction):
            return
        delivery = Delivery(interaction)
        if wait := self._throttle.wait(interaction.user.id):
            await delivery.send(
                refusal(f"Slow down: too many commands. Try again in {count(math.ceil(wait), 'second')}.")
            )
            return
        self.busy.add(task := asyncio.current_task())
        try:
            reply, reached = await delivery.awaiting(answer(caller_of(interaction))), False
            try:
                reached = await delivery.send(reply)
            finally:
                self._referee.delivered(reply, reached=reached)
        except Repeated:
            pass
        finally:
            self.busy.discard(task)

    async def _share(self, interaction: discord.Interaction) -> None:
        if interaction.message and not self._is_repeat(interaction):
            embeds = [
                embed.set_footer(text=f"Shared by {interaction.user.display_name}")
                for embed in interaction.message.embeds
            ]
            await interaction.response.send_message(embeds=embeds)

    def _is_repeat(self, interaction: discord.Interaction) -> bool:
        """The database knows the changes that were made before a restart. This spares the rest a second answer."""
        if interaction.id in self._seen:
            return True
        self._seen[interaction.id] = None
        if len(self._seen) > INTERACTIONS_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        return False

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        log.error("A command failed outside the referee", exc_info=error)
        if interaction.type is discord.InteractionType.application_command and not interaction.response.is_done():
            await Delivery(interaction).send(
                refusal("Something went wrong on my side. /log shows whether it was saved.")
            )


def _filled_in(interaction: discord.Interaction) -> str:
    data: Any = interaction.data
    return "".join(row["component"]["value"] for row in data.get("components", ()))


async def serve(settings: Settings) -> None:
    """Until SIGTERM or Ctrl-C. Commands that are under way are answered first."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in record.getMessage())
    sys.setswitchinterval(0.001)  # so that odds and pictures, on their own thread, hold nobody up
    async with Database(settings.database) as database:
        referee = Referee(database)
        async with Client(referee, Throttle(settings.linstock_rate_limit)) as client:
            gc.freeze()  # what start-up built lives for ever, and need not be searched for garbage
            running = asyncio.create_task(_connect(client, settings.token))
            running.add_done_callback(lambda _: stop.set())
            while not stop.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), 1)
                if stop.is_set() and (busy := set(filter(None, client.busy))):
                    await asyncio.wait(busy, timeout=CLOSING_SECONDS)
                with suppress(sqlite3.OperationalError):  # it is tried again in a second
                    await referee.outbox.strike_off(database)
            if running.done():
                running.result()
            running.cancel()


async def _connect(client: Client, token: str) -> None:
    try:
        await client.start(token)
    except discord.LoginFailure:
        raise Refusal(
            "Discord refused DISCORD_TOKEN. Reset the token in the developer portal, and copy it again."
        ) from None
    except (*FAILURES, discord.DiscordException, ValueError) as error:
        raise Refusal(f"Could not connect to Discord: {' '.join(str(error).split())}") from None
