"""The table's message in states that take long to reach by clicking."""

from dataclasses import replace

import pytest

from bot.games.blackjack import BLACKJACK
from bot.games.blackjack.house import Display
from bot.games.blackjack.state import Hand, Outcome
from bot.games.cards import parse_cards
from bot.games.money import dollars
from bot.tables.table import Table
from cogs.blackjack.screens import reveal, table_screen
from cogs.core.message import Look, Message
from db.tables import Player
from tests.blackjack.felt import dealt
from tests.support.limits import message_problems


def live(state, name="player", bankroll=100_000):
    players = {seat: Player(seat, name, bankroll, None, 0) for seat in BLACKJACK.seated(state)}
    due = {timer.key: 1_800_000_000 for timer in BLACKJACK.timers(state)}
    return Table(10**12, 1, 1, 1, True, state, players, due, "a" * 64, "b" * 64, None, 0)


@pytest.mark.parametrize("hands", [2, 4])
def test_the_fullest_table_fits_an_embed(hands):
    million = dollars(1_000_000)
    state = dealt(*["8S 8H"] * 7, dealer="9D 9C", decks=8, resplit=True, surrender=True).state
    # Nine cards in each of 28 hands is more than eight decks have low cards for.
    hand = Hand(
        "1", 2 * million, parse_cards("2S 2H 2D AS AH 3S 3H AD TS"), True, True, Outcome.BUST, -2 * million
    )
    box = {
        "hands": (hand,) * hands,
        "insurance": million // 2,
        "settled": True,
        "timed_out": True,
        "ranked": False,
    }
    boxes = tuple(replace(each, **box) for each in state.round.boxes)
    last = replace(state.round, boxes=boxes, dealer=hand.cards, phase="over", shuffled=True, ran_dry=True)
    players = tuple(replace(each, bet=million * (each.number == 1)) for each in state.players)
    state = replace(state, round=last, previous=last, players=players, display=Display(count=True))
    screen = table_screen(live(state, name="*" * 32, bankroll=10**14 - 1))
    [embed] = Message(screen, Look(currency="coin"), None).to_edit()["embeds"]
    assert list(message_problems(None, [embed.to_dict()], (), ())) == []
    assert sum(field.value.count("10♠") for field in embed.fields) == 7 * hands + 1


def test_a_slow_reveal_finishes_one_round_before_showing_the_next():
    table = dealt("TS 9H", dealer="2D 5C", then="KS 2S 3S 4S 5S 6S")
    table.set(pace="slow")
    table.bet()
    before = table.state
    texts = [frame.screen.embed.description for frame in reveal(before, live(table.play("stand").state))]
    assert [text.split("`")[1] for text in texts] == ["2♦", "2♦ 5♣", "2♦ 5♣ K♠"]
    assert ["+$10" in text for text in texts] == [False, False, True]
    before = table.state
    assert reveal(before, live(table.play("hit").state)) == []


def test_the_last_round_gives_an_insured_hand_its_net_and_no_verdict_that_contradicts_it():
    table = (
        dealt("TS 9H", "TH 8H", dealer="AD KC", then="2S 3S 4S 5S 6S 7S").play("insure").play("decline", 2)
    )
    table.bet(seat=1)
    table.bet(seat=2)
    [last] = table_screen(live(table.state)).embed.fields
    assert "`10♠ 9♥` 19, insured · net **$0**" in last.value
    assert "`10♥ 8♥` 18 · Lose **-$10**" in last.value


def test_a_shuffle_under_the_dealers_draw_is_announced_though_the_next_deal_comes_at_once():
    table = dealt("TS 9H", dealer="TD 2C", decks=1)
    table.leave_in_shoe(parse_cards("3S"))
    table.chance.cards("5S 9S 8S 7S 6S")
    table.bet()
    state = table.play("stand").state
    assert state.running and not state.running.shuffled
    assert "discards were shuffled" in table_screen(live(state)).embed.fields[0].value


def test_the_text_and_alt_text_say_what_the_picture_shows():
    screen = table_screen(
        live(dealt("8S 8H", dealer="AD 7C", then="3S TH AS").play("insure split double").state)
    )
    for words in ("`A♦` and one face down", "`8♠ 3♠ 10♥` **21** · $20 doubled", "▶ `8♥ A♠` **soft 19**"):
        assert words in screen.embed.description
    assert "Insurance $5 · Lose" in screen.embed.description
    assert "305 cards left" in screen.embed.description
    assert "8♥ A♠, soft 19, $10, to play" in screen.picture.alt
