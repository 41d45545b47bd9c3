"""A step while it is being worked out."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic

from bot.games.records import Entry, Event, Job, RatedResult, Seat, Tally
from bot.games.table import Context, House, State, Step


@dataclass(slots=True)
class StepDraft(Generic[State, House]):
    """One action can set off a long chain of cards, throws and scores. This gathers what they produce."""

    state: State
    context: Context[House]
    entries: list[Entry] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    rated: list[RatedResult] = field(default_factory=list)
    remind: list[Seat] = field(default_factory=list)
    receipt: list[str] = field(default_factory=list)

    def change(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)  # type: ignore[type-var]

    def step(self, *last_words: str) -> Step[State]:
        receipt = " ".join(filter(None, (*self.receipt, *last_words)))
        return Step(
            self.state, self.entries, self.events, self.tallies, self.jobs, self.rated, self.remind, receipt
        )
