"""The game's charts, loaded once."""

from rules.sheet import Sheet

SHEET = Sheet("rules.furious_reason")
