"""Whether some legal line of play needs more cards than the shoe has.

Nearly every shoe holds more pips than the hands could take, which settles it at once. The rest are searched.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from bot.analysis.blackjack.values import VALUES, Shoe, best_total, dealer_draws, natural_hole, without
from bot.games.cards import ACE


class Unplayed(NamedTuple):
    """A hand that has yet to finish, and the most hands that splitting could make of it."""

    cards: Sequence[int]
    most_hands: int = 1


class _Hand(NamedTuple):
    hard: int
    has_ace: bool
    owed_a_card: bool = False
    """It has just been split. An ace then gets that card and no more."""
    priced: bool = False
    """A hand of 21 stands by itself, but a card on a starting 21 may be priced all the same."""


def could_run_out(hands: Sequence[Unplayed], up: int, unseen: Shoe, hits_soft_17: bool) -> bool:
    """`unseen` includes the hole card, which makes no natural."""
    search = _Search(up, hits_soft_17)
    for ways in product(*map(_ways_to_split, hands)):
        shoe = without(unseen, chain.from_iterable(taken for _, taken in ways))
        queue = tuple(chain.from_iterable(made for made, _ in ways))
        if min(shoe) >= 0 and search.runs_out(shoe, queue, live=False):
            return True
    return False


def _ways_to_split(hand: Unplayed) -> Iterator[tuple[list[_Hand], list[int]]]:
    """The hands that it can become, with the cards that this takes from the shoe."""
    first = hand.cards[0]
    yield [_Hand(sum(hand.cards), ACE in hand.cards, owed_a_card=len(hand.cards) == 1, priced=True)], []
    for count in range(2, hand.most_hands + 1):
        yield [_Hand(first, first == ACE, owed_a_card=True)] * count, [first] * (count - 2)


class _Search:
    def __init__(self, up: int, hits_soft_17: bool) -> None:
        self._up = up
        self._hits_soft_17 = hits_soft_17
        self._holes = [value for value in VALUES if value != natural_hole(up)]
        self._tried: set[object] = set()

    def runs_out(self, shoe: Shoe, queue: tuple[_Hand, ...], live: bool) -> bool:
        """`live` says whether a finished hand waits on the dealer."""
        if self._outlasts(shoe, queue) or not self._is_new(shoe, queue, live):
            return False
        holes = [value for value in self._holes if shoe[value - 1]]
        if not holes:
            return False
        if not queue:
            return live and any(
                self._dealer_runs_out(shoe, self._up, self._up == ACE, hole) for hole in holes
            )
        hand, rest = queue[0], queue[1:]
        if hand.priced or best_total(hand.hard, hand.has_ace) < 21:
            if sum(shoe) == 1:
                return True
            for value in self._likeliest_first(shoe, hand):
                grown = _Hand(hand.hard + value, hand.has_ace or value == ACE, priced=hand.owed_a_card)
                ends = grown.hard > 21 or (hand.owed_a_card and hand.has_ace)
                after = rest if ends else (grown, *rest)
                if self.runs_out(without(shoe, [value]), after, live or (ends and grown.hard <= 21)):
                    return True
        return not hand.owed_a_card and self.runs_out(shoe, rest, live=True)

    def _dealer_runs_out(self, shoe: Shoe, hard: int, has_ace: bool, card: int) -> bool:
        shoe, hard, has_ace = without(shoe, [card]), hard + card, has_ace or card == ACE
        if not (dealer_draws(hard, has_ace, self._hits_soft_17) and self._is_new(shoe, hard, has_ace)):
            return False
        return not any(shoe) or any(
            self._dealer_runs_out(shoe, hard, has_ace, value) for value in VALUES if shoe[value - 1]
        )

    def _is_new(self, *state: object) -> bool:
        new = state not in self._tried
        self._tried.add(state)
        return new

    def _outlasts(self, shoe: Shoe, queue: Sequence[_Hand]) -> bool:
        """Whether the shoe has more pips than could be taken by hands that each reach 20 and draw again."""
        last_cards = len(queue)
        spare = -sum(max(0, 20 - hand.hard) for hand in queue) - (16 - self._up)
        for value in reversed(VALUES):
            taken = min(last_cards, shoe[value - 1])
            last_cards -= taken
            spare += value * (shoe[value - 1] - taken)
        return spare > 0

    @staticmethod
    def _likeliest_first(shoe: Shoe, hand: _Hand) -> list[int]:
        """High cards first, and those that end the hand last: that order uses the most pips."""
        held = [value for value in reversed(VALUES) if shoe[value - 1]]
        return held if hand.hard == 20 else sorted(held, key=lambda value: hand.hard + value > 20)
