"""Dealing, pegging and the show, with the worked cases of the rules."""

import pytest

from bot.games.cards import labels, parse_cards
from bot.games.cribbage import actions as do
from bot.games.cribbage.flow import true_score
from bot.games.cribbage.turns import best_order
from bot.games.cribbage.variant import Variant
from bot.games.cribbage.view import Pegging, read_view
from bot.games.refusal import Refusal, Stale
from tests.cribbage.table import DULL_DEALER, DULL_NON_DEALER, Table, against_hal, dealt, stack


def cards(typed):
    return set(parse_cards(typed))


def test_cards_go_one_at_a_time_to_the_non_dealer_first_and_the_next_is_the_starter():
    table = Table("AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS").begin(dealer="player")
    assert set(table.state.deal.hands[1]) == cards("AS 3S 5S 7S 9S JS")
    assert set(table.state.deal.hands[0]) == cards("2S 4S 6S 8S TS QS")
    assert table.state.deal.starter is None
    assert str(table.throw("2S 4S", "AS 3S").state.deal.starter) == "KS"
    assert table.chance.shuffles == 1


@pytest.mark.parametrize(
    ("non_dealer", "dealer", "pegged", "points"),
    [
        ("KS 4S 3S 2S AD AC", "9H 5H 8H 7H 2D 2C", "KS 9H 4S 5H 3S", [0, 0, 0, 0, 5]),
        ("KS 5S 3S 2S AD AC", "QH 6H 4H 3H 2D 2C", "KS QH 5S 6H", [0, 0, 0, 2]),
        ("6S 6C KS QS AD AC", "5H 5D KD QH 2D 2C", "6S 5H 6C 5D", [0, 0, 0, 0]),
        ("4S 5S KS QS AD AC", "5H 6D KD QH 2D 2C", "4S 5H 5S 6D", [0, 0, 2, 0]),
        ("4S 5S KS QS AD AC", "6H 9D KD QH 2D 2C", "4S 6H 5S", [0, 0, 5]),
        ("KS 5S 6S 9S AD AC", "QH 4H 8H 7H 2D 2C", "KS QH 5S 4H 6S", [0, 0, 0, 0, 0]),
    ],
)
def test_each_pegged_card_scores_what_the_rules_say(non_dealer, dealer, pegged, points):
    table = dealt(non_dealer, dealer).peg(pegged)
    assert [scored for _, scored in table.scored("play")][: len(points)] == points


def test_thirty_one_scores_two_and_no_go():
    table = dealt("KS 5S 3S 2S AD AC", "QH 6H 4H 3H 2D 2C").peg("KS QH 5S 6H")
    assert table.scores == (0, 2)
    assert table.asks == {0: "play"}


def test_a_run_that_makes_fifteen_names_both():
    table = dealt("4S 5S KS QS AD AC", "6H 9D KD QH 2D 2C").peg("4S 6H 5S")
    assert [part.kind for part in true_score(table.state, table.log[3]).parts] == ["fifteen", "run"]


def test_when_both_are_stuck_the_last_card_pegs_one_and_the_other_player_leads():
    table = dealt("KS 9S 8S 7S AD AC", "QH 6H 5H 4H 2D 2C").peg("KS QH 9S")
    assert table.scores == (1, 0)
    assert table.asks == {1: "play"}
    assert table.state.deal.pegging.count == 0


def test_a_jack_turned_up_is_two_for_the_dealer_and_nothing_in_a_hand():
    table = dealt("2C 4D 6S 8H TC QD", DULL_DEALER, "JH")
    assert table.scores == (0, 2)
    assert table.finish_pegging().scored("hand")[0] == (0, 0)


def test_three_of_a_suit_and_the_starter_are_no_flush():
    table = dealt("2H 4H 6H 8S TC QD", "2D 4S 6D 8C TD QS", "KH").finish_pegging()
    assert table.scored("hand")[0] == (0, 0)


def test_four_of_a_suit_score_in_the_hand_but_not_in_the_crib():
    in_hand = dealt("2H 4H 6H 8H TC QD", "2D 4S 6D 8C TD QS", "KS").finish_pegging()
    in_crib = dealt("2C 4D TC QD 2H 4H", "2D 4S TD QS 6H 8H", "KS").finish_pegging()
    assert in_hand.scored("hand")[0] == (0, 4)
    assert in_crib.scored("crib") == [(1, 0)]


def test_a_dealer_on_119_who_cuts_a_jack_wins_at_once_and_the_win_is_recorded():
    table = dealt(DULL_NON_DEALER, DULL_DEALER, "JH", hal_score=119)
    assert table.state.outcome.winner == 1
    assert not table.state.deal.plays
    assert table.events("end")[0].data["scores"] == [0, 121]
    assert [job.kind for job in table.steps[-1].jobs] == ["cribbage.record"]
    assert table.chance.retired == 1


def test_the_non_dealer_counts_first_so_six_beats_twenty_from_115_all():
    table = dealt("9S 9H 9D KS AD 2C", "5S 5H 5D 5C 2D 3C", "8H", your_score=115, hal_score=113)
    assert table.peg("9S 9H 9D").scores == (121, 115)
    assert table.scored("hand", "crib") == [(0, 6)]
    assert table.state.outcome.winner == 0


def test_the_show_runs_non_dealer_then_dealer_then_crib_and_the_deal_passes():
    table = dealt(DULL_NON_DEALER, DULL_DEALER).finish_pegging()
    assert [(beat.kind, beat.place) for beat in table.log[-3:]] == [("hand", 0), ("hand", 1), ("crib", 1)]
    table.do(do.Next(), 2)
    assert (table.state.deal.number, table.state.deal.dealer) == (2, 0)
    assert len(table.state.recap) == 3


def test_the_back_peg_marks_the_score_before():
    table = dealt("7S 7C KS QS AD AC", "8H 7D KD QH 2D 2C", "JH").peg("7S 8H")
    assert table.state.pegs[1] == (4, 2)


def test_a_play_is_made_for_a_player_whose_legal_cards_are_all_of_one_rank():
    table = dealt("5S 5H 5D 5C AD AC", "9H 8H 7H 6H 2D 2C")
    assert [card.rank for _, card in table.state.deal.plays] == [5]
    assert table.events("play")[0].data["forced"]


def test_the_last_cards_are_played_in_the_best_order_once_hal_is_out():
    table = against_hal("KS 9S 6C 7D 8D 8C", "QH AH AD AC 2D 2C").throw("8D 8C", "2D 2C")
    table.peg("KS QH 7D AC AD AH")
    # Only a nine and a six are left, and no order of them is worth more than fifteen two and the last card.
    assert table.scored("play", "last card")[-2:] == [(0, 2), (0, 1)]


def test_the_best_order_keeps_a_fifteen_together():
    alone = Pegging(Variant(), 0, left=(3, 0), lowest=(1, 1))
    assert best_order(alone, parse_cards("2S 5H KS")).rank != 2


def test_hal_is_asked_only_when_it_has_a_choice_and_sees_only_its_own_cards():
    table = against_hal()
    (job,) = table.steps[-1].jobs
    assert (job.kind, job.prompt, job.data["level"]) == ("cribbage.think", True, "intermediate")
    assert set(read_view(job.data["view"]).hand) == cards(DULL_DEALER)
    table.throw("TC QD", "TD QS").peg("2C")
    assert set(read_view(table.steps[-1].jobs[0].data["view"]).seen) == cards(DULL_DEALER + " KH 2C")
    table.finish_pegging()
    forced = [event for event in table.events("play") if event.seat is None and event.data["forced"]]
    jobs = [job for step in table.steps for job in step.jobs if job.data["view"]["op"] == "play"]
    assert forced and len(jobs) == 4 - len(forced)


def test_a_late_answer_from_hal_changes_nothing():
    table = against_hal()
    late = do.HalMoves(1, table.state.decision, parse_cards("2D 4S"))
    table.throw(None, "TD QS")
    with pytest.raises(Stale):
        table.do(late, None)


def test_hal_is_asked_again_when_it_does_not_answer():
    table = against_hal()
    table.wait(60)
    assert table.steps[-1].jobs == table.steps[0].jobs and len(table.steps) == 2


def test_one_throw_does_not_make_the_other_stale_but_a_second_click_is():
    table = dealt(DULL_NON_DEALER, DULL_DEALER, throws=False)
    decision = table.state.decision
    table.do(do.Throw(parse_cards("TC QD"), decision=decision), 1)
    with pytest.raises(Stale, match="already thrown"):
        table.do(do.Throw(parse_cards("2C 4D"), decision=decision), 1)
    table.do(do.Throw(parse_cards("TD QS"), decision=decision), 2)
    with pytest.raises(Stale):
        table.do(do.Play(parse_cards("2C"), decision=decision), 1)


def test_a_chosen_throw_can_be_changed_until_it_is_thrown():
    table = against_hal()
    table.do(do.Choose(parse_cards("2C 4D")))
    table.do(do.Choose(parse_cards("TC QD")))
    table.do(do.Throw())
    assert labels(table.state.deal.thrown[0]) == "10♣ Q♦"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("", "Choose 2 cards"), ("2C", "takes 2 cards"), ("2C 2C", "twice"), ("2C 2D", "not in your hand")],
)
def test_a_bad_throw_is_refused_with_its_cause(typed, reason):
    with pytest.raises(Refusal, match=reason):
        against_hal().do(do.Throw(parse_cards(typed)))


@pytest.mark.parametrize(
    ("seat", "card", "reason"),
    [
        (1, "2S", "not your turn"),
        (2, "9H", "past 31"),
        (2, "2D", "not in your hand"),
        (3, "3H", "not in this"),
    ],
)
def test_a_bad_play_is_refused_with_its_cause(seat, card, reason):
    table = dealt("KS 5S 3S 2S AD AC", "QH 9H 4H 3H 2D 2C").peg("KS QH 5S")
    with pytest.raises(Refusal, match=reason):
        table.do(do.Play(parse_cards(card)), seat)


def test_five_card_has_three_for_the_first_non_dealer_one_count_and_a_flush_of_three():
    table = dealt("KS 9S 2S AD AC", "QH 8D 7C 2D 3C", "4H", game="five-card")
    assert table.scores == (3, 0)
    table.peg("KS QH 9S 2S")
    assert len(table.state.deal.plays) == 4
    # K 9 2 of spades with the four: a fifteen and the flush. The dealer's unplayed cards still count.
    assert table.scored("hand") == [(0, 5), (1, 2)]
    table.do(do.Next())
    assert not table.scored("head start")


def test_five_card_is_won_at_61():
    table = dealt("KS 9S 2S AD AC", "QH 8D 7C 2D 3C", "JH", game="five-card", hal_score=59)
    assert (table.state.outcome.winner, table.scores[1]) == (1, 61)


def test_three_players_throw_one_each_and_the_deck_fills_the_crib():
    hands = "AS 2S 3S 4S 5S", "AH 2H 3H 4H 5H", "AD 2D 3D 4D 5D"
    table = Table(stack(*hands, then="9C KC")).between(3, dealer="player").throw("5D", "5S", "5H")
    assert set(table.state.deal.crib) == cards("5S 5H 5D 9C")
    assert str(table.state.deal.starter) == "KC"
    assert table.asks == {1: "play"}
    assert [place for place, _ in table.finish_pegging().scored("hand")] == [1, 2, 0]


def test_four_players_score_as_partners_sitting_opposite():
    hands = "7S 2S 3S 4S 5S", "8H 2H 3H 4H 5H", "8D 2D 3D 4D 5D", "8C 2C 3C 4C 5C"
    table = Table(stack(*hands, then="KC")).between(4, dealer="player").throw("5C", "5S", "5H", "5D")
    assert table.peg("7S 8H 8D 8C").scores == (2 + 6 + 2, 2)


def test_a_guest_may_choose_to_be_the_hosts_partner_and_hal_fills_the_rest():
    table = Table().begin(players=4)
    table.do(do.Join(as_partner=True), 2)
    with pytest.raises(Refusal, match="Only the host"):
        table.do(do.FillWithHal(), 2)
    step = table.do(do.FillWithHal())
    assert table.state.seats == (1, None, 2, None)
    assert [job.data["place"] for job in step.jobs] == [1, 3]
