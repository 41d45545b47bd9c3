"""The compiled loop. Importing this module imports Numba.

Two things keep it fast. A round reads a shoe that is already in order, with no test for its end: the rare
round that passes the end is played again once the discards are behind it. And a shuffle moves only the cards
that were dealt, since the rest are still in a random order.
"""

from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from numba import njit
from numpy.typing import NDArray

from bot.analysis.blackjack.simulator.report import WIDEST_COUNT
from bot.analysis.blackjack.simulator.tables import (
    AFTER_SPLIT,
    AT_OR_ABOVE,
    BELOW,
    BET,
    DEALT,
    DOUBLE,
    DRAWN,
    HAS_ACE,
    HIT,
    INDEX,
    NO_INDEX,
    PAIR,
    SPLIT,
    STAND,
    SURRENDER,
    WIDEST_RESULT,
    Dealing,
    Small,
    Tables,
)
from bot.games.cards import ACE

_NATURAL = HAS_ACE + 11
_USUAL_DEALER_DRAWS = 3

_Function = TypeVar("_Function")


class _Compiler(Protocol):
    def __call__(self, function: _Function, /) -> _Function: ...


# With Numba's reference counting on, the loop spends half its time counting references to the tables.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_inlined: _Compiler = njit(forceinline=True, **_OPTIONS)
_compiled: _Compiler = njit(cache=True, **_OPTIONS)


class _Shoe(NamedTuple):
    at: int
    """The place of the next card."""
    running: int
    """The count of the cards before it."""


class _Dry(NamedTuple):
    """Where the shoe runs dry, and the part of the count that is forgotten there."""

    at: int
    forgotten: int


@_inlined
def _get(array: Small, index: int) -> int:
    """An unsigned index spares the test for a negative one."""
    return np.int64(array[np.uint64(index)])  # type: ignore[return-value]


@_inlined
def _shuffle(cards: Small, first: int, dealt: int, size: int, random: np.uint64) -> np.uint64:
    """Put each of `cards[first:dealt]` at a random place among those after it, by SplitMix64."""
    for step in range(dealt - first):
        place = np.uint64(dealt - 1 - step)
        random += np.uint64(0x9E3779B97F4A7C15)
        bits = (random ^ (random >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        other = place + (((bits >> np.uint64(11)) * (np.uint64(size) - place)) >> np.uint64(53))
        cards[place], cards[other] = cards[other], cards[place]
    return random


@_inlined
def _add(hand: int, card: int) -> int:
    return (hand + card) | (HAS_ACE * (card == ACE))


@_inlined
def _draw(tables: Tables, cards: Small, shoe: _Shoe) -> tuple[int, _Shoe]:
    card = _get(cards, shoe.at)
    return card, _Shoe(shoe.at + 1, shoe.running + _get(tables.tags, card))


@_inlined
def _count_reaches(index: int, tables: Tables, shoe: _Shoe, dry: _Dry, hole: int) -> bool:
    """Whether the true count, without the hole card, is `index` or more."""
    running, left = shoe.running - _get(tables.tags, hole), dry.at - shoe.at
    if left < 0:
        running, left = running - dry.forgotten, tables.size - shoe.at
    return running * 52 >= index * (left + 1)


@_inlined
def _play_dealer(tables: Tables, cards: Small, shoe: _Shoe, hand: int, needed: int) -> tuple[int, _Shoe]:
    """The total to beat. A draw that is not made is masked to 0, which is quicker than a branch."""
    at, running = shoe
    while True:
        for step in range(_USUAL_DEALER_DRAWS):
            needed &= _get(tables.dealer_draws, hand)
            card = _get(cards, shoe.at + step) & -needed
            hand, at, running = _add(hand, card), at + needed, running + _get(tables.tags, card)
        shoe = _Shoe(at, running)
        if not needed & _get(tables.dealer_draws, hand):
            return _get(tables.scores, hand), shoe


@_inlined
def _play_round(tables: Tables, cards: Small, shoe: _Shoe, dry: _Dry, played: Small) -> tuple[int, _Shoe]:
    """The result of one round. `played` is room for the score and the stake of each hand."""
    first, shoe = _draw(tables, cards, shoe)
    up, shoe = _draw(tables, cards, shoe)
    second, shoe = _draw(tables, cards, shoe)
    hole, shoe = _draw(tables, cards, shoe)
    dealer, net, index = _add(_add(0, up), hole), 0, tables.insurance_index
    if index != NO_INDEX and up == ACE and _count_reaches(index, tables, shoe, dry, hole):
        net = BET if dealer == _NATURAL else -BET // 2
    natural = _add(_add(0, first), second) == _NATURAL
    if natural | (dealer == _NATURAL):
        return net + (tables.natural if dealer != _NATURAL else 0 if natural else -BET), shoe

    hands, waiting, stage, live = 1, 0, DEALT, 0
    while True:
        hand, action, stake = _add(_add(0, first), second), STAND, BET
        place = PAIR + stage + first if (first == second) & (hands < tables.most_hands) else stage + hand
        while (hands == 1) | (first != ACE):
            cell = tables.plays[np.uint64(up), np.uint64(place)]
            action = cell[BELOW]
            if cell[INDEX] != NO_INDEX and _count_reaches(cell[INDEX], tables, shoe, dry, hole):
                action = cell[AT_OR_ABOVE]
            if action != HIT:
                break
            card, shoe = _draw(tables, cards, shoe)
            hand = _add(hand, card)
            place = DRAWN + hand
        if action == SURRENDER:
            return net - BET // 2, shoe
        if action == SPLIT:
            hands, waiting, stage = hands + 1, waiting + 2, AFTER_SPLIT
        else:
            if action == DOUBLE:
                card, shoe = _draw(tables, cards, shoe)
                hand, stake = _add(hand, card), 2 * BET
            score = _get(tables.scores, hand)
            live |= score > 0
            if not waiting:
                break
            played[2 * (hands - waiting - 1)], played[2 * (hands - waiting) - 1] = score, stake
        second, shoe = _draw(tables, cards, shoe)
        waiting -= 1

    to_beat, shoe = _play_dealer(tables, cards, shoe, dealer, live)
    while True:
        net += stake * ((score > to_beat) - ((score < to_beat) | (score == 0)))
        hands -= 1
        if not hands:
            return net, shoe
        score, stake = _get(played, 2 * hands - 2), _get(played, 2 * hands - 1)


@_inlined
def _reverse(cards: Small, end: int) -> None:
    for step in range(end // 2):
        cards[step], cards[end - 1 - step] = cards[end - 1 - step], cards[step]


@_inlined
def _log_shuffle(dealing: Dealing, shuffles: int) -> int:
    if shuffles < len(dealing.log):
        for place in range(dealing.log.shape[1]):
            dealing.log[shuffles, np.uint64(place)] = _get(dealing.cards, place)
    return shuffles + 1


@_compiled
def play(tables: Tables, dealing: Dealing, results: NDArray[np.int64], nets: NDArray[np.int32]) -> None:
    """Play a round for each place in `nets`. `results` counts rounds by true count and result."""
    cards, size, random = dealing.cards, tables.size, dealing.random[0]
    shoe, shuffles = _Shoe(dealing.position[0], dealing.position[1]), dealing.position[2]
    for number in range(len(nets)):
        if shoe.at >= tables.cut:
            random = _shuffle(cards, 0, shoe.at, size, random)
            shoe, shuffles = _Shoe(0, 0), _log_shuffle(dealing, shuffles)
        count = int(np.floor(shoe.running * 52 / (size - shoe.at)))
        count = min(max(count, -WIDEST_COUNT), WIDEST_COUNT) + WIDEST_COUNT
        start, dry = shoe, _Dry(size, 0)
        while True:
            net, shoe = _play_round(tables, cards, start, dry, dealing.played)
            if shoe.at <= size:
                break
            # The last cards move to the front, in their order, and the discards are shuffled behind them.
            start, dry = _Shoe(0, start.running), _Dry(size - start.at, start.running)
            _reverse(cards, size)
            _reverse(cards, dry.at)
            random = _shuffle(cards, dry.at, size, size, random)
            shuffles = _log_shuffle(dealing, shuffles)
        shoe = _Shoe(shoe.at, shoe.running - dry.forgotten)
        results[np.uint64(count), np.uint64(net + WIDEST_RESULT)] += 1
        nets[np.uint64(number)] = net * _get(tables.units, count)
    dealing.random[0] = random
    dealing.position[0], dealing.position[1], dealing.position[2] = shoe.at, shoe.running, shuffles
