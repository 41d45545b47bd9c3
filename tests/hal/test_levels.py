import subprocess
import sys
from functools import partial
from itertools import combinations
from statistics import mean

import pytest

from bot.analysis.cribbage import LEVELS, choose, simple
from bot.analysis.cribbage.referee import play_deal, shuffled
from bot.games.cards import DECK
from bot.games.cribbage.scoring import score_show
from bot.games.cribbage.variant import Variant
from bot.games.cribbage.view import PlayView, read_view
from tests.hal.support import cards, playing, throwing

VARIANTS = [
    Variant(bonus="double-skunk", jack_limit=4),
    Variant(runs="sorted"),
    Variant("five-card", bonus="skunk"),
    Variant("five-card", "sorted"),
    Variant(players=3),
    Variant(players=4, runs="sorted"),
]


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_makes_legal_moves_from_views_that_the_protocol_carries_unchanged(level, variant):
    def player(view):
        assert read_view(view.to_json()) == view
        move = choose(level, view)
        allowed = view.pegging().legal(view.hand) if isinstance(view, PlayView) else view.hand
        assert len(set(move) & set(allowed)) == (1 if isinstance(view, PlayView) else variant.thrown)
        return move

    for number, short in enumerate([(60, 60, 60), (12, 45, 20), (2, 3, 1)]):
        scores = [variant.target - each for each in short[: variant.sides]]
        play_deal([player] * variant.players, variant, shuffled(f"legal {number}"), number % 2, scores)


@pytest.mark.parametrize("variant", [Variant(), Variant("five-card"), Variant(players=3)], ids=str)
@pytest.mark.parametrize("level", ["novice", "intermediate", "expert"])
def test_changing_the_hidden_cards_never_changes_hals_move(level, variant):
    """HAL leads, and the others play the same cards from different hands for as long as they can."""

    def moves_of_hal(deck, script):
        moves = []

        def hal(view):
            if isinstance(view, PlayView) and max(view.pegging().lowest[1:]) > 1:
                moves.append("the deals part")  # a go is not hidden
            moves.append(choose(level, view))
            return moves[-1]

        def other(view):
            if not isinstance(view, PlayView):
                return view.hand[-variant.thrown :]
            legal = view.pegging().legal(view.hand)
            card = next((card for card in legal if card in script), legal[0])
            if card not in script:
                moves.append("the deals part")
            return (card,)

        play_deal(
            [hal, *[other] * (variant.players - 1)], variant, deck, variant.players - 1, [0] * variant.sides
        )
        return moves[: [*moves, "the deals part"].index("the deals part")]

    seats, compared = variant.players, 0
    for number in range(4):
        deck = shuffled(f"hidden {number}")
        # Each other player's first card stays. The rest of their hands, and so the crib, are exchanged.
        hidden = [at for at in range(seats, seats * variant.dealt) if at % seats]
        changed = list(deck)
        for spare, at in enumerate(hidden, 1):
            changed[at], changed[-spare] = changed[-spare], changed[at]
        pairs = list(zip(*(moves_of_hal(each, deck[1:seats]) for each in (deck, changed)), strict=False))
        assert all(before == after for before, after in pairs)
        compared += len(pairs)
    assert compared >= 10


def test_the_order_of_the_hand_does_not_change_the_move():
    for level in LEVELS:
        hands = ("5H 5D JS KC 2C 3D", "3D KC 5D 2C JS 5H")
        assert len({choose(level, throwing(hand, dealer=True)) for hand in hands}) == 1


@pytest.mark.parametrize("hand", ["2H 4H 9H JH 5S 5D", "JS JD 6C 7C 8C", "AS AH AD AC KS QS"])
def test_a_keeps_average_is_that_of_every_starter(hand):
    view = throwing(hand, dealer=True, game="six-card" if len(cards(hand)) == 6 else "five-card")
    for thrown in combinations(view.hand, 2):
        kept = [card for card in view.hand if card not in thrown]
        expected = mean(score_show(kept, starter).points for starter in DECK if starter not in view.hand)
        assert simple.hand_average(view, thrown) == pytest.approx(expected)


def test_greedy_ignores_the_crib_and_the_intermediate_does_not():
    theirs, own = (throwing("5H 5D 7S 8C 8D 9H", dealer=dealer) for dealer in (False, True))
    assert set(choose("greedy", theirs)) == set(choose("greedy", own)) == cards("5H 5D")
    theirs, own = (throwing("2H 3D 7S 8C KD QH", dealer=dealer) for dealer in (False, True))
    assert choose("greedy", theirs) == choose("greedy", own)
    assert choose("intermediate", theirs) != choose("intermediate", own)


def test_greedy_pegs_the_most_points_and_on_a_tie_its_highest_card():
    position = partial(playing, "3D 5H QS KC", thrown="2C 9D", starter="7C")
    assert set(choose("greedy", position(dealer=True, played="TH"))) == cards("5H")
    assert set(choose("greedy", position(dealer=False))) == cards("KC")


@pytest.mark.parametrize("level", ["intermediate", "expert"])
def test_a_five_is_not_led(level):
    assert set(choose(level, playing("5H 4D QS KC", thrown="2C 9D", starter="7C", dealer=False))) != cards(
        "5H"
    )


def test_the_novice_overlooks_a_run_that_is_out_of_order():
    view = playing("6D KS QC", thrown="2C 9D", starter="AC", dealer=False, played="8H 7S", mine="8H")
    hidden = playing("7D KS QC", thrown="2C 9D", starter="AC", dealer=False, played="8H 6S", mine="8H")
    assert {choose("novice", view, seed=seed)[0] for seed in range(20)} == cards("6D")
    assert len({choose("novice", hidden, seed=seed) for seed in range(20)}) > 1


@pytest.mark.parametrize("level", ["intermediate", "expert"])
def test_with_a_seed_hal_varies_only_among_plays_that_are_about_equal(level):
    view = playing("KS KH 5D 5C", thrown="2C 9D", starter="7C", dealer=False)
    assert {choose(level, view, seed=seed)[0] for seed in range(12)} == cards("KS KH")


def test_the_levels_below_the_expert_do_not_load_numpy():
    script = (
        "import sys; from bot.analysis.cribbage import match, review, tasks\n"
        "with match.player_named('intermediate', 1) as a, match.player_named('novice', 1) as b:\n"
        "    match.play_match(a, b, match.Variant(), 1, 0)\n"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
