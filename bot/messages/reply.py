"""A reply as a neutral value. All of its text is plain: Discord and the console each draw it their own way."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum, StrEnum, auto
from itertools import groupby
from typing import Any, NamedTuple

from rules.refusal import NotNow


class Style(StrEnum):
    """A journal stores these values."""

    PLAIN = ""
    BOLD = "bold"
    """What to do on the map."""
    WORKING = "working"
    """How a result came about, set apart after the rest. Neighbours with the same label stand under it together."""
    SMALL = "small"
    """On record, but out of the way."""
    COMMAND = "command"
    """Its label is a command, which can be tapped."""


class Tone(StrEnum):
    """How it went, as a colour. The words say it too. A journal stores these values."""

    NONE = ""
    NO_EFFECT = "no-effect"
    LOSS = "loss"
    SETBACK = "setback"
    DISASTER = "disaster"
    TRIUMPH = "triumph"


class Look(Enum):
    PLAIN = auto()
    LIKELY = auto()
    DESTROYS = auto()


class TextLine(NamedTuple):
    text: str
    label: str = ""
    fixed: bool = False
    """Set in a fixed-width font, to line up with its neighbours."""
    style: Style = Style.PLAIN
    time: datetime | None = None
    """Follows the text, in the reader's own time zone."""
    channel: str = ""
    """Follows the text, as a link to that channel."""


class Menu(NamedTuple):
    """Buttons that share one are drawn as its options, and differ only in their argument."""

    prompt: str
    many: bool = False
    """Several may be picked. Their arguments then come together, with commas between."""


class Button(NamedTuple):
    """Everything that a press needs is in its id, so a button outlives a restart."""

    label: str
    action: str
    game: int = 0
    entry: int = 0
    argument: str = ""
    look: Look = Look.PLAIN
    menu: Menu | None = None

    @property
    def custom_id(self) -> str:
        return f"{self.action}:{self.game}:{self.entry}:{self.argument}"

    @classmethod
    def from_id(cls, custom_id: str) -> "Button":
        action, game, entry, argument = custom_id.split(":", 3)
        return cls("", action, int(game), int(entry), argument)


SHARE = Button("Share", "share")
"""Posts the private message that it is on, as it stands."""


class File(NamedTuple):
    name: str
    content: bytes
    alt_text: str = ""
    """Only a picture has any."""
    as_text: str = ""
    """What a terminal shows in a picture's place."""


class Message(NamedTuple):
    title: str
    lines: tuple[TextLine, ...] = ()
    footer: str = ""
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    ping: tuple[str, ...] = ()
    tone: Tone = Tone.NONE

    def plus(self, *lines: TextLine) -> "Message":
        return self._replace(lines=self.lines + lines) if lines else self

    @property
    def body(self) -> tuple[TextLine, ...]:
        return tuple(line for line in self.lines if line.style is not Style.WORKING)

    @property
    def working(self) -> list[tuple[str, list[str]]]:
        """Each heading, with its lines."""
        steps = groupby((line for line in self.lines if line.style is Style.WORKING), lambda line: line.label)
        return [(heading, [line.text for line in lines if line.text]) for heading, lines in steps]

    @property
    def text(self) -> str:
        rows = [
            self.title,
            *(f"{line.label}  {said(line)}".strip() if line.label else said(line) for line in self.body),
        ]
        for heading, details in self.working:
            rows += [heading, *(f"  {detail}" for detail in details)]
        return "\n".join([*rows, self.footer]).strip("\n")


def said(line: TextLine) -> str:
    """Its text and any time, for a reader whose time zone is not known."""
    return f"{line.text} {line.time:%Y-%m-%d %H:%M} UTC".lstrip() if line.time else line.text


class Post(NamedTuple):
    """A message of the bot's own, which shows nothing of what was typed."""

    channel: str
    message: Message


class Form(NamedTuple):
    """Asks for one option that is too long to type in a command."""

    title: str
    label: str
    button: Button
    text: str = ""
    """What it opens with."""


@dataclass(frozen=True)
class Reply:
    message: Message
    private: bool = True
    ok: bool = True
    aside: Message | None = None
    """What only this player may see, after a public message."""
    post: Post | None = None
    form: Form | None = None
    turns_page: bool = False
    """It takes the place of the message whose button was pressed."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """For scripts: readings, totals, odds."""
    game: int = 0
    entry: int = 0
    reminds_of: tuple[int, ...] = ()
    """Earlier entries whose own replies were lost."""
    scrub: bool = False
    """What the command deleted must leave the disk before this is sent."""
    then: Callable[[sqlite3.Connection, "Reply"], "Reply"] | None = None
    """Slow work that completes the reply once the change is saved."""
    notices: tuple[Post, ...] = ()
    """For other channels that are concerned."""
    own_share: Message | None = None
    """What the message adds to the post. A player who has the post before him needs no more than this."""
    answered: str = ""
    """How the question was answered. Its message gains this line, and loses the buttons that asked it."""
    private_word: Message | None = None
    """What was added for the caller alone, besides his side's share of the entry."""
    earlier: tuple[int, ...] = ()
    """The entries before `entry` that this also answers for."""

    @property
    def entries(self) -> tuple[int, ...]:
        return (*self.earlier, self.entry) if self.entry else ()

    def plus(self, *lines: TextLine, files: tuple[File, ...] = ()) -> "Reply":
        """Add to the message, and to its public copy."""

        def add(message: Message) -> Message:
            return message.plus(*lines)._replace(files=message.files + files)

        return replace(
            self, message=add(self.message), post=self.post and Post(self.post.channel, add(self.post.message))
        )


def lines(texts: Iterable[str]) -> tuple[TextLine, ...]:
    return tuple(map(TextLine, texts))


def refusal(text: str, buttons: tuple[Button, ...] = ()) -> Reply:
    return Reply(Message("", lines(text.split("\n")), buttons=buttons), ok=False)


class RefusalWithWayOut(NotNow):
    """It offers buttons for what the player may want instead."""

    def __init__(self, text: str, buttons: tuple[Button, ...] = ()) -> None:
        super().__init__(text)
        self.buttons = buttons


class NothingToDo(Exception):
    """Ends a command with a private word. It is no refusal, but nothing is saved."""


@dataclass
class Question(Exception):
    """Ends a command until one of the `deciders` presses a button. Then it runs again."""

    message: Message
    deciders: frozenset[str]
    choices: dict[str, dict[str, str]]
    """Each button's label, and the options that it sets."""
    game: int = 0
    terms: str = ""
    """What exactly is being agreed to. If that has changed by the time of the press, the press is refused."""
    post_in: str = ""
    """The channel where others will see it, when it is theirs to answer."""
    form: str = ""
    """Instead of buttons, a form to fill in the option of this name."""
    text: str = ""
    """What the form opens with."""
    mend: bool = False
    """What was typed has faults, which the message names. It is a refusal, with a button that opens the form."""
    discreet: bool = False
    """What was typed must not be seen, so the question is posted apart."""
    destroys: bool = False
    """Saying yes loses something for good."""
