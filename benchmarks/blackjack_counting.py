"""The simulator beside the first release, with each count, and on two cores:

    git worktree add /tmp/released 04180d9
    python -m benchmarks.blackjack_counting /tmp/released

One core's rates are in CPU seconds, without compiling or working out indices. Short turns alternate, and each
ratio is the median over those turns, so that other work on the machine falls on both sides alike.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from bot.analysis.blackjack.departures import Indices
from bot.analysis.blackjack.index_table import usual_indices
from bot.analysis.blackjack.simulator import begin
from bot.analysis.blackjack.simulator.request import Request
from bot.analysis.blackjack.systems import SYSTEMS
from bot.games.blackjack.rules import Rules

TURNS, WARM_UP_TURNS = 60, 10
ROUNDS = 500_000
LONG_TURNS, LONG_ROUNDS = 7, 100_000_000
NOISE = 0.02
COUNTING_TARGET, WORKERS_TARGET = 0.8, 1.8

# Each tree times itself with the same lines. The first turns also record trips, and are skipped.
TIMING = f"""
import time
from bot.analysis.blackjack.simulator import begin
from bot.analysis.blackjack.simulator.request import Request
run = begin(Request({(TURNS + 1) * ROUNDS}, seed=1))
while True:
    began = time.process_time()
    run.advance()
    print(time.process_time() - began, flush=True)
    input()
"""


class Tree:
    def __init__(self, folder: Path, **environment: str) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-B", "-c", TIMING],
            cwd=folder,
            env={name: value for name, value in os.environ.items() if not name.startswith("NUMBA")}
            | {"PYTHONPATH": str(folder), **environment},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.process.stdout.readline()

    def rate(self) -> float:
        print(file=self.process.stdin, flush=True)
        return ROUNDS / json.loads(self.process.stdout.readline())


class Counter:
    def __init__(self, name: str, indices: Indices) -> None:
        counting = {"system": SYSTEMS[name], "indices": indices}
        self.run = begin(Request((TURNS + 1) * ROUNDS, Rules(), (1, 2, 4, 6, 8), True, seed=1, **counting))
        self.rate()

    def rate(self) -> float:
        began = time.process_time()
        self.run.advance()
        return ROUNDS / (time.process_time() - began)


def wall_rate(workers: int) -> float:
    run = begin(Request(LONG_ROUNDS, seed=1))
    began = time.perf_counter()
    run.finish(workers, lambda done: None)
    return LONG_ROUNDS / (time.perf_counter() - began)


def report_two_cores() -> float:
    """Returns what two workers give. Two unrelated runs side by side show the most that the machine can."""
    turns = []
    with ProcessPoolExecutor(2) as pool:
        for _ in range(LONG_TURNS):
            turns.append((wall_rate(1), wall_rate(2), 2 * min(pool.map(wall_rate, (1, 1)))))
    gains = [[turn[n] / turn[0] for turn in turns] for n in range(3)]
    for name, rates, gain in zip(
        ("One worker", "Two workers", "Two processes"), zip(*turns, strict=True), gains, strict=True
    ):
        spread = f"{min(gain):.2f} to {max(gain):.2f}"
        print(f"{name:<16}{median(rates):>12,.0f} rounds/s{median(gain):>7.2f}  {spread}")
    return median(gains[1])


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("released", type=Path, help="a checkout of the first release")
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    options = parser.parse_args()
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    cache = str(Path(tempfile.gettempdir()) / "pitboss-released-kernel")
    trees = {"Released, flat": Tree(options.released, NUMBA_CACHE_DIR=cache), "Flat": Tree(Path.cwd())}
    runners = trees | {name: Counter(name, usual_indices(SYSTEMS[name], Rules())) for name in options.systems}
    turns = [[runner.rate() for runner in runners.values()] for _ in range(TURNS)][WARM_UP_TURNS:]
    os.sched_setaffinity(0, cores)
    for tree in trees.values():
        tree.process.kill()
    _, flat, *counting = ratios = [median(turn[n] / turn[0] for turn in turns) for n in range(len(runners))]
    for name, rates, ratio in zip(runners, zip(*turns, strict=True), ratios, strict=True):
        print(f"{name:<16}{median(rates):>12,.0f} rounds/s{ratio:>7.2f}")
    two_workers = report_two_cores()
    targets = {
        f"Flat play is no slower, within {NOISE:.0%} of noise": flat >= 1 - NOISE,
        f"Every count runs at {COUNTING_TARGET:.0%} of that": min(counting) >= COUNTING_TARGET,
        f"Two workers give {WORKERS_TARGET} times one": two_workers >= WORKERS_TARGET,
    }
    for target, is_met in targets.items():
        print(f"{target}: {'met' if is_met else 'missed'}")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
