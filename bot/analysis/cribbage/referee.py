"""Deals and scores games between programs, showing each only its own view."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from bot.games.cards import DECK, JACK, Card
from bot.games.cribbage.scoring import show_points
from bot.games.cribbage.variant import Variant
from bot.games.cribbage.view import Pegging, PlayView, ThrowView, View

Player = Callable[[View], tuple[Card, ...]]
"""Gives a legal move."""

Source = Literal["heels", "pegging", "hand", "crib"]


class Points(NamedTuple):
    place: int
    source: Source
    points: int


class Deal(NamedTuple):
    dealer: int
    points: tuple[Points, ...]
    """In the order in which they were scored."""
    scores: tuple[int, ...]
    """By side, when the deal or the game ended."""


def shuffled(seed: str) -> list[Card]:
    return random.Random(seed).sample(DECK, len(DECK))


def play_game(players: Sequence[Player], variant: Variant, seed: str) -> list[Deal]:
    """Place 0 deals first. The seed fixes the cards of every deal, whatever is played."""
    scores = (0, *[variant.head_start] * (variant.sides - 1))
    deals: list[Deal] = []
    while max(scores) < variant.target:
        deck = shuffled(f"{seed} {len(deals)}")
        deals.append(play_deal(players, variant, deck, len(deals) % variant.players, scores))
        scores = deals[-1].scores
    return deals


def play_deal(
    players: Sequence[Player], variant: Variant, deck: Sequence[Card], dealer: int, scores: Sequence[int]
) -> Deal:
    running, scored = list(scores), []
    for points in _points(players, variant, deck, dealer, running):
        scored.append(points)
        running[variant.side(points.place)] += points.points
        if max(running) >= variant.target:
            break
    return Deal(dealer, tuple(scored), tuple(running))


def _points(
    players: Sequence[Player], variant: Variant, deck: Sequence[Card], dealer: int, scores: Sequence[int]
) -> Iterator[Points]:
    """The caller keeps `scores` up to date between one item and the next."""
    seats, dealt = variant.players, variant.players * variant.dealt
    order = [(dealer + 1 + turn) % seats for turn in range(seats)]

    def scores_from(place: int) -> tuple[int, ...]:
        return tuple(scores[variant.side(place + side)] for side in range(variant.sides))

    thrown, kept = {}, {}
    for turn, place in enumerate(order):
        hand = tuple(deck[turn:dealt:seats])
        thrown[place] = players[place](
            ThrowView(hand=hand, dealer=(dealer - place) % seats, scores=scores_from(place), variant=variant)
        )
        kept[place] = tuple(card for card in hand if card not in thrown[place])
    crib = sum(thrown.values(), tuple(deck[dealt : dealt + variant.crib_from_deck]))
    starter = deck[dealt + variant.crib_from_deck]
    if starter.rank == JACK:
        yield Points(dealer, "heels", variant.heels(scores[variant.side(dealer)]))

    pegging = Pegging.start(variant, dealer)
    played: dict[Card, int] = {}
    while not pegging.over:
        place = pegging.turn
        hand = tuple(card for card in kept[place] if card not in played)
        if pegging.legal(hand):
            view = PlayView(
                hand=hand,
                thrown=thrown[place],
                starter=starter,
                dealer=(dealer - place) % seats,
                scores=scores_from(place),
                played=tuple(played),
                places=tuple((by - place) % seats for by in played.values()),
                variant=variant,
            )
            (card,) = players[place](view)
            played[card] = place
            pegging, pegged = pegging.play(card)
        else:
            pegging, pegged = pegging.go()
        yield from (Points(by, "pegging", score.points) for by, score in pegged if score.parts)

    for place in order:
        yield Points(place, "hand", show_points(kept[place], starter))
    yield Points(dealer, "crib", show_points(crib, starter, crib=True))
