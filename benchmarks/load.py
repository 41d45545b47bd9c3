"""The real process under load on the stand-in: the time to each first answer, and memory.

A third of the tables play each game, half of the cribbage games against the expert, and one member keeps a
simulation running. Actions go out on a fixed schedule whether or not earlier ones have been answered.
An answer is timed twice: from the action's reaching the bot until the answer is sent, and from the member's
tap until Discord has it.
"""

import argparse
import asyncio
import gc
import itertools
import math
import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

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


def next_to_move(turns: Iterator[Regular], count: int) -> Regular:
    """Nobody taps during a reveal, unless everyone is in one."""
    return next((each for each in itertools.islice(turns, count) if not each.is_waiting), None) or next(turns)


def spread(milliseconds: list[float]) -> str:
    return (
        f"median {percentile(milliseconds, 0.5):.0f} ms, 99th {percentile(milliseconds, 0.99):.0f} ms, "
        f"worst {max(milliseconds):.0f} ms"
    )


class Spell(NamedTuple):
    rate: float
    sent: list[float]
    """For each action, the milliseconds until its answer was sent."""
    busy: int
    report: str


async def drive(bot: BotProcess, regulars: list[Regular], rate: float, seconds: float) -> Spell:
    moves, memory, pid, turns = [], [], bot.process.pid, itertools.cycle(regulars)
    began, used, logged = time.perf_counter(), cpu_seconds(pid), len(bot.log)
    pauses = sum(each.pauses_seen for each in regulars)
    count = int(rate * seconds)
    for number in range(count):
        await asyncio.sleep(began + number / rate - time.perf_counter())
        moves.append(asyncio.create_task(next_to_move(turns, len(regulars)).move()))
        if (number + 1) % (count // 5) == 0:
            memory.append(asyncio.create_task(asyncio.to_thread(megabytes, pid)))
    share = (cpu_seconds(pid) - used) / (time.perf_counter() - began)
    records = [record for record, _ in await asyncio.gather(*moves)]
    sent = [1000 * ((each.left_bot_at or math.inf) - each.reached_bot_at) for each in records]
    waits = [1000 * (each.seconds or math.inf) for each in records]
    deferred = sum(each.answer in (DEFERRED_MESSAGE, DEFERRED_UPDATE) for each in records)
    busy = sum("too busy" in each.text for each in records)
    samples = await asyncio.gather(*memory)
    report = (
        f"{rate:g}/s for {seconds:g} s: past 3 s {sum(wait > 3000 for wait in waits)}, deferred {deferred}, "
        f"told busy {busy} of {count}; bot process {share:.0%} of a core\n"
        f"  answer sent: {spread(sent)}\n"
        f"  answer at Discord: {spread(waits)}\n"
        f"  {sum(each.pauses_seen for each in regulars) - pauses} frames of reveals shown, "
        f"{bot.log[logged:].count('reveals are left out')} spells without them logged\n"
        f"  MB at each fifth of the run: resident {[round(rss) for rss, _ in samples]}, "
        f"PSS {[round(pss) for _, pss in samples]}"
    )
    return Spell(rate, sent, busy, report)


async def under_load(folder: Path, options: argparse.Namespace) -> list[Spell]:
    async with open_stand_in(GUILDS) as discord, BotProcess(discord, folder, source=options.source) as bot:
        await come_to_rest(bot, 1.0)
        scores = dict.fromkeys(("your_score", "hal_score") if options.head_start else (), options.head_start)
        regulars = seat_regulars(discord, options.tables, random.Random(1), expert_share=0.5, **scores)
        for regular in regulars:
            if options.slow_dealer and regular.game == "blackjack":
                await discord.slash(regular.who, "blackjack table", pace="slow")
        await move_each(regulars)
        # Otherwise every cribbage game would throw, peg and show in step.
        for moves in range(1, 7):
            await move_each(
                [each for each in regulars if each.game == "cribbage" and each.who.user_id % 7 >= moves]
            )
        discord.network.round_trip, discord.network.uplink_megabits = (
            options.round_trip / 1000,
            options.uplink,
        )
        ((warmed_up,),) = bot.query("SELECT max(id) FROM ledger")
        finished, spells = [], []
        simulating = asyncio.create_task(keep_simulating(bot, finished))
        for rate in options.rates:
            spells.append(await drive(bot, regulars, rate, options.seconds))
            print(spells[-1].report, flush=True)
            await discord.quiet(0.05)
        simulating.cancel()
        ((still_open,),) = bot.query("SELECT count(*) FROM game_tables WHERE is_open")
        ((games,),) = bot.query("SELECT count(*) FROM game_tables WHERE game = 'cribbage' AND NOT is_open")
        settled = "SELECT game, count(*) FROM ledger WHERE kind = 'settle' AND id > ? GROUP BY game"
        print(
            f"bets settled {dict(bot.query(settled, warmed_up))}, {games} games of cribbage finished",
            f"{still_open} tables open, {len(finished)} simulations finished",
            f"{len(bot.errors)} errors and {bot.log.count(' WARNING ')} warnings logged, "
            f"{discord.rest.rate_limited.total()} answers of 429",
            *bot.errors[:3],
            (await bot.pitboss("check"))[1],
            sep="\n",
        )
    return spells


async def idle(folder: Path, tables: int, source: Path) -> None:
    async with open_stand_in(GUILDS) as discord, BotProcess(discord, folder, source=source) as bot:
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


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--rates", type=float, nargs="+", default=[50], help="actions a second, each in turn")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--round-trip", type=float, default=300, help="to Discord and back, in ms")
    parser.add_argument("--uplink", type=float, default=math.inf, help="in Mbit/s")
    parser.add_argument("--slow-dealer", action="store_true", help="blackjack reveals card by card")
    parser.add_argument("--head-start", type=int, default=0, help="both sides' first score at cribbage")
    parser.add_argument(
        "--source",
        type=lambda typed: Path(typed).resolve(strict=True),
        default=Path(__file__).parents[1],
        help="run the bot from another checkout, such as an earlier release",
    )
    parser.add_argument("--idle", action="store_true", help="only open the tables, and watch memory")
    return parser


def main() -> None:
    options = arguments().parse_args()
    # The stand-in keeps every interaction, and its own collections would be timed as the bot's delay.
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        if options.idle:
            asyncio.run(idle(Path(folder), options.tables, options.source))
        else:
            asyncio.run(under_load(Path(folder), options))


if __name__ == "__main__":
    main()
