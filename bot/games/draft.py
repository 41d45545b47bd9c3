"""A step while it is being worked out."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, make_dataclass, replace
from functools import cache
from operator import attrgetter
from typing import Any, Generic, TypeVar

from bot.games.records import Entry, Event, Job, RatedResult, Seat, Tally
from bot.games.table import Context, House, State, Step

T = TypeVar("T")


def altered(record: T, /, **changes: Any) -> T:
    """`dataclasses.replace` in under half its time, for the states that one step copies dozens of times.

    A frozen record is slow to fill. So a thawed twin is filled, and then given the record's class.
    """
    kind: Any = type(record)
    if (thawed := _thawed(kind)) is None:
        return replace(record, **changes)  # type: ignore[type-var]
    twin, values_of = thawed
    copy: T = twin(*values_of(record))
    for name, value in changes.items():
        setattr(copy, name, value)
    copy.__class__ = kind
    return copy


@cache
def _thawed(kind: Any) -> tuple[type, Callable[[Any], Any]] | None:
    """None unless the class is nothing but its fields, in slots."""
    names = tuple(each.name for each in fields(kind))
    is_plain = kind.__bases__ == (object,) and not hasattr(kind, "__post_init__")
    if is_plain and len(names) > 1 and getattr(kind, "__slots__", None) == names:
        return make_dataclass(kind.__name__, names, slots=True), attrgetter(*names)
    return None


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
