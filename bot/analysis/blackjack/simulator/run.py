"""A simulation in progress, which can be put down and pickled between steps."""

import secrets
import time
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from bot.analysis.blackjack.simulator.report import PERCENTILES, WIDEST_COUNT, AtCount, Report, Trips
from bot.analysis.blackjack.simulator.request import Request
from bot.analysis.blackjack.simulator.tables import BET, WIDEST_RESULT, build_tables, new_dealing

TRIP_ROUNDS = 1_000
_MOST_TRIPS = 5_000
_MARKS = 25
_STEP_ROUNDS = 500 * TRIP_ROUNDS
_RESULTS = np.arange(-WIDEST_RESULT, WIDEST_RESULT + 1)


class Run:
    def __init__(self, request: Request, logged_shuffles: int = 0) -> None:
        self.request = request
        self.seed = secrets.randbits(32) if request.seed is None else request.seed
        self.dealing = new_dealing(request.rules, self.seed, logged_shuffles)
        self._tables = build_tables(request)
        self._results = np.zeros((2 * WIDEST_COUNT + 1, len(_RESULTS)), dtype=np.int64)
        self._played = 0
        self._seconds = 0.0
        self._trip_rounds = min(TRIP_ROUNDS, request.rounds)
        self._marks = np.unique(np.linspace(0, self._trip_rounds, _MARKS + 1).astype(int))[1:]
        self._trips = np.empty((0, len(self._marks)), dtype=np.int64)

    def prepare(self) -> None:
        self._play(0)

    def advance(self) -> float:
        began = time.perf_counter()
        nets = self._play(min(_STEP_ROUNDS, self.request.rounds - self._played))
        self._played += len(nets)
        if len(self._trips) < _MOST_TRIPS:
            self._record_trips(nets)
        self._seconds += time.perf_counter() - began
        return self._played / self.request.rounds

    def result(self) -> Report:
        tenth = self.request.unit // BET
        units = self._tables.units.astype(np.int64)[:, None]
        nets = units * _RESULTS
        net, wagered = int((self._results * nets).sum()), int((self._results * units).sum()) * BET
        variance = (self._results * (nets - net / self._played) ** 2).sum() / self._played
        return Report(
            request=self.request,
            seed=self.seed,
            seconds=self._seconds,
            net=net * tenth,
            wagered=wagered * tenth,
            standard_error=_standard_error(self._results, units),
            deviation=sqrt(variance) * tenth,
            by_count=[
                _at_count(count, row) for count, row in enumerate(self._results, -WIDEST_COUNT) if row.any()
            ],
            trips=self._summarise_trips(),
        )

    def _play(self, rounds: int) -> NDArray[np.int32]:
        from bot.analysis.blackjack.simulator.kernel import play

        nets = np.empty(rounds, dtype=np.int32)
        play(self._tables, self.dealing, self._results, nets)
        return nets

    def _record_trips(self, nets: NDArray[np.int32]) -> None:
        whole = nets[: len(nets) - len(nets) % self._trip_rounds].reshape(-1, self._trip_rounds)
        won = whole.cumsum(axis=1, dtype=np.int64) * (self.request.unit // BET)
        ruined = np.minimum.accumulate(won, axis=1)[:, self._marks - 1] <= -self.request.bankroll
        left = np.where(ruined, 0, won[:, self._marks - 1] + self.request.bankroll)
        self._trips = np.concatenate([self._trips, left])

    def _summarise_trips(self) -> Trips:
        start, ends = self.request.bankroll, self._trips[:, -1]
        levels = np.percentile(self._trips, PERCENTILES, axis=0).tolist()
        return Trips(
            count=len(ends),
            rounds=self._trip_rounds,
            ruined=float(np.mean(ends == 0)),
            ahead=float(np.mean(ends > start)),
            marks=[0, *self._marks.tolist()],
            bankrolls={share: [start, *level] for share, level in zip(PERCENTILES, levels, strict=True)},
        )


def _at_count(true_count: int, results: NDArray[np.int64]) -> AtCount:
    rounds = int(results.sum())
    edge = -int((results * _RESULTS).sum()) / (rounds * BET)
    return AtCount(true_count, rounds, edge, _standard_error(results, np.ones(1, dtype=np.int64)))


def _standard_error(results: NDArray[np.int64], units: NDArray[np.int64]) -> float | None:
    """Of the ratio of all that was won to all that was bet."""
    if (rounds := int(results.sum())) < 2:
        return None
    wagered = (results * units).sum()
    mean = (results * units * _RESULTS).sum() / wagered
    squares = (results * (units * (_RESULTS - mean)) ** 2).sum()
    return float(sqrt(squares * rounds / (rounds - 1)) / (wagered * BET))
