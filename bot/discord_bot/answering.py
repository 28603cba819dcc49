"""The usual answer to a command, sent as plain JSON, and without asking Discord to send the message back.

discord.py's own way takes over a sixth of a command's time, gives up on a dropped connection, and waits past the
deadline between tries. `interaction.response` does not learn of an answer that is sent from here.
"""

import asyncio
from http import HTTPStatus

import aiohttp
import discord
from discord.http import Route, json_or_text
from pydantic_core import to_json

from bot.discord_bot.drawing import Drawing

MOST_TRIES = 5
DEADLINE_SECONDS = 3
PAUSE_SECONDS = 0.4  # so that every try falls within the deadline
ANSWERED_ALREADY = 40060

_MESSAGE = discord.InteractionResponseType.channel_message.value
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_HEADERS = {"Content-Type": "application/json"}


async def send_answer(interaction: discord.Interaction, drawing: Drawing, *, private: bool) -> None:
    if drawing.files:
        await interaction.response.send_message(**drawing.arguments(), ephemeral=private)
        return
    message = {
        "content": drawing.mentions,
        "embeds": [drawing.embed],
        "components": drawing.rows,
        "allowed_mentions": {"parse": [], "users": drawing.ping},
        "flags": _EPHEMERAL if private else 0,
    }
    url = f"{Route.BASE}/interactions/{interaction.id}/{interaction.token}/callback"
    await _post(interaction._session, url, to_json({"type": _MESSAGE, "data": message}))


async def _post(session: aiohttp.ClientSession, url: str, answer: bytes) -> None:
    """Trying again is safe, since Discord takes only one first answer."""
    for tries in range(1, MOST_TRIES + 1):
        try:
            async with session.post(url, data=answer, headers=_HEADERS) as response:
                if response.ok:
                    return
                body = await json_or_text(response)
        except aiohttp.ClientConnectionError:
            if tries == MOST_TRIES:
                raise
            await asyncio.sleep(PAUSE_SECONDS)
            continue
        error = discord.HTTPException(response, body)
        if error.code == ANSWERED_ALREADY and tries > 1:  # an earlier try got through
            return
        pause = _pause_after(response.status, body)
        if pause is None or tries == MOST_TRIES:
            raise error
        await asyncio.sleep(pause)


def _pause_after(status: int, body: object) -> float | None:
    """None if another try would not help. A 429 that names no wait is a ban."""
    if status == HTTPStatus.TOO_MANY_REQUESTS and isinstance(body, dict):
        wait = float(body.get("retry_after", DEADLINE_SECONDS))
        return wait if wait < DEADLINE_SECONDS else None
    return PAUSE_SECONDS if status >= HTTPStatus.INTERNAL_SERVER_ERROR else None
