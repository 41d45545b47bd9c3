"""The parts of `pitboss cribbage tables` that are quick, against the files that ship."""

import numpy as np

from bot.analysis.cribbage.expert.build import play_duels
from bot.analysis.cribbage.expert.piles import list_piles
from bot.analysis.cribbage.expert.ranksets import ranksets
from bot.analysis.cribbage.expert.tables import DEALER, PONE, piles_for, tables_for
from bot.games.cribbage.variant import Variant
from tests.hal.support import cards


def test_the_shipped_table_of_piles_is_what_the_rules_give():
    assert all(map(np.array_equal, list_piles(sorted_runs=True), piles_for("sorted")))


def test_self_play_is_fixed_by_its_seed():
    variant = Variant("five-card")
    first, again, other = (play_duels(variant, tables_for(variant).habits, seed, 6) for seed in (1, 1, 2))
    assert all(map(np.array_equal, first, again))
    assert not np.array_equal(first.shows, other.shows)


def test_a_strong_player_throws_fives_to_their_own_crib_and_wide_cards_to_the_other():
    throws = tables_for(Variant()).habits.throws
    fives, wide = (ranksets().number(cards(throw)) for throw in ("5H 5D", "KH 9D"))
    assert throws[DEALER, fives] > 3 * throws[PONE, fives]
    assert throws[PONE, wide] > throws[DEALER, wide]
