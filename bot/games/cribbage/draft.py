"""A step of play while it is being put together."""

from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from bot.games.cribbage.house import House
from bot.games.cribbage.state import Beat, Deal, Match
from bot.games.records import Entry, Event, Job, RatedResult, Seat
from bot.games.table import Context, Step

T = TypeVar("T")


@dataclass(slots=True)
class Draft:
    """One action can set off a long chain of forced plays and scores; this gathers what they all produce."""

    match: Match
    context: Context[House]
    entries: list[Entry] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    rated: list[RatedResult] = field(default_factory=list)
    remind: list[Seat] = field(default_factory=list)
    receipt: str = ""
    unattended: bool = False
    """Whether the moves are being made for absent players."""

    @property
    def deal(self) -> Deal:
        return self.match.current

    def update(self, **changes: Any) -> None:
        self.match = replace(self.match, **changes)

    def update_deal(self, **changes: Any) -> None:
        self.update(deal=replace(self.deal, **changes))

    def log(self, beat: Beat) -> None:
        self.update_deal(log=(*self.deal.log, beat))

    def step(self) -> Step[Match]:
        return Step(
            self.match,
            entries=self.entries,
            events=self.events,
            jobs=self.jobs,
            rated=self.rated,
            remind=self.remind,
            receipt=self.receipt,
        )


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
