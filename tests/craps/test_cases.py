"""Plays that other craps programs have got wrong, and each bet's payout."""

import pytest

from bot.games.refusal import Refusal
from tests.craps.play import Craps

both = pytest.mark.parametrize("rules", ["classic", "vegas"])


@pytest.mark.parametrize(("rules", "barred", "paid"), [("classic", 2, 12), ("vegas", 12, 2)])
def test_the_barred_total_pushes_and_the_dont_bet_stays_up(rules, barred, paid):
    table = Craps(rules).bet("dont-pass", 5).roll(barred)
    assert (table.won(), table.up()) == (0, {"dont-pass": 5})
    assert (table.roll(paid).won(), table.up()) == (5, {})
    table.roll(4).bet("dont-come", 5).roll(barred)
    assert (table.won(), table.up()) == (5, {"dont-come": 5})


@pytest.mark.parametrize(("rules", "net"), [("classic", -15), ("vegas", -5)])
def test_come_odds_work_on_a_come_out_only_under_classic_rules(rules, net):
    table = Craps(rules).roll(4).bet("come", 5).roll(5).odds(10, 5).roll(4, 7)
    assert (table.won(), table.up()) == (net, {})


@both
def test_dont_come_odds_work_on_a_come_out(rules):
    assert Craps(rules).roll(6).bet("dont-come", 5).roll(4).odds(12, 4).roll(6, 7).won() == 11


@pytest.mark.parametrize(("rules", "net", "up"), [("classic", -6, {}), ("vegas", 0, {"place 6": 6})])
def test_a_place_bet_works_on_a_come_out_only_under_classic_rules(rules, net, up):
    table = Craps(rules).roll(4).bet("place 6", 6).roll(4, 7)
    assert (table.won(), table.up()) == (net, up)


@both
def test_a_seven_out_takes_the_line_bet_and_its_odds(rules):
    assert Craps(rules).bet("pass", 10).roll(4).odds(10).roll(7).won() == -20


@both
def test_a_place_win_is_rounded_down_to_the_cent_and_stays_up(rules):
    table = Craps(rules).bet("place 6", 5).roll(4, 6)
    assert (table.won(), table.up()) == (5.83, {"place 6": 5})


def test_a_lay_bet_pays_commission_on_the_win():
    table = Craps("vegas").bet("lay 4", 40).roll(6, 7)
    assert (table.won(), table.up()) == (19, {"lay 4": 40})


def test_the_small_bonus_pays_once_for_one_set_of_marks():
    table = Craps("vegas").bet("small", 1).roll(2, 3, 4, 5, 6, 7).bet("small", 1).roll(2)
    assert (table.won(), table.up()) == (30, {"small": 1})


@pytest.mark.parametrize("name", ["lay 4", "small", "buy 4", "horn", "hop 2-5", "fire", "ace-deuce"])
def test_classic_rules_refuse_vegas_bets(name):
    with pytest.raises(Refusal, match="is a Vegas bet"):
        Craps().bet(name, 40)


@both
def test_the_dice_move_only_on_a_seven_out(rules):
    table = Craps(rules).bet("pass", 5).bet("pass", 5, seat=2)
    assert [table.roll(total).state.shooter for total in (7, 4, 4, 6, 7)] == [1, 1, 1, 1, 2]


@pytest.mark.parametrize(("point", "take", "lay"), [(4, 60, 15), (9, 45, 20), (6, 36, 25)])
@both
def test_odds_are_true_on_both_sides(rules, point, take, lay):
    assert Craps(rules).bet("pass", 10).roll(point).odds(30).roll(point).won() == 10 + take
    assert Craps(rules).bet("dont-pass", 10).roll(point).odds(30).roll(7).won() == 10 + lay


@pytest.mark.parametrize(
    ("name", "throw", "net", "stays"),
    [
        ("buy 4", 4, 39, True),
        ("big 8", 8, 20, True),
        ("hard 4", (2, 2), 140, True),
        ("hard 8", (4, 4), 180, True),
        ("hard 8", (5, 3), -20, False),
        ("field", 12, 60, False),
        ("horn", 2, 135, False),
        ("horn", 11, 60, False),
        ("world", 12, 104, False),
        ("world", 7, 0, False),
        ("c-and-e", 3, 60, False),
        ("c-and-e", 11, 140, False),
        ("hop 2-5", (5, 2), 300, False),
        ("hop 2-5", (3, 4), -20, False),
        ("hop 3-3", (3, 3), 600, False),
    ],
)
def test_twenty_dollars_under_vegas_rules_pays_as_listed(name, throw, net, stays):
    table = Craps("vegas").roll(9).bet(name, 20).roll(throw)
    assert (table.won(), bool(table.up())) == (net, stays)


def test_bets_are_judged_against_the_table_as_it_stood():
    table = Craps().roll(4).bet("come", 5).roll(6).odds(10, 6).bet("come", 7).roll(6)
    assert (table.won(), table.up()) == (5 + 12, {"come 6": 7})


def test_a_seven_out_pays_a_new_come_bet_and_takes_an_old_one():
    assert Craps().roll(4).bet("come", 5).roll(6).bet("come", 7).roll(7).won() == 2


@pytest.mark.parametrize(("points", "net"), [((4, 4, 5, 6), -1), ((4, 5, 6, 8), 24), ((4, 5, 6, 8, 9), 249)])
def test_fire_counts_different_points_and_is_paid_at_the_seven_out(points, net):
    table = Craps("vegas").bet("fire", 1)
    for point in points:
        table.roll(7, point, point)
    assert table.won() == 0
    assert table.roll(10, 7).won() == net


def test_fire_is_paid_at_once_on_the_sixth_point():
    table = Craps("vegas").bet("fire", 1).roll(4, 4, 5, 5, 6, 6, 8, 8, 9, 9, 10, 10)
    assert (table.won(), table.up()) == (999, {})


def test_the_all_bonus_needs_every_total_and_any_seven_loses_it():
    assert Craps("vegas").bet("all", 1).bet("tall", 1).roll(2, 3, 4, 5, 6, 8, 9, 10, 11, 12).won() == 180
    assert Craps("vegas").bet("all", 1).roll(2, 7).won() == -1
