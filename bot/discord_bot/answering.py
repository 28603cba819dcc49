"""The usual answer to a command, sent as plain JSON, and without asking Discord to send the message back.

discord.py builds objects for both, which takes about a sixth of a command's whole time. This uses its private names,
which is why its minor version is pinned. `interaction.response` does not learn of an answer that is sent this way.
"""

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.discord_bot.drawing import Drawing

_PATH = "/interactions/{webhook_id}/{webhook_token}/callback"
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value


async def send_answer(interaction: discord.Interaction, drawing: Drawing, *, private: bool) -> None:
    if drawing.files or drawing.ping:
        await interaction.response.send_message(**drawing.arguments(), ephemeral=private)
        return
    message = {
        "embeds": [drawing.embed],
        "components": drawing.rows,
        "allowed_mentions": {"parse": []},
        "flags": _EPHEMERAL if private else 0,
    }
    route = Route("POST", _PATH, webhook_id=interaction.id, webhook_token=interaction.token)
    answer = {"type": discord.InteractionResponseType.channel_message.value, "data": message}
    await async_context.get().request(route, interaction._session, payload=answer)
