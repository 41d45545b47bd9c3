"""Stores what this release leaves on disk and on screen: python -m tests.operations.releases

Run it once for each release that changes a stored format. Never rewrite an older release's files.
"""

import asyncio
import json
import random
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.support.stand_in.process import BotProcess
from tests.support.stand_in.regulars import seat_regulars
from tests.support.stand_in.server import button, controls, open_stand_in

RELEASES = Path(__file__).parents[1] / "data/releases"
TABLES = 6


def is_in_mid_play(regular):
    if regular.game == "craps":
        return "point is" in regular.message["attachments"][0]["description"].lower()
    if regular.game == "blackjack":
        return button(regular.message, "Hit")
    return any(each.get("label", "").endswith(tuple("♠♥♦♣")) for each in controls(regular.message))


async def record(scratch, folder):
    async with open_stand_in() as discord, BotProcess(discord, scratch) as bot:
        regulars = seat_regulars(discord, TABLES, random.Random(1), timer="faster")
        for regular in regulars:
            for moves in range(500):
                await regular.move()
                await discord.quiet(0.05)
                if moves > (90 if regular.game == "cribbage" else 20) and is_in_mid_play(regular):
                    break
            assert is_in_mid_play(regular), regular.message
            drill = await discord.slash(regular.who, "blackjack train")
            await discord.click(regular.who, drill.shown, controls(drill.shown)[0])
        await bot.stop()
        folder.mkdir(parents=True)
        assert (await bot.pitboss("backup", folder / "pitboss.db"))[0] == 0
        (folder / "messages.json").write_text(
            json.dumps([each.message for each in regulars], indent=1) + "\n"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(record(Path(temporary), RELEASES / version("pitboss")))
