import pytest
import pytest_asyncio

from tests.support.live import Live


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    async with Live(tmp_path_factory.mktemp("live")) as live:
        await live.start()
        yield live


@pytest_asyncio.fixture(loop_scope="module")
async def discord(running):
    """A module's tests share one bot. None may make it log a traceback, or send what Discord finds malformed."""
    if running.bot.process.returncode is not None:  # an earlier test failed, which need not fail this one
        await running.start()
    logged, rejected = len(running.bot.log), len(running.rejections)
    bot = running.bot
    yield running
    assert "Traceback" not in bot.log[logged:] + (running.bot.log if running.bot is not bot else "")
    assert not [str(it) for it in running.rejections[rejected:] if it.code in (50035, 50006, 40005)]


@pytest.fixture
def here(running):
    return running.channel()
