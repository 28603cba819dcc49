"""Getting a reply to Discord: in time, with the right privacy, and knowing whether it arrived."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.discord_bot.answering import send_answer
from bot.discord_bot.components import without
from bot.discord_bot.drawing import draw, drawing_of, modal, settled, shared
from bot.messages.reply import Button, Message, Post, Reply, TextLine, refusal

PATIENCE_SECONDS = 1.8  # of Discord's three; most replies are ready long before, and need no deferral
SLOW_UPLOAD_BYTES = 500_000  # the three seconds run on while a first answer's files go up
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_NOT_POSTED = TextLine("⚠ That stands, but I could not post it in the game's channel.")

log = logging.getLogger(__name__)


class Delivery:
    """One interaction's answer."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[bool] | None = None

    async def awaiting(self, work: Awaitable[Reply], *, is_long: bool = False) -> Reply:
        """If the work `is_long`, or proves so, defer in private: nobody knows yet whether its reply may be seen."""
        timer = asyncio.get_running_loop().call_later(0 if is_long else PATIENCE_SECONDS, self._defer)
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
        for notice in reply.notices:
            await send_post(interaction.client, notice)
        if reply.post is None:
            return answered
        posted = await send_post(interaction.client, reply.post)
        if answered and not posted:
            unseen = reply.message.plus(_NOT_POSTED) if reply.own_share else Message("", (_NOT_POSTED,))
            await _attempt(interaction.followup.send(**draw(unseen, "refused"), ephemeral=True))
        return answered and posted

    async def share(self, message: discord.Message) -> None:
        """Post a private reply as it stands."""

        async def repost() -> None:
            embeds = [shared(embed, self._interaction.user.display_name) for embed in message.embeds]
            files = [await attachment.to_file() for attachment in message.attachments]
            await self._interaction.response.send_message(embeds=embeds, files=files)

        if not await _attempt(repost()):
            await self.send(refusal("Discord would not let me post that. Try again."))

    async def withdraw(self) -> None:
        """For a command that proves to have been applied before. If its answer was lost, a deferral got through."""
        if self._deferral and await self._deferral:
            await _attempt(self._interaction.delete_original_response())

    async def apologise(self) -> None:
        """For an error outside the referee, at whatever stage the answer is."""
        interaction = self._interaction
        drawn = draw(
            Message("", (TextLine("Something went wrong on my side. /log shows whether it was saved."),)), "refused"
        )
        response = interaction.response
        if response.is_done() or not await _attempt(response.send_message(**drawn, ephemeral=True)):
            await _attempt(interaction.followup.send(**drawn, ephemeral=True))

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(_attempt(self._interaction.response.defer(ephemeral=True, thinking=True)))

    async def _answer(self, reply: Reply) -> None:
        interaction = self._interaction
        privacy = "refused" if not reply.ok else "private" if reply.private else "public"
        drawing = drawing_of(reply.own_share or reply.message, privacy)
        if not self._deferral and sum(len(file.content) for file in reply.message.files) > SLOW_UPLOAD_BYTES:
            self._defer()
        if self._deferral:
            await self._deferral
            await self._answer_late(reply, drawing.arguments())
            if reply.answered and (question := interaction.message) and not question.flags.ephemeral:
                await _attempt(question.edit(**self._settled(question, reply.answered)))
        elif reply.form:
            await interaction.response.send_modal(modal(reply.form))
        elif reply.turns_page:
            await interaction.response.edit_message(**_as_edit(drawing.arguments()))
        elif reply.answered and (question := interaction.message):
            await interaction.response.edit_message(**self._settled(question, reply.answered))
            await interaction.followup.send(**drawing.arguments(), ephemeral=reply.private)
        else:
            await send_answer(interaction, drawing, private=reply.private)

    def _settled(self, question: discord.Message, how: str) -> dict[str, Any]:
        """The edit that makes a question's message say how it was answered, and takes its buttons away."""
        pressed = Button.from_id(self._interaction.custom_id or "")
        return {"embeds": [settled(embed, how) for embed in question.embeds], "view": without(question, pressed)}

    async def _answer_late(self, reply: Reply, drawn: dict[str, Any]) -> None:
        """A deferral's privacy is fixed, so a public reply follows it and takes its place."""
        interaction = self._interaction
        if reply.form:
            await interaction.edit_original_response(content="I was too slow to open the form. Try once more.")
        elif reply.private:
            await interaction.edit_original_response(**_as_edit(drawn))
        else:
            await interaction.edit_original_response(content="Done.")
            try:
                await interaction.followup.send(**drawn)
            except FAILURES:  # the player, at least, can have it
                await interaction.edit_original_response(**_as_edit(draw(reply.message.plus(_NOT_POSTED), "private")))
                raise
            with suppress(*FAILURES):
                await interaction.delete_original_response()


async def send_post(client: discord.Client, post: Post) -> bool:
    channel = client.get_partial_messageable(int(post.channel))
    return await _attempt(channel.send(**draw(post.message, "public")))


def _as_edit(drawn: dict[str, Any]) -> dict[str, Any]:
    """An edit keeps whatever it does not name."""
    files = drawn.pop("files", [])
    return {"content": None, "view": None, "attachments": files} | drawn


async def _attempt(sending: Awaitable[object]) -> bool:
    try:
        await sending
    except FAILURES as error:
        log.warning("Discord did not take a reply: %s", error)
        return False
    return True
