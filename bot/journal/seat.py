"""The journal names seats, and never people."""

from typing import NamedTuple

from bot.journal.audience import Audience


class Seat(NamedTuple):
    """A person's place in one game. Anyone who has acted in it has one, joined or not."""

    number: int
    user: str = ""
    name: str = ""
    role: str = ""
    """A side, the referee, or nothing."""
    held: tuple[str, ...] = ()
    """Every role that he has had."""
    keeps: tuple[str, ...] = ()
    """The sides whose orders he wrote while nobody played them."""
    vacated: bool = False
    """He did not leave of his own accord."""
    expected: bool = False
    """The game was started by him or for him, so a side is kept for him."""

    @property
    def audience(self) -> Audience:
        """Those who share his secrets."""
        return Audience(self.role) if self.role else Audience.of_seat(self.number)

    @property
    def title(self) -> str:
        return self.name or f"Seat {self.number}"
