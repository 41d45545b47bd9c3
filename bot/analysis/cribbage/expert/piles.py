"""Pegging as a table: every pile that can be told apart, and what each rank does to it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bot.analysis.cribbage.expert.ranksets import RANKS, Array
from bot.games.cards import TEN, Card
from bot.games.cribbage.scoring import THIRTY_ONE, peg_points


class Piles(NamedTuple):
    following: Array
    """[pile, rank]: the next pile, or -1 past 31. Pile 0 is empty."""
    points: Array
    """[pile, rank]"""

    def number(self, cards: Iterable[Card]) -> int:
        pile = 0
        for card in cards:
            pile = int(self.following[pile, card.rank - 1])
        return pile


def list_piles(sorted_runs: bool) -> Piles:
    """Walk out from the empty pile, scoring with the game's own rules."""
    examples: list[tuple[int, ...]] = [()]
    numbers: dict[tuple[int, ...], int] = {}
    following, points = [], []
    for pile in examples:
        following.append([-1] * RANKS)
        points.append([0] * RANKS)
        for rank in range(RANKS):
            longer = (*pile, rank + 1)
            if (count := _count(longer)) <= THIRTY_ONE:
                number = numbers.setdefault((count, *_live_tail(longer, count, sorted_runs)), len(examples))
                if number == len(examples):
                    examples.append(longer)
                following[-1][rank], points[-1][rank] = number, peg_points(longer, sorted_runs)
    return Piles(np.array(following, np.int32), np.array(points, np.int8))


def _count(ranks: Iterable[int]) -> int:
    return sum(min(rank, TEN) for rank in ranks)


def _live_tail(pile: Sequence[int], count: int, sorted_runs: bool) -> Sequence[int]:
    """The longest tail that could yet be part of a pair or a run."""
    for start in range(len(pile)):
        tail = pile[start:]
        if len(set(tail)) == 1 and len(tail) <= 4:
            return tail if count + min(tail[0] - 1, TEN) <= THIRTY_ONE else ()
        if sorted_runs and {b - a for a, b in pairwise(tail)} not in ({1}, {-1}):
            continue
        gaps = set(range(min(tail), max(tail))).difference(tail)
        if len(set(tail)) == len(tail) and count + (_count(gaps) or min(tail) - 1) <= THIRTY_ONE:
            return tail
    return ()
