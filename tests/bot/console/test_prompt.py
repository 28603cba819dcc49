from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bot.console.prompt import converse

CTRL_C, CTRL_D = "\x03", "\x04"


async def typing(play, history, keys):
    replies = []
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(f"{keys}quit\r")
        await converse(play.console, history, replies.append)
    return replies


async def test_commands_pasted_together_run_one_by_one(play, tmp_path):
    pasted = "\x1b[200~/delay status:D4 dice:4\n\n/delay status:D5 dice:4\n\x1b[201~\r"
    replies = await typing(play, tmp_path / "history", pasted)
    assert [reply.data["readings"][0]["result"] for reply in replies] == ["accepted", "delayed"]
    assert "+/delay status:D5" in (tmp_path / "history").read_text()


async def test_a_table_is_typed_into_the_form_with_tabs(play, tmp_path):
    add = "/chart add name:Hit dice:d6\r"
    keys = f"{add}x{CTRL_C}{add}Die\tResult\r1-3\tMiss\r4-6\tHit\r{CTRL_D}/chart roll name:Hit dice:3\r"
    _, rolled = await typing(play, tmp_path / "history", keys)
    assert rolled.data["readings"][0]["result"] == "Miss"
