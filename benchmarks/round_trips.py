"""Round trips to PostgreSQL for a click in the real process, counted on the wire. It is not timed."""

import argparse
import asyncio
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.storage.wire import Wire, open_wire
from tests.support.databases import query
from tests.support.postgres import own_server
from tests.support.stand_in.process import BotProcess
from tests.support.stand_in.regulars import GAMES, seat_regulars
from tests.support.stand_in.server import COMPONENT, open_stand_in

REVISIONS = "SELECT coalesce(sum(revision), 0) FROM game_tables"
UNSWEPT = (sys.executable, "-m", "benchmarks.unswept_bot")


async def count(folder: Path, url: str, wire: Wire, moves: int) -> dict[tuple[str, int], list[int]]:
    """By game, and by how many moves the click led to: HAL's are counted with it."""
    trips = defaultdict(list)
    async with (
        open_stand_in() as discord,
        BotProcess(discord, folder, UNSWEPT, PITBOSS_DATABASE_URL=wire.url) as bot,
    ):
        # What the bot reads once it is ready would be counted against an early click.
        await asyncio.sleep(5)
        for regular in seat_regulars(discord, len(GAMES), random.Random(1), timer="faster"):
            for _ in range(moves):
                before, ((revisions,),) = wire.round_trips, query(url, REVISIONS)
                record, played = await regular.move()
                seen = None
                while seen != wire.round_trips:
                    seen = wire.round_trips
                    await asyncio.sleep(0.2)
                if played and record.type == COMPONENT:
                    trips[regular.game, query(url, REVISIONS)[0][0] - revisions].append(seen - before)
        assert not bot.errors
    return trips


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=60, help="in each game")
    moves = parser.parse_args().moves
    with (
        own_server() as server,
        open_wire(url := server.new_database()) as wire,
        tempfile.TemporaryDirectory() as folder,
    ):
        trips = asyncio.run(count(Path(folder), url, wire, moves))
    print(f"{'':12}{'moves':>6}{'clicks':>8}{'median':>8}{'most':>6}")
    for (game, moves), counts in sorted(trips.items()):
        print(f"{game:12}{moves:6}{len(counts):8}{median(counts):8.0f}{max(counts):6}")


if __name__ == "__main__":
    main()
