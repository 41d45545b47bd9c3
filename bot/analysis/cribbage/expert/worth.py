"""What a score is worth, and what the rest of a deal is worth, counted in the order of the rules.

Values are in stakes, to the non-dealer (the "pone") of the deal in hand. `worth[pone, dealer]` is the value
of ending the deal on those scores. Its last row, and its columns from the target on, are finished games.
"""

import numpy as np

from bot.analysis.cribbage.expert.kernels import kernel
from bot.analysis.cribbage.expert.ranksets import SHOWS, Array

PEGS = 20
"""More pegging than this in one deal is counted as this much."""
MARGIN = PEGS + 2 * SHOWS

_kernel = kernel(fastmath=True)


@_kernel
def _after_pone_shows(worth: Array, pone: int, dealer: int, certain: int, chances: Array) -> float:
    """The pone has shown. The dealer is to show `certain` points, and `n` more with weight `chances[n]`."""
    target = len(worth) - 1
    total = np.float32(0)
    if pone >= target:
        for points in range(len(chances)):
            total += chances[points]
        return float(total * worth[target, dealer])
    row = worth[pone, dealer + certain :]
    for points in range(len(chances)):
        total += chances[points] * row[points]
    return float(total)


@_kernel
def _after_pegging(worth: Array, pone: int, dealer: int, shows: Array, possible: Array) -> float:
    total = 0.0
    for hand in possible:
        total += _after_pone_shows(worth, pone + hand, dealer, 0, shows[hand])
    return total


@_kernel
def _pegged_out(worth: Array, race: Array, pone: int, dealer: int, pone_pegs: int, dealer_pegs: int) -> float:
    """The value when the pegging takes somebody to the target. If both, `race` says who tends to be first."""
    target = len(worth) - 1
    pone_first = 1.0 if pone + pone_pegs >= target else 0.0
    if pone_first and dealer + dealer_pegs >= target:
        pone_first = race[target - pone, target - dealer]
    won = worth[target, min(dealer + dealer_pegs, target - 1)]
    lost = worth[min(pone + pone_pegs, target - 1), target]
    return float(pone_first * won + (1 - pone_first) * lost)


@_kernel
def _possible_hands(shows: Array, found: Array) -> Array:
    size = 0
    for hand in range(SHOWS):
        for chance in shows[hand]:
            if chance > 0:
                found[size] = hand
                size += 1
                break
    return found[:size]


@_kernel
def add_shows(hands: Array, cribs: Array, theirs: Array, groups: Array, deals: bool, shows: Array) -> None:
    """Add up `shows[group, throw, pone's hand, dealer's hand and crib]` over the starters.

    `hands[throw, starter]` is our points; `cribs[throw, starter]` and `theirs[starter]` are distributions.
    """
    for throw in range(hands.shape[0]):
        for starter in range(hands.shape[1]):
            ours, crib = hands[throw, starter], cribs[throw, starter]
            for other in range(SHOWS):
                chance = theirs[starter, other]
                if chance > 0:
                    row = shows[groups[starter], throw, other if deals else ours, ours if deals else other :]
                    for points in range(SHOWS):
                        row[points] += chance * crib[points]


@_kernel
def value_peggings(
    worth: Array, race: Array, pone: int, dealer: int, shows: Array, wanted: Array, values: Array
) -> None:
    """Fill `values[throw, pone's pegging, dealer's pegging]` where it is `wanted`."""
    target, found = len(worth) - 1, np.empty(SHOWS, np.int64)
    for throw in range(len(shows)):
        possible = _possible_hands(shows[throw], found)
        for a in range(PEGS):
            for b in range(PEGS):
                if pone + a >= target or dealer + b >= target:
                    values[throw, a, b] = _pegged_out(worth, race, pone, dealer, a, b)
                elif wanted[throw, a, b]:
                    values[throw, a, b] = _after_pegging(worth, pone + a, dealer + b, shows[throw], possible)


@_kernel
def value_endings(
    worth: Array, race: Array, pone: int, dealer: int, deals: bool, hand: int, crib: Array, values: Array
) -> None:
    """Fill `values[the opponent's hand, pone's pegging, dealer's pegging]`, given our own hand."""
    target = len(worth) - 1
    for other in range(SHOWS):
        pone_hand, dealer_hand = (other, hand) if deals else (hand, other)
        for a in range(PEGS):
            for b in range(PEGS):
                if pone + a >= target or dealer + b >= target:
                    values[other, a, b] = _pegged_out(worth, race, pone, dealer, a, b)
                else:
                    values[other, a, b] = _after_pone_shows(
                        worth, pone + a + pone_hand, dealer + b, dealer_hand, crib
                    )


@_kernel
def solve(worth: Array, race: Array, pegs: Array, shows: Array, heels: Array) -> None:
    """Fill in the unfinished games of `worth`, from the highest scores down: every deal scores something."""
    target = len(worth) - 1
    possible = _possible_hands(shows, np.empty(SHOWS, np.int64))
    cut, pegged = np.zeros((target, target)), np.zeros((target, target))
    for total in range(2 * target - 2, -1, -1):
        for pone in range(max(0, total - target + 1), min(target, total + 1)):
            dealer = total - pone
            for a in range(PEGS):
                for b in range(PEGS):
                    if pone + a >= target or dealer + b >= target:
                        cut[pone, dealer] += pegs[a, b] * _pegged_out(worth, race, pone, dealer, a, b)
                    else:
                        cut[pone, dealer] += pegs[a, b] * pegged[pone + a, dealer + b]
            jack = dealer + heels[dealer]
            after_jack = cut[pone, jack] if jack < target else worth[pone, target]
            # The deal changes hands, so what this pone gains, the last deal's pone loses.
            worth[dealer, pone] = -(12 * cut[pone, dealer] + after_jack) / 13
        for pone in range(max(0, total - target + 1), min(target, total + 1)):
            pegged[pone, total - pone] = _after_pegging(worth, pone, total - pone, shows, possible)
