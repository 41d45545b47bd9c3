"""The real process under load on the stand-in: the time to each first answer, and memory.

A third of the tables play each game, half of the cribbage games against the expert, and one member keeps a
simulation running. Actions go out on a fixed schedule whether or not earlier ones have been answered.
"""

import argparse
import asyncio
import gc
import itertools
import random
import tempfile
import time
from pathlib import Path

from benchmarks.clicks import come_to_rest
from benchmarks.meter import cpu_seconds, megabytes, percentile
from tests.support.stand_in.process import BotProcess, until
from tests.support.stand_in.regulars import Regular, seat_regulars
from tests.support.stand_in.rest import DEFERRED_MESSAGE, DEFERRED_UPDATE
from tests.support.stand_in.server import Who, open_stand_in

GUILDS = [number << 22 for number in range(1, 51)]
SIMULATION = {"bets": "pass, odds, come, place 6, place 8", "passes": 150_000_000}


async def move_each(regulars: list[Regular]) -> None:
    for start in range(0, len(regulars), 4):
        await asyncio.gather(*(regular.move() for regular in regulars[start : start + 4]))


async def keep_simulating(bot: BotProcess, finished: list[str]) -> None:
    while True:
        run = await bot.discord.slash(Who(), "craps simulate", **SIMULATION)
        await until(lambda run=run: run.shown and run.shown["attachments"], 600)
        finished.append(run.text)


async def drive(bot: BotProcess, regulars: list[Regular], rate: float, seconds: float) -> str:
    moves, memory, pid = [], [], bot.process.pid
    began, used = time.perf_counter(), cpu_seconds(pid)
    count = int(rate * seconds)
    for number, regular in zip(range(count), itertools.cycle(regulars), strict=False):
        await asyncio.sleep(began + number / rate - time.perf_counter())
        moves.append(asyncio.create_task(regular.move()))
        if (number + 1) % (count // 5) == 0:
            memory.append(asyncio.create_task(asyncio.to_thread(megabytes, pid)))
    share = (cpu_seconds(pid) - used) / (time.perf_counter() - began)
    results = await asyncio.gather(*moves)
    waits = [1000 * (record.seconds or float("inf")) for record, _ in results]
    deferred = sum(record.answer in (DEFERRED_MESSAGE, DEFERRED_UPDATE) for record, _ in results)
    busy = sum("too busy" in record.text for record, _ in results)
    samples = await asyncio.gather(*memory)
    return (
        f"{rate:g}/s for {seconds:g} s: median {percentile(waits, 0.5):.0f} ms, "
        f"99th {percentile(waits, 0.99):.0f} ms, worst {max(waits):.0f} ms, "
        f"past 3 s {sum(wait > 3000 for wait in waits)}, deferred {deferred}, told busy {busy} of {count}; "
        f"bot process {share:.0%} of a core\n"
        f"  MB at each fifth of the run: resident {[round(rss) for rss, _ in samples]}, "
        f"PSS {[round(pss) for _, pss in samples]}"
    )


async def under_load(folder: Path, tables: int, rates: list[float], seconds: float) -> None:
    async with open_stand_in(GUILDS) as discord, BotProcess(discord, folder) as bot:
        await come_to_rest(bot, 1.0)
        regulars = seat_regulars(discord, tables, random.Random(1), expert_share=0.5)
        await move_each(regulars)
        # Otherwise every cribbage game would throw, peg and show in step.
        for moves in range(1, 7):
            await move_each(
                [each for each in regulars if each.game == "cribbage" and each.who.user_id % 7 >= moves]
            )
        finished = []
        simulating = asyncio.create_task(keep_simulating(bot, finished))
        for rate in rates:
            print(await drive(bot, regulars, rate, seconds), flush=True)
            await discord.quiet(0.05)
        simulating.cancel()
        ((still_open,),) = bot.query("SELECT count(*) FROM game_tables WHERE is_open")
        print(
            f"{still_open} tables open, {len(finished)} simulations finished, {len(bot.errors)} errors logged"
        )
        print(
            f"{bot.log.count(' WARNING ')} warnings",
            *bot.errors[:3],
            (await bot.pitboss("check"))[1],
            sep="\n",
        )


async def idle(folder: Path, tables: int) -> None:
    async with open_stand_in(GUILDS) as discord, BotProcess(discord, folder) as bot:
        await come_to_rest(bot, 1.0)
        print(f"no tables: {megabytes(bot.process.pid)[0]:.0f} MB resident")
        regulars = seat_regulars(discord, tables, random.Random(1), games=("cribbage",))
        for done in range(0, tables, tables // 5):
            await move_each(regulars[done : done + tables // 5])
            ((count,),) = bot.query("SELECT count(*) FROM game_tables WHERE is_open")
            print(f"{count} tables just opened: {megabytes(bot.process.pid)[0]:.0f} MB", flush=True)
        await bot.stop()
        await bot.start()
        await come_to_rest(bot, 1.0)
        print(f"the same tables, idle, after a restart: {megabytes(bot.process.pid)[0]:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--rates", type=float, nargs="+", default=[50], help="actions a second, each in turn")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--idle", action="store_true", help="only open the tables, and watch memory")
    options = parser.parse_args()
    # The stand-in keeps every interaction, and its own collections would be timed as the bot's delay.
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        if options.idle:
            asyncio.run(idle(Path(folder), options.tables))
        else:
            asyncio.run(under_load(Path(folder), options.tables, options.rates, options.seconds))


if __name__ == "__main__":
    main()
