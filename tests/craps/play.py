"""A craps table with chosen dice, played on the rules alone."""

from bot.games.craps import CRAPS
from bot.games.craps.actions import Roll, Wager, WagerOdds
from bot.games.craps.house import House
from bot.games.craps.names import parse_spot
from bot.games.money import parse_amount
from tests.support.rules import Felt


class Craps(Felt):
    def __init__(self, rules="classic", *, bankroll=None, chance=None, check_storage=True, **house):
        super().__init__(CRAPS, House(rules, **house), chance, bankroll, check_storage)

    def bet(self, name, amount, seat=1, **options):
        self.do(Wager(parse_spot(name), parse_amount(str(amount)), **options), seat)
        return self

    def odds(self, amount, number=None, side=None, seat=1):
        self.do(WagerOdds(parse_amount(str(amount)), number, side), seat)
        return self

    def roll(self, *throws):
        """The shooter rolls each, once the dice have rested."""
        for throw in throws:
            if self.state.resting:
                self.wait(self.house.rest_seconds)
            self.chance.dice(throw)
            self.do(Roll(), self.state.shooter or 1)
        return self

    def up(self, seat=1):
        """The seat's bets, in dollars."""
        player = self.state.player(seat)
        return {str(spot): cents / 100 for spot, cents in player.bets.items()} if player else {}

    def won(self, seat=1):
        return self.net(seat) / 100
