"""The coach's findings, as plain data. Values and costs are in first bets."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.games.blackjack.decision import Choice, Decision
from bot.games.blackjack.hands import Play

_TIE = 1e-12


@dataclass(frozen=True, slots=True)
class Advice:
    decision: Decision
    chart: Play
    values: Mapping[Play, float]
    why_no_values: str = ""

    @property
    def best(self) -> Play:
        """Of the plays that the bankroll covers. The chart wins a tie."""
        if not self.values:
            return self.chart
        best = max(self.decision.affordable, key=self.values.__getitem__)
        return best if self.values[best] > self.values[self.chart] + _TIE else self.chart

    def cost(self, play: Play) -> float:
        lost = self.values[self.best] - self.values[play]
        return 0.0 if play is self.chart or lost <= _TIE else lost


@dataclass(frozen=True, slots=True)
class Grade:
    choice: Choice
    better: Play
    """What to play instead of an error."""
    cost: float
    skill_cost: float
    """A hinted decision is charged as the worst play, so no choice of when to ask can raise skill."""

    @property
    def is_error(self) -> bool:
        return self.cost > 0

    @property
    def cents(self) -> float:
        return self.cost * self.choice.decision.bet
