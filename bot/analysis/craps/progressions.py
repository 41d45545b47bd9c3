"""Ways to size the next stake from the last result. Each is a ladder of stakes with two moves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import NamedTuple

from bot.games.money import Cents

_MOST_RUNGS = 1000
_TO_THE_BOTTOM = -_MOST_RUNGS


class Rung(NamedTuple):
    cents: Cents
    after_win: int = 0
    after_loss: int = 0


@dataclass(frozen=True, slots=True)
class Progression:
    name: str
    about: str
    units: Callable[[], Iterator[int]]
    """The stakes, as multiples of the first."""
    on_win: int
    on_loss: int
    """How many rungs to climb."""
    length: int | None = None
    """Climbing past this many rungs starts again. Without it, the stake holds at the table's maximum."""
    aliases: tuple[str, ...] = ()

    def ladder(self, first: Cents, most: Cents) -> tuple[Rung, ...]:
        stakes: list[Cents] = []
        for units in islice(self.units(), _MOST_RUNGS):
            stakes.append(min(first * units, most))
            if len(stakes) == self.length or (self.length is None and stakes[-1] == most):
                break

        def held(rung: int) -> int:
            return 0 if rung == self.length else min(max(rung, 0), len(stakes) - 1)

        return tuple(
            Rung(cents, held(rung + self.on_win), held(rung + self.on_loss))
            for rung, cents in enumerate(stakes)
        )


def _doubling() -> Iterator[int]:
    return (2**power for power in count())


def _counting() -> Iterator[int]:
    return count(1)


def _fibonacci() -> Iterator[int]:
    this, following = 1, 1
    while True:
        yield this
        this, following = following, this + following


PROGRESSIONS = {
    progression.name: progression
    for progression in (
        Progression(
            "martingale", "Double after a loss; start again after a win", _doubling, _TO_THE_BOTTOM, 1
        ),
        Progression(
            "press",
            "Double after a win; start again after a loss",
            _doubling,
            1,
            _TO_THE_BOTTOM,
            aliases=("press on a win", "press on win", "pressed"),
        ),
        Progression(
            "paroli",
            "Double after a win; start again after a loss or a third win",
            _doubling,
            1,
            _TO_THE_BOTTOM,
            length=3,
        ),
        Progression("dalembert", "One unit more after a loss, one less after a win", _counting, -1, 1),
        Progression(
            "fibonacci", "1, 1, 2, 3, 5… units: on one after a loss, back two after a win", _fibonacci, -2, 1
        ),
    )
}
