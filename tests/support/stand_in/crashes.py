"""Kills the bot at random moments of play, and checks what survived."""

import asyncio
import json
import random
from collections import Counter

from tests.support.stand_in.process import BotProcess
from tests.support.stand_in.regulars import seat_regulars
from tests.support.stand_in.server import open_stand_in


async def crash_repeatedly(folder, kills, tables, seed):
    """Raises AssertionError at the first loss. Returns counts of what was tried."""
    chance, counts, answered = random.Random(seed), Counter(), set()
    async with open_stand_in() as discord, BotProcess(discord, folder) as bot:
        regulars = seat_regulars(discord, tables, chance, timer="faster")

        async def play(regular):
            record, played = await regular.move()
            if played:
                answered.add(str(record.id))
            return played

        async def keep_playing(regular):
            while True:
                await play(regular)

        async def plays_on(regular):
            for _ in range(30):
                if await play(regular):
                    return
                await asyncio.sleep(0.2)
            raise AssertionError(f"{regular.game} is stuck at {regular.message}\n{bot.log[-2000:]}")

        for _ in range(kills):
            await asyncio.gather(*map(plays_on, regulars))
            playing = [asyncio.create_task(keep_playing(regular)) for regular in regulars]
            await asyncio.sleep(chance.uniform(0.02, 0.6))
            await bot.kill()
            await discord.quiet(0.05)
            for task in playing:
                task.cancel()
            await asyncio.gather(*playing, return_exceptions=True)

            code, report = await bot.pitboss("check", "--json")
            assert code == 0 and json.loads(report)["ok"], report
            stored = {key for (key,) in bot.query("SELECT key FROM applied")}
            assert answered <= stored, f"answered but lost: {answered - stored}"
            unanswered = [each for each in discord.rest.interactions.values() if each.answer is None]
            counts["cut off after their commit"] += sum(str(each.id) in stored for each in unanswered)
            counts["cut off before their commit"] += sum(str(each.id) not in stored for each in unanswered)
            counts["kills"] += 1
            discord.rest.interactions.clear()
            await bot.start()
        await asyncio.gather(*map(plays_on, regulars))
        assert not bot.errors and not discord.rest.violations, (bot.errors, discord.rest.violations)
    return counts + Counter({"answered actions": len(answered)})
