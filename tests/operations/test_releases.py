import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.operations.releases import RELEASES, TABLES
from tests.support.stand_in.process import BotProcess
from tests.support.stand_in.regulars import seat_regulars
from tests.support.stand_in.server import open_stand_in

BALANCES = "SELECT guild_id, user_id, balance_cents FROM accounts ORDER BY 1, 2"


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
async def test_what_a_release_stored_opens_whole_and_its_buttons_play_on(tmp_path, release):
    with closing(sqlite3.connect(shutil.copy(release / "pitboss.db", tmp_path))) as stored:
        balances = stored.execute(BALANCES).fetchall()
    async with open_stand_in() as discord, BotProcess(discord, tmp_path, PITBOSS_HISTORY_DAYS="0") as bot:
        assert bot.query(BALANCES) == balances
        tables = bot.query("SELECT id, interaction_id FROM game_tables WHERE is_open ORDER BY id")
        assert len(tables) == TABLES
        regulars = seat_regulars(discord, TABLES, random.Random(1))
        for regular, message in zip(
            regulars, json.loads((release / "messages.json").read_text()), strict=True
        ):
            discord.rest.messages[message["id"]] = regular.message = message
            for _ in range(6):
                await regular.move()
                await discord.quiet(0.05)
            for command in ("blackjack train", "blackjack review", "cribbage stats", "bank history", "stats"):
                assert (await discord.slash(regular.who, command)).answer
        await discord.quiet()
        for table_id, latest in tables:
            assert bot.query("SELECT interaction_id FROM game_tables WHERE id = ?", table_id) != [(latest,)]
        assert (await bot.pitboss("check"))[0] == 0
        assert not bot.errors
