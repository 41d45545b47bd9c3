"""Every set of up to four ranks, numbered, so that a hand without its suits is one small integer.

Throughout the expert a rank is an index from 0, the ace, to 12.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.games.cards import Card
from bot.games.cribbage.scoring import rank_points

Array = NDArray[Any]

RANKS = 13
EMPTY = 0
SHOWS = 30
"""A hand or crib scores from 0 to 29."""


@dataclass(frozen=True)
class RankSets:
    numbers: dict[tuple[int, ...], int]
    of_size: tuple[Array, ...]
    """The numbers of the sets of each size, which are consecutive."""
    copies: Array
    """[set, rank]"""
    distinct: Array
    """[set, 5]: its ranks, lowest first, and then -1."""
    without: Array
    """[set, rank]: the set with one of that rank fewer, or -1."""
    plus: Array
    """[set, rank]: the set with one of that rank more, or -1."""
    points: Array
    """[set, starter]: fifteens, pairs and runs."""
    binomials: Array

    def number(self, cards: Iterable[Card]) -> int:
        return self.numbers[tuple(sorted(card.rank - 1 for card in cards))]

    def ways(self, sets: Array, available: Array) -> Array:
        """How many ways there are to draw each set, given how many of each rank are available."""
        ranks = self.distinct[sets, :4]
        each = self.binomials[available[ranks], self.copies[sets[:, None], ranks]]
        ways: Array = np.where(ranks >= 0, each, 1.0).prod(axis=1)
        return ways


@cache
def ranksets() -> RankSets:
    sets = [ranks for size in range(5) for ranks in combinations_with_replacement(range(RANKS), size)]
    numbers = {ranks: number for number, ranks in enumerate(sets)}
    grown = [[tuple(sorted((*ranks, rank))) for rank in range(RANKS)] for ranks in sets]
    plus = np.array([[numbers.get(ranks, -1) for ranks in row] for row in grown], np.int32)
    without = np.full_like(plus, -1)
    smaller, added = np.nonzero(plus >= 0)
    without[plus[smaller, added], added] = smaller
    sizes = np.array([len(ranks) for ranks in sets])
    points = np.array([[rank_points(tuple(rank + 1 for rank in ranks)) for ranks in row] for row in grown])
    return RankSets(
        numbers=numbers,
        of_size=tuple(np.flatnonzero(sizes == size).astype(np.int32) for size in range(5)),
        copies=np.array([[ranks.count(rank) for rank in range(RANKS)] for ranks in sets], np.int8),
        distinct=np.array([[*sorted(set(ranks)), *[-1] * 5][:5] for ranks in sets], np.int8),
        without=without,
        plus=plus,
        points=points.clip(max=SHOWS - 1).astype(np.int32),  # five fives would score more
        binomials=np.array([[comb(n, k) for k in range(5)] for n in range(5)], float),
    )


def unseen_ranks(seen: Iterable[Card]) -> Array:
    return 4 - np.bincount([card.rank - 1 for card in seen], minlength=RANKS)
