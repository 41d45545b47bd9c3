"""A casino night of 200 or a club night of 20 on the stand-in, through 20 `kill -9`s."""

import argparse
import asyncio
import logging
import tempfile
from pathlib import Path

from tests.events.trial import crash_through_event

FIELDS = {"casino-night": 200, "grass-roots": 20}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("format", choices=list(FIELDS))
    parser.add_argument("--entrants", type=int)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    field = options.entrants or FIELDS[options.format]
    with tempfile.TemporaryDirectory() as folder:
        counts = asyncio.run(
            crash_through_event(Path(folder), options.format, field, options.kills, options.seed)
        )
    print("the books balance, and nobody was paid twice:")
    print(", ".join(f"{count:,} {what}" for what, count in counts.items()))


if __name__ == "__main__":
    main()
