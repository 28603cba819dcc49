"""Buttons and menus as Discord takes them."""

from collections import defaultdict
from typing import Any

import discord

from bot.journal.entry import Json
from bot.messages.reply import Button, Look, Menu
from rules.text import shorten

BUTTONS_IN_A_ROW = 5
MOST_ROWS = 5
MOST_OPTIONS = 25
LONGEST_LABEL = 80

_STYLES = {
    Look.PLAIN: discord.ButtonStyle.secondary.value,
    Look.LIKELY: discord.ButtonStyle.primary.value,
    Look.DESTROYS: discord.ButtonStyle.danger.value,
}


class Components(discord.ui.View):
    """Only the look of them. A press is served from its id, so discord.py need neither build nor keep items."""

    def __init__(self, rows: list[Json]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[Json]:
        return self._rows


def rows_of(buttons: tuple[Button, ...]) -> list[Json]:
    """Menus first, each in a row of its own."""
    menus: dict[Menu, list[Button]] = defaultdict(list)
    plain = []
    for button in buttons:
        if button.menu:
            menus[button.menu].append(button)
        else:
            plain.append(_button(button))
    rows = [[_select(menu, options[:MOST_OPTIONS])] for menu, options in menus.items()]
    rows += (plain[start : start + BUTTONS_IN_A_ROW] for start in range(0, len(plain), BUTTONS_IN_A_ROW))
    return [{"type": discord.ComponentType.action_row.value, "components": row} for row in rows[:MOST_ROWS]]


def without(message: discord.Message, pressed: Button) -> Components | None:
    """The message's own, less all that asked the same question as the one that was pressed."""
    question = pressed._replace(argument="").custom_id
    rows = []
    for row in (dict(row.to_dict()) for row in message.components):
        parts: Any = row.get("components", ())
        if kept := [part for part in parts if not part.get("custom_id", "").startswith(question)]:
            rows.append({"type": row["type"], "components": kept})
    return Components(rows) if rows else None


def _button(button: Button) -> Json:
    return {
        "type": discord.ComponentType.button.value,
        "style": _STYLES[button.look],
        "label": shorten(button.label, LONGEST_LABEL),
        "custom_id": button.custom_id,
    }


def _select(menu: Menu, options: list[Button]) -> Json:
    """Its id has no argument. The values that are picked take that place."""
    return {
        "type": discord.ComponentType.select.value,
        "custom_id": options[0]._replace(argument="").custom_id,
        "placeholder": shorten(menu.prompt, LONGEST_LABEL),
        "max_values": len(options) if menu.many else 1,
        "options": [{"label": shorten(it.label, LONGEST_LABEL), "value": it.argument} for it in options],
    }
