"""Getting a reply to Discord: in time, with the right privacy, and knowing whether it arrived."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.discord_bot.drawing import draw, modal
from bot.reply import Line, Message, Reply

PATIENCE_SECONDS = 1.8  # of Discord's three; most replies are ready long before, and need no deferral
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

log = logging.getLogger(__name__)


class Delivery:
    """One interaction's answer."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[bool] | None = None

    async def awaiting(self, work: Awaitable[Reply]) -> Reply:
        """If the work runs long, defer in private: nobody knows yet whether its reply may be seen."""
        timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._defer)
        try:
            return await work
        finally:
            timer.cancel()

    async def send(self, reply: Reply) -> bool:
        """Returns whether every part arrived. The public part is tried even if the answer failed."""
        interaction = self._interaction
        answered = await _attempt(self._answer(reply))
        if answered and reply.aside:
            answered = await _attempt(interaction.followup.send(**draw(reply.aside, "private"), ephemeral=True))
        if reply.post is None:
            return answered
        channel = interaction.client.get_partial_messageable(int(reply.post.channel))
        posted = await _attempt(channel.send(**draw(reply.post.message, "public")))
        if answered and not posted:
            warning = Message("", (Line("⚠ That stands, but I could not post it in the game's channel."),))
            await _attempt(interaction.followup.send(**draw(warning, "refused"), ephemeral=True))
        return answered and posted

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(_attempt(self._interaction.response.defer(ephemeral=True, thinking=True)))

    async def _answer(self, reply: Reply) -> None:
        interaction = self._interaction
        drawn = draw(reply.message, "refused" if not reply.ok else "private" if reply.private else "public")
        if self._deferral:
            await self._deferral
            await self._answer_late(reply, drawn)
        elif reply.form:
            await interaction.response.send_modal(modal(reply.form))
        elif reply.turns_page:
            drawn.setdefault("view", None)
            await interaction.response.edit_message(attachments=drawn.pop("files", []), **drawn)
        else:
            await interaction.response.send_message(**drawn, ephemeral=reply.private)

    async def _answer_late(self, reply: Reply, drawn: dict[str, Any]) -> None:
        """A deferral's privacy is fixed, so a public reply follows it and takes its place."""
        interaction = self._interaction
        if reply.form:
            await interaction.edit_original_response(content="I was too slow to open the form. Try once more.")
        elif reply.private:
            await interaction.edit_original_response(attachments=drawn.pop("files", []), **drawn)
        else:
            await interaction.edit_original_response(content="Done.")
            await interaction.followup.send(**drawn)
            with suppress(*FAILURES):
                await interaction.delete_original_response()


async def _attempt(sending: Awaitable[object]) -> bool:
    try:
        await sending
    except FAILURES as error:
        log.warning("Discord did not take a reply: %s", error)
        return False
    return True
