"""The rate that this checkout holds at a 300 ms round trip, beside what the first release holds with none:

    git worktree add /tmp/released 04180d9
    python -m benchmarks.held_rate /tmp/released

Each side climbs its rates under `benchmarks.load`, and the sides alternate, so that a slow spell of the
machine falls on both. A rate is held if, over all turns, nobody is told "busy" and 99% of answers are sent
within 250 ms, at that rate and at each one below it.
"""

import argparse
import asyncio
import gc
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import psutil

from benchmarks import load
from benchmarks.meter import percentile

TARGET, LONGEST_MS = 2, 250


def climb(rates: list[int], seconds: int, *flags: str) -> list[load.Spell]:
    """The first spell starts the workers and fills the caches, and is left out."""
    words = ["--seconds", str(seconds), "--rates", *map(str, (rates[0], *rates)), *flags]
    with tempfile.TemporaryDirectory() as folder:
        spells = asyncio.run(load.under_load(Path(folder), load.arguments().parse_args(words)))
    gc.collect()
    return spells[1:]


def held(name: str, spells: list[load.Spell]) -> float:
    highest, has_failed = 0.0, False
    for rate in sorted({spell.rate for spell in spells}):
        sent = [each for spell in spells if spell.rate == rate for each in spell.sent]
        busy = sum(spell.busy for spell in spells if spell.rate == rate)
        print(f"{name:10}{rate:6g}{percentile(sent, 0.5):11.0f}{percentile(sent, 0.99):7.0f}{busy:6}")
        has_failed |= bool(busy) or percentile(sent, 0.99) > LONGEST_MS
        highest = highest if has_failed else rate
    return highest


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("released", help="a checkout of the first release")
    parser.add_argument(
        "--rates", type=int, nargs="+", default=[35, 40, 45, 50, 55, 60], help="the release's"
    )
    parser.add_argument("--seconds", type=int, default=15, help="at each rate, in each turn")
    parser.add_argument("--turns", type=int, default=2)
    options = parser.parse_args()
    gc.disable()
    psutil.cpu_times_percent()
    spells = defaultdict(list)
    for _ in range(options.turns):
        spells["released"] += climb(
            options.rates, options.seconds, "--source", options.released, "--round-trip", "0"
        )
        spells["this"] += climb([TARGET * rate for rate in options.rates], options.seconds)
    print(f"\n{'':10}{'rate':>6}{'median ms':>11}{'99th':>7}{'busy':>6}")
    released, this = (held(name, each) for name, each in spells.items())
    print(f"The release holds {released:g} a second, and this checkout {this:g}.")
    print(f"The machine's host took {psutil.cpu_times_percent().steal:.0f}% of the processors' time.")
    if not 0 < released < max(options.rates):
        sys.exit("The release's limit is not among these rates, so nothing can be said. Choose others.")
    return 0 if this >= TARGET * released else 1


if __name__ == "__main__":
    sys.exit(main())
