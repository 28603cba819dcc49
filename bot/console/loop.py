"""Reads lines from a terminal or a pipe, and prints the replies."""

import io
import json
import sys
from pathlib import Path

from rich.console import Console as Screen

from bot.console import output
from bot.console.console import Console
from bot.referee import Referee
from bot.reply import Reply, refusal
from bot.store.database import Database
from rules.text import one_line


async def run(path: Path, *, as_json: bool) -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    screen = Screen(soft_wrap=True, highlight=False)

    def show(reply: Reply) -> None:
        files = [output.save(file) for file in reply.message.files]
        if as_json:
            print(json.dumps(output.as_json(reply, files)), flush=True)
        else:
            screen.print(output.as_text(reply, files), end="\n\n")

    async with Database(path) as database:
        console = Console(Referee(database))
        if sys.stdin.isatty() and not as_json:
            from bot.console.prompt import converse  # prompt-toolkit is slow to import

            await converse(console, path.with_suffix(".history"), show)
            return
        for line in filter(one_line, sys.stdin):
            reply = await console.run(line)
            show(refusal("A form cannot open in a pipe. Give file instead.") if reply.form else reply)
