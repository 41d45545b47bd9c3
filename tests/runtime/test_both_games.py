"""One bankroll across the real games."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from bot.games import blackjack, craps
from bot.games.blackjack import actions as cards
from bot.games.blackjack.hands import Play
from bot.games.catalogue import GAMES
from bot.games.craps import actions as dice
from bot.games.craps.bets import BETS
from bot.games.money import dollars, parse_amount
from bot.games.refusal import Refusal
from bot.games.table import Close
from bot.tables.check import check
from bot.tables.runtime import Tables
from bot.tables.sweep import Sweep
from bot.tables.table import Caller
from db.database import Database
from db.guilds import ALL_SHARDS
from tests.support.casino import open_casino
from tests.support.chance import Rigged

GUILD = 1
users, channels = st.integers(1, 3), st.integers(1, 2)
amounts = st.sampled_from(["5", "6", "25", "99", "half", "all", "0"]).map(parse_amount)
spots = st.sampled_from([spot for bet in BETS.values() for spot in bet.spots][::2])


class Ledger(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.folder = asyncio.Runner(), tempfile.TemporaryDirectory()
        self.database = Database(Path(self.folder.name) / "pitboss.db")
        self.runner.run(self.database.open())
        self.now = 0.0
        self.runtime = Tables(self.database, GAMES, lambda: self.now, Rigged())

    def teardown(self):
        self.runner.run(self.database.close())
        self.runner.close()
        self.folder.cleanup()

    def act(self, game, channel, user, action):
        with suppress(Refusal):
            caller = Caller(user, "player", is_manager=user == 1)
            self.runner.run(self.runtime.act(game, GUILD, channel, caller, action, may_open=True))

    def table(self, game, channel):
        return self.runner.run(self.runtime.load(game, GUILD, channel))

    @rule(user=users, channel=channels, amount=amounts, spot=spots, hold=st.booleans())
    def bet_at_craps(self, user, channel, amount, spot, hold):
        self.act(craps.CRAPS, channel, user, dice.Wager(spot, amount, hold))

    @rule(channel=channels)
    def roll(self, channel):
        self.now += 6
        for user in (1, 2, 3):
            self.act(craps.CRAPS, channel, user, dice.Roll())

    @rule(
        user=users,
        channel=channels,
        action=st.sampled_from(
            [
                dice.FullOdds(),
                dice.SameBets(),
                dice.TakeDown(),
                dice.Leave(),
                dice.Restart(),
                dice.ChooseRules("vegas"),
            ]
        ),
    )
    def fiddle_at_craps(self, user, channel, action):
        self.act(craps.CRAPS, channel, user, action)

    @rule(user=users, channel=channels, amount=amounts)
    def bet_at_blackjack(self, user, channel, amount):
        self.act(blackjack.BLACKJACK, channel, user, cards.Bet(amount, decks=1))

    @rule(channel=channels, plays=st.lists(st.sampled_from(list(Play)), min_size=1, max_size=3))
    def play_hands(self, channel, plays):
        for play in plays:
            for user in (1, 2, 3):
                if table := self.table(blackjack.BLACKJACK, channel):
                    self.act(blackjack.BLACKJACK, channel, user, cards.Move(play, table.state.moment))

    @rule(seconds=st.sampled_from([16, 46, 601]))
    def wait(self, seconds):
        self.now += seconds
        sweep = Sweep(self.runtime, ALL_SHARDS, lambda _: True)
        self.runner.run(sweep.run())
        assert not sweep._paused_until

    @rule(user=users, at_once=st.booleans())
    def evict(self, user, at_once):
        self.runner.run(self.runtime.evict(GUILD, user, at_once=at_once))
        if at_once:
            assert not self.total("SELECT sum(held_cents) FROM ledger WHERE user_id = ?", user)

    @rule(channel=channels, game=st.sampled_from([craps.CRAPS, blackjack.BLACKJACK]))
    def close(self, channel, game):
        self.act(game, channel, 1, Close())

    @invariant()
    def the_ledger_balances(self):
        assert self.runner.run(check(self.database, GAMES)).problems == []

    @invariant()
    def only_settlements_make_or_destroy_money(self):
        owned = self.total("SELECT sum(balance_cents) FROM accounts") + self.total(
            "SELECT sum(staked_cents) FROM seats"
        )
        won = self.total("SELECT sum(cents + held_cents) FROM ledger WHERE kind = 'settle'")
        assert owned == dollars(1000) * self.total("SELECT count(*) FROM accounts") + won

    def total(self, sql, *values):
        with closing(sqlite3.connect(self.database.path)) as connection:
            return connection.execute(sql, values).fetchone()[0] or 0


TestLedger = Ledger.TestCase
TestLedger.settings = settings(max_examples=30, stateful_step_count=50, deadline=None, derandomize=True)


async def test_one_bankroll_bet_at_two_tables_at_once_never_goes_below_zero(tmp_path):
    async with open_casino(tmp_path) as casino:
        player = casino.player()
        casino.chance.cards(*["5S TD 6H 9C"] * 3)
        rooms = [casino.guild.create_text_channel(f"room{number}") for number in range(2)]
        answers = await casino.together(
            *(player.slash("blackjack play", channel=room, amount="950") for room in rooms),
            player.slash("craps bet field", amount="99"),
        )
        assert [answer.private for answer in answers] == [False, True, True]
        assert player.balance == dollars(50)


async def test_a_failed_discord_edit_loses_no_money(tmp_path):
    async with open_casino(tmp_path) as casino:
        player = casino.player()
        casino.chance.cards("TS TD KH 9C")
        table = await player.slash("blackjack play", amount="10")
        casino.expect_unanswered = True
        casino.env.inject_error("*", "*", times=None)
        await player.click(table, "Stand")
        assert player.balance == dollars(1010)
        casino.env.backend.faults.clear()
        await player.click(table, "Stand")
        assert player.balance == dollars(1010) and "$1,010" in table.text
