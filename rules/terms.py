"""Loads a game's glossary from its `terms.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Term:
    name: str
    also: tuple[str, ...] = ()
    """Other spellings and short forms."""
    text: str = ""
    ruling: str = ""
    """How we read something that the printed sheet leaves open."""
    reason: str = ""


@cache
def load_terms(package: str) -> tuple[Term, ...]:
    entries = tomllib.loads(files(package).joinpath("terms.toml").read_text("utf-8"))["term"]
    return tuple(Term(**entry | {"also": tuple(entry.get("also", ()))}) for entry in entries)
