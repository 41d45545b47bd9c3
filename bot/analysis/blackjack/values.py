"""Cards as plain values, and shoes as counts of them."""

from collections.abc import Iterable, Sequence

from bot.games.cards import ACE, TEN, Card

Shoe = tuple[int, ...]
"""How many cards there are of each value, ace first."""

VALUES = range(ACE, TEN + 1)
UP_CARDS = (*VALUES[1:], ACE)
"""In the order of a chart's columns."""


def values_of(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(card.value for card in cards)


def name_of(value: int) -> str:
    return "A" if value == ACE else str(value)


def full_shoe(decks: int) -> Shoe:
    return (4 * decks,) * 9 + (16 * decks,)


def without(shoe: Sequence[int], cards: Iterable[int]) -> Shoe:
    left = list(shoe)
    for value in cards:
        left[value - 1] -= 1
    return tuple(left)


def is_pair(hand: Sequence[int]) -> bool:
    return len(hand) == 2 and hand[0] == hand[1]


def best_total(hard: int, has_ace: bool) -> int:
    return hard + 10 if has_ace and hard <= 11 else hard


def dealer_draws(hard: int, has_ace: bool, hits_soft_17: bool) -> bool:
    total = best_total(hard, has_ace)
    return total < 17 or (hits_soft_17 and total == 17 and hard < 17)


def natural_hole(up: int) -> int | None:
    """The hole card that would make a natural."""
    return {ACE: TEN, TEN: ACE}.get(up)
