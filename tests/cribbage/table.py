"""Plays cribbage on the rules alone. Seat 1 sets the game up; HAL's moves are given by the test."""

from dataclasses import replace

from bot.games.cards import parse_cards
from bot.games.cribbage import CRIBBAGE
from bot.games.cribbage import actions as do
from bot.games.cribbage.settings import Settings
from bot.games.cribbage.state import Pegs
from bot.games.cribbage.turns import asks, playable
from bot.games.money import parse_amount
from tests.support.chance import Rigged
from tests.support.rules import Felt

# Nothing in these hands makes a fifteen, a pair or a run with the rest of its own cards.
DULL_NON_DEALER = "2C 4D 6S 8H TC QD"
DULL_DEALER = "2D 4S 6H 8C TD QS"


def stack(*hands, then="KH"):
    """The top of a deck that deals these hands, the first to the player on the dealer's left."""
    dealt = [card for round_ in zip(*(hand.split() for hand in hands), strict=True) for card in round_]
    return " ".join([*dealt, then])


class Table(Felt):
    def __init__(self, *stacks, seed=0, **felt):
        super().__init__(CRIBBAGE, chance=Rigged(seed).cards(*stacks), **felt)

    def begin(self, *, players=2, opponent=None, stake=None, clock="live", previous=None, **settings):
        amount = None if stake is None else parse_amount(str(stake))
        start = do.Start(Settings(**settings), players, amount, clock, previous)
        self.do(start, guests=[opponent] if opponent else [])
        return self

    def between(self, players=2, **options):
        self.begin(players=players, opponent=2 if players == 2 else None, **options)
        for seat in range(2, players + 1):
            self.do(do.Join(), seat)
        return self

    @property
    def asks(self):
        return asks(self.state)

    @property
    def scores(self):
        return self.state.scores

    @property
    def log(self):
        return self.state.deal.log

    def scored(self, *kinds):
        return [(beat.place, beat.points) for beat in self.log if beat.kind in kinds]

    def move(self, place, action, cards):
        if (seat := self.state.seats[place]) is None:
            return self.do(do.HalMoves(place, self.state.decision, cards), None)
        return self.do(action(cards), seat)

    def throw(self, *throws):
        """One throw for each place in order; None leaves a place out."""
        for place, cards in enumerate(throws):
            if cards:
                self.move(place, do.Throw, parse_cards(cards))
        return self

    def peg(self, cards):
        """Lay these cards in this order. Those that the table lays by itself must come in that order too."""
        for card in parse_cards(cards):
            if card not in [played for _, played in self.state.deal.plays]:
                self.move(self.state.deal.pegging.turn, do.Play, (card,))
        played = [card for _, card in self.state.deal.plays]
        assert [card for card in played if card in parse_cards(cards)] == list(parse_cards(cards))
        return self

    def name(self, cards):
        return self.do(do.Name(parse_cards(cards)))

    def finish_pegging(self):
        while "play" in self.asks.values():
            place = self.state.deal.pegging.turn
            self.move(place, do.Play, playable(self.state, place)[:1])
        return self


def standing(table, *scores):
    table.state = replace(table.state, pegs=tuple(Pegs(score) for score in scores))
    return table


def dealt(non_dealer, dealer, starter="KH", *, throws=True, **options):
    """Two people, with place 0 not dealing. Each has thrown the last two cards of their hand."""
    table = Table(stack(non_dealer, dealer, then=starter)).between(dealer="hal", **options)
    return table.throw(non_dealer[-5:], dealer[-5:]) if throws else table


def against_hal(player=DULL_NON_DEALER, hal=DULL_DEALER, starter="KH", **options):
    """HAL deals, and nobody has thrown."""
    return Table(stack(player, hal, then=starter)).begin(dealer="hal", **options)
