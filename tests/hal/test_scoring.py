import csv
import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, product
from pathlib import Path

import pytest
from cribbage_scorer import cribbage_scorer

from bot.games.cards import DECK, JACK, SUITS, Card, parse_cards
from bot.games.cribbage.scoring import (
    count_of,
    peg_points,
    score_peg,
    score_show,
    scoring_replies,
    show_points,
)
from bot.games.cribbage.variant import Variant
from bot.games.refusal import Refusal


def show(typed, crib=False):
    *hand, starter = parse_cards(typed)
    score = score_show(hand, starter, crib=crib)
    assert score.points == show_points(hand, starter, crib=crib)
    return score


def pile(ranks):
    return [Card("A23456789TJQK".index(rank) + 1, SUITS[at % 4]) for at, rank in enumerate(ranks.split())]


def every_kind_of_show():
    """One hand and starter for each set that suits cannot tell apart, with how many there are."""
    for ranks in combinations_with_replacement(range(1, 14), 4):
        suitings = product(
            *(combinations([Card(rank, suit) for suit in SUITS], n) for rank, n in Counter(ranks).items())
        )
        kinds = {}
        for groups in suitings:
            hand = sum(groups, ())
            spades = frozenset(card.rank for card in hand if card.suit == "S")
            flush = len({card.suit for card in hand}) == 1
            # The four suits are alike, so every starter is a spade and counts four times.
            for starter in set(range(1, 14)) - spades:
                kind = kinds.setdefault((starter, flush, len(spades) == 4, JACK in spades), [hand, 0])
                kind[1] += 4
        for (starter, *_), (hand, times) in kinds.items():
            yield hand, Card(starter, "S"), times


def test_all_hands_and_cribs_score_as_in_the_reference_enumeration():
    hands, cribs = Counter(), Counter()
    for hand, starter, times in every_kind_of_show():
        points = score_show(hand, starter).points
        assert points == show_points(hand, starter)
        hands[points] += times
        cribs[show_points(hand, starter, crib=True)] += times
    with (Path(__file__).parents[1] / "data/cribbage_scores.csv").open() as file:
        rows = [[int(cell) for cell in row.values()] for row in csv.DictReader(file)]
    assert [[points, hands[points], cribs[points]] for points in range(30)] == rows
    assert hands.total() == cribs.total() == 12_994_800


def test_seeded_shows_agree_with_cribbage_scorer():
    chance = random.Random(1)
    for _ in range(2000):
        starter, *hand = chance.sample(chance.choice([DECK, DECK[:18]]), 5)
        crib = chance.random() < 0.5
        expected, _ = cribbage_scorer.show_calc_score(tuple(starter), [tuple(card) for card in hand], crib)
        assert score_show(hand, starter, crib=crib).points == expected


def test_seeded_piles_agree_with_cribbage_scorer():
    chance = random.Random(2)
    for _ in range(1500):
        highest = chance.choice([4, 7, 13])
        cards = chance.sample([card for card in DECK if card.rank <= highest], 8)
        for laid in (cards[:length] for length in range(1, 9) if count_of(cards[:length]) <= 31):
            _, expected, _ = cribbage_scorer.play_score_ongoing(
                [tuple(card) for card in laid], last_card=count_of(laid) == 31
            )
            assert score_peg(laid).points == peg_points([card.rank for card in laid]) == expected


@pytest.mark.parametrize(
    ("ranks", "points"), [("K 9 4 5 3", 5), ("K Q 5 6", 2), ("6 5 6 5", 0), ("4 5 5 6", 0), ("4 6 5", 5)]
)
def test_the_last_card_pegs_only_what_it_completes(ranks, points):
    assert score_peg(pile(ranks)).points == points


def test_a_run_and_a_fifteen_are_both_named():
    assert score_peg(pile("4 6 5")).spoken == "fifteen two, and a run of three is five"


@pytest.mark.parametrize(("ranks", "run"), [("6 8 7 9", 0), ("9 6 7 8", 3), ("6 9 8 7", 3), ("5 4 3 2", 4)])
def test_a_sorted_run_climbs_or_falls_with_every_card(ranks, run):
    assert score_peg(pile(ranks), sorted_runs=True).points == run


@pytest.mark.parametrize(
    ("typed", "hand", "crib"),
    [("2C 4D 6S 8H JH", 0, 0), ("2H 4H 6H 8S KH", 0, 0), ("2H 4H 6H 8H KS", 4, 0), ("2H 4H 6H 8H KH", 5, 5)],
)
def test_a_flush_needs_the_whole_hand_and_in_the_crib_the_starter_too(typed, hand, crib):
    assert (show(typed).points, show(typed, crib=True).points) == (hand, crib)


@pytest.mark.parametrize(
    ("typed", "points"), [("2H 4H 6H KS", 3), ("2H 4H 6H KH", 4), ("2H 4H 6S KH", 0), ("4H 5S 6H 6D", 12)]
)
def test_a_five_card_hand_flushes_with_three_cards(typed, points):
    assert show(typed).points == points


@pytest.mark.parametrize(
    ("typed", "spoken"),
    [
        ("5H KD KS 2C 7D", "fifteen two, fifteen four, and a pair is six"),
        ("2C 4D 6S 8H KH", "no score"),
        ("2C 4D 6S JH KH", "his nobs for one"),
    ],
)
def test_the_show_is_spelt_out(typed, spoken):
    assert show(typed).spoken == spoken


@pytest.mark.parametrize(
    ("bonus", "multiples"), [("double-skunk", [4, 2, 2, 1]), ("skunk", [2, 2, 2, 1]), ("none", [1, 1, 1, 1])]
)
def test_skunks_are_at_ninety_and_sixty(bonus, multiples):
    assert [Variant(bonus=bonus).multiple(loser) for loser in (60, 61, 90, 91)] == multiples


def test_the_jack_limit_denies_heels_to_a_dealer_who_needs_that_many_or_fewer():
    assert [Variant(jack_limit=5).heels(score) for score in (115, 116, 120)] == [2, 0, 0]
    assert Variant().heels(120) == 2


def test_five_card_cribbage_is_for_two():
    with pytest.raises(Refusal, match="two players"):
        Variant(game="five-card", players=3)


@pytest.mark.parametrize("sorted_runs", [False, True])
def test_the_scoring_replies_are_those_found_by_trying_every_rank(sorted_runs):
    dice = random.Random(1)
    short = [ranks for length in (1, 2, 3) for ranks in product(range(1, 14), repeat=length)]
    long = [dice.sample([*range(1, 8)] * 2, dice.randint(4, 7)) for _ in range(5000)]
    for ranks in short + long:
        piles = {rank: [Card(each, "S") for each in (*ranks, rank)] for rank in range(1, 14)}
        tried = {
            rank: score_peg(pile, sorted_runs=sorted_runs).points
            for rank, pile in piles.items()
            if count_of(pile) <= 31
        }
        assert scoring_replies(ranks, sorted_runs) == {rank: n for rank, n in tried.items() if n}
