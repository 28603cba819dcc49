"""Players at the console, in this process."""

from bot.console import output
from bot.console.console import Console
from bot.referee import Referee


class Said(dict):
    """A reply as `--json` prints it. The reply itself is `.reply`."""

    @property
    def text(self):
        return self["text"]

    @property
    def readings(self):
        return [f"{it['table']}|{it['line']}|{it['roll']}|{it['result']}" for it in self["readings"]]

    @property
    def files(self):
        return {file.name: file.content for file in self.reply.message.files}


class Players:
    def __init__(self, database):
        self.database = database
        self.console = Console(Referee(database))

    async def attempt(self, line):
        reply = await self.console.run(line)
        said = Said(output.as_json(reply, []))
        said.reply = reply
        assert "went wrong on my side" not in said.text, line
        return said

    async def __call__(self, *lines):
        """Each line must succeed. Returns the last reply."""
        for line in lines:
            said = await self.attempt(line)
            assert said["ok"], f"{line}\n{said.text}"
        return said

    async def refused(self, line):
        """The refusal's text, once it is known to be private and to have changed nothing."""
        before = await self.stored()
        said = await self.attempt(line)
        assert not said["ok"], f"{line}\n{said.text}"
        assert said["private"]
        assert await self.stored() == before
        return said.text

    async def stored(self, *tables):
        tables = tables or ("games", "channels", "seats", "entries", "records", "lookups", "house_charts")
        return await self.database.read(lambda db: {it: set(db.execute(f"SELECT * FROM {it}")) for it in tables})
