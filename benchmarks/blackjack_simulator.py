"""Rounds a second on one core, beside the `blackjack-gui` package. Give the peer an environment of its own:

    python -m venv /tmp/peer && /tmp/peer/bin/pip install blackjack-gui==1.8.1
    python -m benchmarks.blackjack_simulator /tmp/peer/bin/blackjack

Both are timed in CPU seconds, in alternating turns, without the peer's start-up or our compiling.
"""

import argparse
import resource
import shutil
import statistics
import subprocess
import sys
import time

from bot.analysis.blackjack.simulator import begin
from bot.analysis.blackjack.simulator.request import Request

TARGET = 350
TURNS = 5
PEER_ROUNDS = 40_000
OUR_ROUNDS = 40_000_000


def peer_seconds(program: str, rounds: int) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    command = [program, "--cli", "--ai", f"--n-games={rounds}", "--stack=1000000000", "--loglevel=INFO"]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    if f"rounds played: {rounds}" not in output:
        sys.exit(f"The peer did not play {rounds} rounds:\n{output}")
    return spent() - before


def peer_rate(program: str) -> float:
    return PEER_ROUNDS / (peer_seconds(program, PEER_ROUNDS + 10) - peer_seconds(program, 10))


def our_rate(request: Request) -> float:
    begin(request).prepare()
    began = time.process_time()
    run = begin(request)
    while run.advance() < 1:
        pass
    run.result()
    return request.rounds / (time.process_time() - began)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("peer", nargs="?", default="blackjack", help="blackjack-gui's program")
    if (program := shutil.which(parser.parse_args().peer)) is None:
        parser.error("blackjack-gui's program was not found; --help says how to install it")
    flat, counting = Request(OUR_ROUNDS), Request(OUR_ROUNDS, spread=(1, 2, 4, 6, 8), index_plays=True)
    turns = [(peer_rate(program), our_rate(flat), our_rate(counting)) for _ in range(TURNS)]
    peer, ours, counted = map(statistics.median, zip(*turns, strict=True))
    print(f"{'blackjack-gui':<36}{peer:>12,.0f} rounds/s")
    print(f"{'Pitboss, six decks dealt to 80%':<36}{ours:>12,.0f} rounds/s{ours / peer:>7,.0f} times")
    print(f"{'Pitboss, spread and index plays':<36}{counted:>12,.0f} rounds/s{counted / peer:>7,.0f} times")
    print(f"Target: {TARGET} times: {'met' if ours >= TARGET * peer else 'missed'}")
    return 0 if ours >= TARGET * peer else 1


if __name__ == "__main__":
    sys.exit(main())
