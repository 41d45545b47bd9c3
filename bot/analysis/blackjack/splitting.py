"""The value of a split.

Every hand is played as is best for one hand with both pair cards out of the shoe. Cards that the other hands
take then change nothing on average, so two hands are worth twice one. With resplits it matters which second
cards were pair cards. Writing "not a pair card" as "any card, less a pair card" turns each way that they can
fall into single hands dealt from shoes that are a few pair cards short.
"""

from collections.abc import Iterator
from functools import cache
from math import comb, perm

import numpy as np

from bot.analysis.blackjack.dealer import Floats
from bot.analysis.blackjack.tree import HAND, Tree
from bot.analysis.blackjack.values import Shoe, without
from bot.games.blackjack.rules import Rules
from bot.games.cards import ACE


def split_value(rules: Rules, pair: int, up: int, unseen: Shoe, most_hands: int, free_21: bool) -> float:
    """E[result × 1(no dealer natural)], resplitting up to the number of hands that is best."""
    first = Tree([pair], up, unseen, rules.hit_soft17)
    seconds = first.children[:, HAND]
    hits = first.hits[seconds] & (pair != ACE)
    doubles = first.double[seconds] > np.where(hits, first.hit[seconds], first.stand[seconds])
    doubles &= ((first.totals[seconds] < 21) | free_21) & (rules.double_after_split and pair != ACE)

    @cache
    def by_second_card(short: int) -> Floats:
        """One hand's value, times the chance that `short` pair cards come before its second card."""
        if short > unseen[pair - 1]:
            return np.zeros(len(unseen))
        shoe = without(unseen, [pair] * short)
        tree = Tree([pair], up, shoe, rules.hit_soft17, first.hits) if short else first
        played = np.where(
            doubles, tree.double[seconds], np.where(hits, tree.hit[seconds], tree.stand[seconds])
        )
        shares: Floats = (
            played * tree.chances[:, HAND] * perm(unseen[pair - 1], short) / perm(sum(unseen), short)
        )
        return shares

    def hand(pairs: int, others: int, *, may_pair: bool) -> float:
        """One hand's share, when the other hands' second cards were `pairs` pair cards and `others` not."""
        value = 0.0
        for extra in range(others + 1):
            shares = by_second_card(pairs + extra)
            value += (
                (-1) ** extra * comb(others, extra) * (shares.sum() - (0 if may_pair else shares[pair - 1]))
            )
        return float(value)

    def up_to(limit: int) -> float:
        return sum(
            (others * hand(pairs, others - 1, may_pair=False) if others else 0)
            + (waiting * hand(pairs, others, may_pair=True) if waiting else 0)
            for pairs, others, waiting in _second_cards(limit)
        )

    return max(up_to(limit) for limit in range(2, most_hands + 1))


def _second_cards(limit: int, pairs: int = 0, others: int = 0) -> Iterator[tuple[int, int, int]]:
    """Each order of second cards until resplitting ends: pair cards, other cards and hands still waiting."""
    waiting = 2 + pairs - others
    if waiting == 0 or 2 + pairs == limit:
        yield pairs, others, waiting
    else:
        yield from _second_cards(limit, pairs + 1, others)
        yield from _second_cards(limit, pairs, others + 1)
