"""A step while it is being worked out."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import cache
from operator import attrgetter
from typing import Any, Generic, TypeVar

from bot.games.records import Entry, Event, Job, RatedResult, Seat, Tally
from bot.games.table import Context, House, State, Step

T = TypeVar("T")


def altered(record: T, /, **changes: Any) -> T:
    """`dataclasses.replace` in a third of its time, for the states that one step copies dozens of times."""
    kind: Any = type(record)
    copy: T = _copier(kind)(record, changes)
    return copy


@cache
def _copier(kind: Any) -> Callable[[Any, dict[str, Any]], Any]:
    names = [each.name for each in fields(kind)]
    if len(names) < 2 or hasattr(kind, "__post_init__") or "__slots__" not in vars(kind):
        return lambda record, changes: replace(record, **changes)
    values_of, setters = attrgetter(*names), {name: getattr(kind, name).__set__ for name in names}

    def copy(record: Any, changes: dict[str, Any]) -> Any:
        new = object.__new__(kind)
        for put, value in zip(setters.values(), values_of(record), strict=True):
            put(new, value)
        for name, value in changes.items():
            setters[name](new, value)
        return new

    return copy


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
        self.state = altered(self.state, **changes)

    def step(self, *last_words: str) -> Step[State]:
        receipt = " ".join(filter(None, (*self.receipt, *last_words)))
        return Step(
            self.state, self.entries, self.events, self.tallies, self.jobs, self.rated, self.remind, receipt
        )
