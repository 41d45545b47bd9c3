"""What a simulation found, as plain data."""

from dataclasses import asdict, dataclass
from math import exp
from typing import Any

from bot.analysis.blackjack.simulator.request import Request
from bot.games.money import Cents

PERCENTILES = (5, 25, 50, 75, 95)
WIDEST_COUNT = 10
"""True counts beyond this are gathered with it."""


@dataclass(frozen=True, slots=True)
class AtCount:
    true_count: int
    """Before the deal, rounded down. The lowest and the highest take in all that lie beyond them."""
    rounds: int
    edge: float
    standard_error: float | None


@dataclass(frozen=True, slots=True)
class Trips:
    """The start of the run, cut into equal trips that each begin with the whole bankroll."""

    count: int
    rounds: int
    ruined: float
    ahead: float
    marks: list[int]
    bankrolls: dict[int, list[float]]
    """For each percentile, the cents left after each number of rounds in `marks`."""


@dataclass(frozen=True, slots=True)
class Report:
    request: Request
    seed: int
    seconds: float
    net: Cents
    wagered: Cents
    """First bets only, which is what an edge is a share of."""
    standard_error: float | None
    """Of the edge. One round has none."""
    deviation: float
    """The standard deviation of one round's result, in cents."""
    by_count: list[AtCount]
    trips: Trips

    @property
    def edge(self) -> float:
        """The house's: negative when the player wins."""
        return -self.net / self.wagered

    @property
    def risk_of_ruin(self) -> float:
        """The chance of ever losing the bankroll, for a random walk with this mean and deviation."""
        if self.net <= 0:
            return 1.0
        mean = self.net / self.request.rounds
        return exp(-2 * mean * self.request.bankroll / self.deviation**2) if self.deviation else 0.0

    def to_json(self) -> dict[str, Any]:
        request, trips = self.request, self.trips
        return {
            "rounds": request.rounds,
            "edge": self.edge,
            "standard_error": self.standard_error,
            "seconds": self.seconds,
            "seed": self.seed,
            "rules": asdict(request.rules),
            "spread": list(request.spread),
            "index_plays": request.index_plays,
            "bet_cents": request.unit,
            "bankroll_cents": request.bankroll,
            "net_cents": self.net,
            "wagered_cents": self.wagered,
            "deviation_cents": self.deviation,
            "risk_of_ruin": self.risk_of_ruin,
            "trips": {
                "count": trips.count,
                "rounds": trips.rounds,
                "ruined": trips.ruined,
                "ahead": trips.ahead,
            },
            "by_true_count": [asdict(row) for row in self.by_count],
        }
