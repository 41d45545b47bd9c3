"""The rules and the strategy, laid out as arrays for the kernel. The live rules say what is legal."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.analysis.blackjack.simulator.report import WIDEST_COUNT
from bot.analysis.blackjack.simulator.request import Request
from bot.analysis.blackjack.strategy import INSURANCE_INDEX, basic_strategy, index_play
from bot.analysis.blackjack.values import VALUES, best_total, dealer_draws, full_shoe, is_pair
from bot.games.blackjack.counting import HI_LO
from bot.games.blackjack.hands import Play, legal_plays, total_of_values
from bot.games.blackjack.rules import Rules
from bot.games.cards import ACE, TEN, Card

Small = NDArray[np.int8]

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
_ACTIONS = {
    Play.STAND: STAND,
    Play.HIT: HIT,
    Play.DOUBLE: DOUBLE,
    Play.SPLIT: SPLIT,
    Play.SURRENDER: SURRENDER,
}

# A hand is its hard total, plus HAS_ACE. Its place in `plays` is that plus one of the stages below.
HAS_ACE = 32
DEALT, AFTER_SPLIT, DRAWN = 0, 64, 128
PAIR = 192
"""A pair that may be split is at PAIR, plus its stage, plus its card."""
BELOW, AT_OR_ABOVE, INDEX = range(3)
NO_INDEX = 127

BET = 10
"""Results are in tenths of the bet, in which every payout is whole."""
WIDEST_RESULT = 9 * BET
"""More than four doubled hands and insurance can win or lose."""


class Tables(NamedTuple):
    plays: Small
    """By up card and hand: the action below the index, the action at or above it, and the index."""
    scores: Small
    """Each hand's total, or 0 for a bust."""
    dealer_draws: Small
    tags: Small
    units: Small
    """The bet at each true count."""
    size: int
    cut: int
    most_hands: int
    natural: int
    insurance_index: int


def build_tables(request: Request) -> Tables:
    rules = request.rules
    hands = [(hard, has_ace) for has_ace in (False, True) for hard in range(HAS_ACE)]
    return Tables(
        plays=_plays(rules, request.index_plays),
        scores=np.array([best_total(*hand) * (hand[0] <= 21) for hand in hands], dtype=np.int8),
        dealer_draws=np.array([dealer_draws(*hand, rules.hit_soft17) for hand in hands], dtype=np.int8),
        tags=np.array((0, *HI_LO), dtype=np.int8),
        units=np.array([request.units_at(n) for n in range(-WIDEST_COUNT, WIDEST_COUNT + 1)], dtype=np.int8),
        size=52 * rules.decks,
        cut=rules.cut,
        most_hands=rules.most_hands,
        natural=int(BET * rules.natural_pays),
        insurance_index=INSURANCE_INDEX if request.index_plays else NO_INDEX,
    )


def _plays(rules: Rules, with_indices: bool) -> Small:
    chart = basic_strategy(rules)
    plays = np.empty((len(VALUES) + 1, PAIR + AFTER_SPLIT + HAS_ACE, 3), dtype=np.int8)
    plays[:] = STAND, STAND, NO_INDEX
    for place, (hand, legal) in dict(_situations(rules)).items():
        for up in VALUES:
            if with_indices and (index := index_play(chart, hand, up, legal)):
                plays[up, place] = _ACTIONS[index.below], _ACTIONS[index.at_or_above], index.threshold
            else:
                plays[up, place, BELOW] = _ACTIONS[chart.play(hand, up, legal)]
    return plays


def _situations(rules: Rules) -> Iterator[tuple[int, tuple[tuple[int, ...], list[Play]]]]:
    """Each place in `plays` that has a decision, with a hand that belongs there and its legal plays."""
    for stage, cards, hands in ((DEALT, 2, 1), (AFTER_SPLIT, 2, 2), (DRAWN, 3, 1)):
        for hand in combinations_with_replacement(VALUES, cards):
            if total_of_values(hand).points >= 21:
                continue
            legal = list(legal_plays([Card(value, "S") for value in hand], hands, rules))
            if is_pair(hand):
                yield PAIR + stage + hand[0], (hand, legal)
            place = stage + sum(hand) + HAS_ACE * (ACE in hand)
            yield place, (hand, [play for play in legal if play is not Play.SPLIT])


class Dealing(NamedTuple):
    """The shoe between two calls of the kernel."""

    cards: Small
    """The shoe, and then enough tens to finish a round that passes its end."""
    position: NDArray[np.int64]
    """The next card's place, the running count and the shuffles so far."""
    random: NDArray[np.uint64]
    played: Small
    log: Small
    """The order after each of the first shuffles, so that another dealer can deal the same shoes."""


def new_dealing(rules: Rules, seed: int, logged_shuffles: int) -> Dealing:
    shoe = np.repeat(np.array(VALUES, dtype=np.int8), full_shoe(rules.decks))
    return Dealing(
        cards=np.append(shoe, np.full(HAS_ACE, TEN, dtype=np.int8)),
        position=np.array([len(shoe), 0, 0], dtype=np.int64),
        random=np.asarray(np.random.SeedSequence(seed).generate_state(1, np.uint64), dtype=np.uint64),
        played=np.zeros(2 * rules.most_hands, dtype=np.int8),
        log=np.zeros((logged_shuffles, len(shoe)), dtype=np.int8),
    )
