"""A journal entry while its command is still running."""

from collections import defaultdict

from bot.journal.entry import PUBLIC, Json
from rules.chart import Reading
from rules.dice import Throw


class Draft:
    """Everything is said `to` an audience. Leaving that out means whoever may know of the command at all."""

    def __init__(self) -> None:
        self.parts: dict[str, Json] = defaultdict(dict, {PUBLIC: {"lines": [], "readings": []}})
        self.audience = PUBLIC

    def headline(self, text: str, to: str = PUBLIC) -> None:
        self.parts[to or self.audience]["title"] = text

    def say(self, text: str, label: str = "", *, to: str = PUBLIC, seat: int = 0) -> None:
        """With `seat`, the line begins with that person's name, which the journal itself never holds."""
        line: Json = {"text": text} | ({"label": label} if label else {}) | ({"seat": seat} if seat else {})
        to = to or self.audience
        self.add("lines", line | {"at": self._place} if to else line, to)

    def proclaim(self, headline: str, text: str) -> None:
        """Tell everyone, even if the entry is sealed. The headline serves only then."""
        self.parts[PUBLIC].setdefault("title", headline)
        self.parts[PUBLIC]["lines"].append({"text": text})

    def warn(self, text: str, to: str = PUBLIC) -> None:
        self.say(f"⚠ {text}", to=to)

    def threw(self, throw: Throw, **more: object) -> None:
        dice = {"die": throw.die, "roll": throw.roll, "source": throw.source, "faces": throw.faces, "at": self._place}
        self.add("dice", dice | more, throw.audience)

    def read(self, reading: Reading, label: str, working: str, **more: object) -> None:
        """Record a reading for those who saw its dice."""
        throw = reading.throw
        self.threw(throw, chart=reading.chart or reading.table, cell=reading.cell, **more)
        shape = {"table": reading.table, "line": reading.line, "roll": throw.roll, "result": reading.result}
        self.add("readings", shape, throw.audience)
        self.say(working, label, to=throw.audience)

    def add(self, field: str, item: object, to: str = PUBLIC) -> None:
        self.parts[to or self.audience].setdefault(field, []).append(item)

    @property
    def _place(self) -> int:
        return len(self.parts[PUBLIC]["lines"])
