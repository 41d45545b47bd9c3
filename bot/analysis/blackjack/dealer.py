"""How the dealer finishes, from many shoes at once.

The chance of drawing some cards does not depend on their order. So each set of cards on which the dealer
must draw is listed once, with the number of orders that reach it, and is then priced for every shoe together.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.analysis.blackjack.values import VALUES, best_total, dealer_draws, natural_hole

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

FINAL_TOTALS = np.arange(17, 22)


def no_natural(shoes: Floats, up: int) -> Floats:
    """The chance that the hole card makes no natural. `shoes` has the ten counts on its first axis."""
    if (hole := natural_hole(up)) is None:
        return np.ones(shoes.shape[1:])
    chance: Floats = 1 - shoes[hole - 1] / np.maximum(shoes.sum(axis=0), 1)
    return chance


def final_totals(shoes: Floats, up: int, hits_soft_17: bool) -> Floats:
    """The chances of 17 to 21, naturals left out, with a column for each column of `shoes`."""
    stages = _stages(up, hits_soft_17)
    most_drawn = max(int(stage.drawn.max()) for stage in stages)
    one_in = 1 / np.maximum(shoes.sum(axis=0) - np.arange(most_drawn + 1)[:, None], 1)
    # For each holding: the chance of its cards in one order, divided by the number of cards then left.
    chances = np.empty((stages[-1].rows.stop, shoes.shape[1]))
    chances[0] = one_in[0]
    finals = np.zeros((len(FINAL_TOTALS), shoes.shape[1]))
    for stage in stages:
        reached = chances[stage.rows]
        if stage.rows.start:
            np.subtract(shoes[stage.last], stage.copies_before, out=reached)
            reached *= chances[stage.parents]
            reached *= one_in[stage.drawn]
        if len(stage.finishers):
            # einsum, unlike a matrix product, starts no BLAS threads.
            sums = np.einsum("fd,ds->fs", stage.weights, reached)
            finals[stage.finals] += shoes[stage.finishers] * sums[0] - sums[1:]
    return finals


@dataclass(frozen=True, slots=True)
class _Stage:
    """The holdings with one total, each made by adding the card `last` to the holding `parents`."""

    rows: slice
    parents: Ints
    last: Ints
    copies_before: Floats
    drawn: Ints
    finishers: Ints
    """The cards that end the hand from this total without a bust."""
    finals: Ints
    """The total that each of them makes."""
    weights: Floats
    """Each holding's orders, and then those times its copies of each finisher."""


@dataclass(slots=True)
class _Holding:
    parent: int
    last: int
    orders: int = 0


@cache
def _stages(up: int, hits_soft_17: bool) -> tuple[_Stage, ...]:
    pending: defaultdict[tuple[int, bool], dict[tuple[int, ...], _Holding]] = defaultdict(dict)
    pending[up, up == 1][()] = _Holding(parent=0, last=1, orders=1)
    stages: list[_Stage] = []
    while pending:
        hard, soft = min(pending)
        holdings = pending.pop((hard, soft))
        start = stages[-1].rows.stop if stages else 0
        endings = {}
        for value in VALUES:
            after = hard + value, (soft or value == 1) and hard + value <= 11
            if dealer_draws(*after, hits_soft_17):
                for row, (cards, holding) in enumerate(holdings.items(), start):
                    longer = tuple(sorted((*cards, value)))
                    pending[after].setdefault(longer, _Holding(row, value)).orders += holding.orders
            elif after[0] <= 21 and (stages or value != natural_hole(up)):
                endings[value] = best_total(*after)
        stages.append(_stage(start, holdings, endings))
    return tuple(stages)


def _stage(start: int, holdings: dict[tuple[int, ...], _Holding], endings: dict[int, int]) -> _Stage:
    orders = np.array([holding.orders for holding in holdings.values()], dtype=float)
    copies = [[cards.count(value) for cards in holdings] for value in endings]
    return _Stage(
        rows=slice(start, start + len(holdings)),
        parents=np.array([holding.parent for holding in holdings.values()]),
        last=np.array([holding.last - 1 for holding in holdings.values()]),
        copies_before=np.array([[cards.count(holding.last) - 1.0] for cards, holding in holdings.items()]),
        drawn=np.array([len(cards) for cards in holdings]),
        finishers=np.array(list(endings), dtype=np.intp) - 1,
        finals=np.array(list(endings.values()), dtype=np.intp) - 17,
        weights=np.array([np.ones(len(holdings)), *copies]) * orders,
    )
