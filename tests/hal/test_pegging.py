import pytest

from bot.games.cards import parse_card, parse_cards
from bot.games.cribbage.variant import Variant
from bot.games.cribbage.view import Pegging
from bot.games.refusal import Refusal
from tests.hal.support import playing

DEALER, PONE = 0, 1


def after(moves, **rules):
    """The pegging after these moves, and what the last of them scored for whom."""
    pegging, pegged = Pegging.start(Variant(**rules), DEALER), ()
    for move in moves.split():
        pegging, pegged = pegging.go() if move == "go" else pegging.play(parse_card(move))
    return pegging, [(place, score.points) for place, score in pegged if score.points]


def test_when_both_are_stuck_the_last_card_pegs_one_and_the_other_player_leads():
    pegging, scored = after("KS QS 9S go go")
    assert (scored, pegging.turn, pegging.count) == ([(PONE, 1)], DEALER, 0)


def test_thirty_one_scores_two_and_no_go():
    pegging, scored = after("KS QS 5S 6S")
    assert (scored, pegging.turn, pegging.count) == ([(DEALER, 2)], PONE, 0)


def test_nothing_combines_across_a_reset():
    assert after("KS QS 5S 4S go go 6S")[1] == []


def test_after_a_go_the_other_player_plays_on():
    pegging, scored = after("KS QS 2S go 2H")
    assert (scored, pegging.turn) == ([(PONE, 2)], PONE)


def test_the_last_card_of_all_pegs_one():
    pegging, scored = after("AS 2S AH 2H AD 2D AC 2C")
    assert (scored, pegging.over) == ([(DEALER, 1)], True)


@pytest.mark.parametrize("moves", ["KS QS 9S go go", "KS QS 5S 6S"])
def test_five_card_has_one_count_only(moves):
    assert after(moves, game="five-card")[0].over


def test_with_three_players_the_one_after_the_last_card_leads():
    pegging, scored = after("KS QS 8S go 2S go go", players=3)
    assert (scored, pegging.turn) == ([(2, 1)], DEALER)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [("KS QS 9S 3S", "past 31"), ("KS QS AS go", "every card fits"), ("KS QS 9S go go 2S", "earlier go")],
)
def test_impossible_moves_are_refused(moves, reason):
    with pytest.raises(Refusal, match=reason):
        after(moves)


def test_a_view_works_out_gos_and_resets_from_the_cards_played():
    view = playing("7D 8D 9D", thrown="2C 3C", starter="4C", dealer=True, played="KS QS 9S", mine="QS")
    assert (view.pegging().count, view.pegging().lowest) == (0, (3, 3))


def test_a_view_lets_the_viewer_play_twice_when_the_opponent_must_have_said_go():
    view = playing("AD 8D", thrown="2C 3C", starter="4C", dealer=False, played="KS QS 7S", mine="KS 7S")
    assert view.pegging().legal(view.hand) == parse_cards("AD")
