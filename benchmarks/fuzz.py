"""Fuzzes one parser for crashes and for time, with atheris (`pip install atheris`).

    python -m benchmarks.fuzz balances -max_total_time=30

The parsers are the keys of `EXAMPLES` in tests/support/parsers.py. Other flags go to libFuzzer.
An input's first two bytes can pick a piece of it to repeat, which is what makes a careless pattern slow.
"""

import sys
import tempfile
import time
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bot", "cogs"]):
    from tests.support.parsers import EXAMPLES, read_or_refuse

LONGEST_OPTION, LONGEST_FILE = 6000, 60_000
FILES = ("balances", "stats", "fairness")
MOST_CPU_SECONDS = 1.0


def stretched(data: bytes, longest: int) -> bytes:
    if len(data) < 3 or not 1 <= data[0] <= 8:
        return data
    width, at, rest = data[0], data[1] * (len(data) - 2) // 256, data[2:]
    return rest[:at] + rest[at : at + width] * ((longest - len(rest)) // width) + rest[at:]


def main() -> None:
    name, *flags = sys.argv[1:]
    parser = {each.__name__: each for each in EXAMPLES}[name]
    longest, slowest = LONGEST_FILE if name in FILES else LONGEST_OPTION, 0.0

    def try_one(data: bytes) -> None:
        nonlocal slowest
        began = time.process_time()
        read_or_refuse(parser, stretched(data, longest))
        if (seconds := time.process_time() - began) > slowest:
            slowest = seconds
            print(f"slowest so far: {seconds * 1000:.0f} ms, {data[:200]!r}", flush=True)
        assert seconds < MOST_CPU_SECONDS

    with tempfile.TemporaryDirectory() as corpus:
        for number, example in enumerate(EXAMPLES[parser]):
            Path(corpus, f"{number}").write_bytes(example.encode())
            Path(corpus, f"{number}-stretched").write_bytes(b"\x01\x80" + example.encode())
        atheris.Setup([sys.argv[0], corpus, "-max_len=1000", *flags], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
