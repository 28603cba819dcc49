"""Trying a first answer again, against a loopback server that fails to a script."""

from types import SimpleNamespace

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.discord_bot import answering
from bot.discord_bot.drawing import drawing_of
from bot.messages.reply import Message

DEADLINE_SECONDS = 3
TAKEN, DROPPED, DOWN, BANNED = (204, None), (0, None), (503, "Unavailable"), (429, "<html>Cloudflare</html>")
LIMITED, LIMITED_TOO_LONG = (429, {"retry_after": 0.25}), (429, {"retry_after": 8})
EXPIRED, ANSWERED_ALREADY = (404, {"code": 10062}), (400, {"code": 40060})


@pytest.fixture
async def script(monkeypatch):
    heard, pauses, responses = [], [], []

    async def respond(request):
        heard.append(await request.json())
        status, body = responses.pop(0)
        if not status:
            request.transport.abort()
        if isinstance(body, dict):
            response = web.json_response(body, status=status)
            response.charset = None  # as Discord sends it
            return response
        return web.Response(status=status or 204, text=body)

    async def pause(seconds):
        pauses.append(seconds)

    app = web.Application()
    app.router.add_post("/interactions/1/secret-token/callback", respond)
    async with TestServer(app) as server, aiohttp.ClientSession() as session:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("")))
        monkeypatch.setattr(answering, "asyncio", SimpleNamespace(sleep=pause))
        interaction = SimpleNamespace(id=1, token="secret-token", _session=session)

        async def answer(*given):
            responses.extend(given)
            await answering.send_answer(
                interaction, drawing_of(Message("Fire: 56 → 2½", ping=("2",)), "private"), private=True
            )

        yield SimpleNamespace(answer=answer, heard=heard, pauses=pauses)


@pytest.mark.parametrize("fault", [DROPPED, DOWN, LIMITED], ids=["dropped", "down", "limited"])
async def test_four_faults_are_outlasted_within_the_deadline(script, fault):
    await script.answer(*[fault] * 4, TAKEN)
    assert [(it["data"]["embeds"][0]["title"], it["data"]["flags"]) for it in script.heard] == [
        ("Fire: 56 → 2½", 64)
    ] * 5
    assert script.heard[-1]["data"]["content"] == "<@2>"
    assert 0 < sum(script.pauses) < DEADLINE_SECONDS


async def test_a_rate_limit_is_waited_out_for_as_long_as_it_says(script):
    await script.answer(LIMITED, TAKEN)
    assert script.pauses == [0.25]


@pytest.mark.parametrize("fault", [DROPPED, DOWN, LIMITED], ids=["dropped", "down", "limited"])
async def test_the_fifth_fault_is_final_and_does_not_name_the_token(script, fault):
    with pytest.raises((discord.HTTPException, aiohttp.ClientError)) as raised:
        await script.answer(*[fault] * 5, TAKEN)
    assert len(script.heard) == 5
    assert "secret-token" not in str(raised.value)


@pytest.mark.parametrize(
    "fault", [BANNED, LIMITED_TOO_LONG, EXPIRED, ANSWERED_ALREADY], ids=["banned", "limited", "expired", "answered"]
)
async def test_a_refusal_that_will_last_is_not_tried_again(script, fault):
    with pytest.raises(discord.HTTPException):
        await script.answer(fault, TAKEN)
    assert len(script.heard) == 1


async def test_an_answer_that_arrived_before_the_connection_dropped_counts_as_sent(script):
    await script.answer(DROPPED, ANSWERED_ALREADY)
    assert len(script.heard) == 2
