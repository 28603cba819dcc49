"""The series' charts, loaded once."""

from rules.sheet import Sheet

SHEET = Sheet("rules.cwb")
