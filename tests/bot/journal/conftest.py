import json

import pytest

from tests.support.fixed_dice import fix_dice


@pytest.fixture
async def records(play, monkeypatch):
    """One fog game's exports: bob's while it is `running`, and the `whole` after its end.

    Entries 5, 7 and 12 each have a public fire and a hidden check. Those of 7 are replayed from 5.
    """

    async def export():
        return json.loads((await play("@bob /game export")).files["game-1.json"])

    fix_dice(monkeypatch)
    await play(
        "@bob /game start sides:CSA, Côte d’Or fog:true",
        "@bob /game join side:CSA",
        "@mac /game join side:Côte d’Or",
        "@mac /unit add name:Gibbon morale:A strength:40",
        '@bob /fire points:30 target:Gibbon note:"½" \\ / 🎲',
        "@bob /undo",
        "@mac press Agree",
        "@bob /fire points:25 target:Gibbon dice:#5",
        "@bob /roll expression:2d6, d10, d6",
        "@bob /roll expression:d6 secret:true",
        "@bob /delay status:D5",
        "@mac /game audit",
        "@bob /fire points:30 target:Gibbon",
    )
    running = await export()
    await play("@bob /game end", "@mac press Agree")
    return {"running": running, "whole": await export()}
