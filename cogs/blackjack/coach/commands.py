"""Puts the parts of the coach together."""

from cogs.blackjack.coach.chart import Charts
from cogs.blackjack.coach.hint import Hints
from cogs.blackjack.coach.review import Reviews
from cogs.blackjack.coach.simulate import Simulating
from cogs.blackjack.coach.train import Training


class BlackjackCoach(Hints, Reviews, Charts, Training, Simulating):
    pass
