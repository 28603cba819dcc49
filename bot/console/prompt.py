"""The console at a terminal, with completion and history."""

from collections.abc import AsyncGenerator, Callable, Iterable
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from bot.commands.command import catalogue
from bot.commands.options import matching
from bot.console.console import Console
from bot.console.grammar import Typed, find_command, split_options
from bot.reply import Reply
from rules.refusal import Refusal


async def completions(console: Console, line: str) -> list[tuple[str, str]]:
    """Each pair is a completion, and the end of the line that it takes the place of."""
    typed = Typed.read(line)
    rest = typed.rest + " " * (bool(typed.rest) and line.endswith(" "))
    if rest.lower().startswith("press "):
        return [(label, rest[6:]) for label in matching(rest[6:], await console.buttons(typed.caller))]
    names = ["press ", *(f"/{name} " for name in catalogue().slash)]
    if commands := [name for name in names if name.startswith(rest.lower()) and name != rest.lower()]:
        return [(name, rest) for name in commands]
    try:
        command, text = find_command(rest)
        word = rest.rpartition(" ")[2]
        given = dict(split_options(command, text)) if ":" in text else {}
    except Refusal:
        return []
    specs = command.request.specs()
    found = [
        (f"{name}:", word)
        for name in specs
        if name.startswith(word) and name not in given and not specs[name].option.in_form
    ]
    if given:
        name, value = next(reversed(given.items()))
        option = specs[name].option
        fixed = ("true", "false") if option.kind == "flag" else option.choices
        values = matching(value, fixed) or await console.referee.suggest(
            typed.caller, command.name, name, value, dict(given)
        )
        found += [(it, value + " " * (bool(value) and not word)) for it in values]
    return found


class _Completer(Completer):
    def __init__(self, console: Console) -> None:
        self._console = console

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        return ()  # the prompt asks only the asynchronous way

    async def get_completions_async(self, document: Document, _: CompleteEvent) -> AsyncGenerator[Completion, None]:
        for text, replaced in await completions(self._console, document.text_before_cursor):
            yield Completion(text, -len(replaced))


async def converse(console: Console, history: Path, show: Callable[[Reply], None]) -> None:
    prompt: PromptSession[str] = PromptSession("> ", history=FileHistory(history), completer=_Completer(console))
    print("Try /fire points:7 range:2 mods:night,column or /help. Tab completes, and Ctrl-D leaves.")
    while True:
        try:
            line = await prompt.prompt_async()
            if line.strip().lower().lstrip("/") in ("quit", "exit"):
                return
            if line.strip():
                reply = await console.run(line)
                if reply.form:
                    print(f"{reply.form.title}, then press Esc and Enter.")
                    pasted = await PromptSession[str](multiline=True).prompt_async()
                    reply = await console.fill_in(line, reply.form.button, pasted)
                show(reply)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
