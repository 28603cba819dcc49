"""The Discord client: it logs in, registers the commands, and hands each interaction to the referee."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from typing import Any, cast

import discord

from bot.commands.command import Command
from bot.discord_bot.application import PERMISSIONS, faults_of, installs_of
from bot.discord_bot.callers import caller_of, options_of
from bot.discord_bot.delivery import Delivery
from bot.discord_bot.drawing import COMMAND_IDS
from bot.discord_bot.reach import Reach
from bot.discord_bot.throttle import Throttle
from bot.discord_bot.tree import command_tree
from bot.messages.caller import Caller, Options
from bot.messages.reply import SHARE, Button, Reply, TextLine, refusal
from bot.referee import Referee, Repeated
from bot.work.lanes import MOST_HEAVY_JOBS
from bot.work.turns import Turns
from rules.refusal import Refusal
from rules.text import count

UPLOADS_AT_ONCE = 3
"""Of one user. The rest wait their turn before they are fetched."""
INTERACTIONS_REMEMBERED = 5000
CLOSING_SECONDS = 3

log = logging.getLogger(__name__)


class Client(discord.AutoShardedClient):
    def __init__(self, referee: Referee, throttle: Throttle, servers: frozenset[int] = frozenset()) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self._referee, self._throttle, self._servers = referee, throttle, servers
        self._uploads = Turns(at_once=UPLOADS_AT_ONCE, most=MOST_HEAVY_JOBS)
        self._seen: dict[int, None] = {}
        self._busy: set[asyncio.Task[None]] = set()
        self._finishing = False

    async def setup_hook(self) -> None:
        assert self.application
        for fault in faults_of(self.application):
            log.warning(fault)
        tree = command_tree(self, installs_of(self.application), self._run_command, self._suggest)
        tree.error(_on_error)
        COMMAND_IDS.update((command.name, command.id) for command in await tree.sync())
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        print(f"Linstock is connecting as {self.user}. Invite it with {invite}", flush=True)

    async def on_thread_remove(self, thread: discord.Thread) -> None:
        thread.me = None  # discord.py leaves it set

    def dispatch(self, event: str, /, *given: Any, **named: Any) -> None:  # noqa: ANN401
        """The tree serves commands, so a task for `on_interaction` would be wasted on them."""
        if event != "interaction" or given[0].custom_id:
            super().dispatch(event, *given, **named)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons and forms. Each carries all that it needs in its id."""
        custom_id = interaction.custom_id or ""

        async def answer(caller: Caller) -> Reply:
            return await self._referee.press(caller, _pressed(interaction, custom_id), _filled_in(interaction))

        await self._serve(interaction, answer)

    async def finish(self) -> None:
        """Take no more commands, and give those under way a moment to be answered."""
        self._finishing = True
        if self._busy:
            await asyncio.wait(self._busy, timeout=CLOSING_SECONDS)
        for task in self._busy:
            task.cancel()

    async def _run_command(self, interaction: discord.Interaction, command: Command, given: dict[str, Any]) -> None:
        async def answer(caller: Caller) -> Reply:
            return await self._referee.command(caller, command.name, await options_of(command, given))

        async def answer_in_turn(caller: Caller) -> Reply:
            async with self._uploads.of(caller.user):
                return await answer(caller)

        if any(isinstance(value, discord.Attachment) for value in given.values()):
            await self._serve(interaction, answer_in_turn, is_long=True)
        else:
            await self._serve(interaction, answer)

    async def _suggest(self, interaction: discord.Interaction, command: Command, option: str, typed: str) -> list[str]:
        if not self._plays_in(interaction):
            return []
        filled: Options = {name: value for name, value in interaction.namespace if isinstance(value, str | int)}
        return await self._referee.suggest(
            caller_of(interaction, Reach(interaction)), command.name, option, typed, filled
        )

    async def _serve(
        self, interaction: discord.Interaction, answer: Callable[[Caller], Awaitable[Reply]], *, is_long: bool = False
    ) -> None:
        if self._is_repeat(interaction):
            return
        delivery, task = Delivery(interaction), cast(asyncio.Task[None], asyncio.current_task())
        self._busy.add(task)
        try:
            self._admit(interaction)
            if interaction.message and interaction.custom_id == SHARE.custom_id:
                async with self._uploads.of(str(interaction.user.id)):  # it fetches the message's files
                    await delivery.share(interaction.message)
            else:
                reach = Reach(interaction)
                reply = await delivery.awaiting(answer(caller_of(interaction, reach)), is_long=is_long)
                if reach.advice and (reply.post or not reply.ok):
                    reply = reply.plus(TextLine(reach.advice))
                await self._deliver(delivery, reply)
        except Repeated:
            await delivery.withdraw()
        except Refusal as refused:
            await delivery.send(refusal(str(refused)))
        except Exception as error:
            await _on_error(interaction, error)
        finally:
            self._busy.discard(task)

    def _plays_in(self, interaction: discord.Interaction) -> bool:
        return not self._servers or interaction.guild_id in self._servers

    def _admit(self, interaction: discord.Interaction) -> None:
        if not self._plays_in(interaction):
            raise Refusal("My host lets me play only in certain servers, and this is not one of them.")
        if self._finishing:
            raise Refusal("I am shutting down, so nothing was done. Try again when I am back.")
        if wait := self._throttle.wait(interaction.user.id):
            raise Refusal(f"Slow down: too many commands. Try again in {count(math.ceil(wait), 'second')}.")

    async def _deliver(self, delivery: Delivery, reply: Reply) -> None:
        reached = False
        try:
            reached = await delivery.send(reply)
        finally:
            self._referee.delivered(reply, reached=reached)

    def _is_repeat(self, interaction: discord.Interaction) -> bool:
        """The database knows the changes that were made before a restart. This spares the rest a second answer."""
        if interaction.id in self._seen:
            return True
        self._seen[interaction.id] = None
        if len(self._seen) > INTERACTIONS_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        return False


async def _on_error(interaction: discord.Interaction, error: Exception) -> None:
    log.error("A command failed outside the referee", exc_info=error)
    if interaction.type is not discord.InteractionType.autocomplete:
        await Delivery(interaction).apologise()


def _pressed(interaction: discord.Interaction, custom_id: str) -> Button:
    """What is picked in a menu is its argument."""
    button, data = Button.from_id(custom_id), cast(dict[str, Any], interaction.data)
    return button._replace(argument=",".join(data["values"])) if data.get("values") else button


def _filled_in(interaction: discord.Interaction) -> str:
    data: Any = interaction.data
    return "".join(row["component"]["value"] for row in data.get("components", ()))
