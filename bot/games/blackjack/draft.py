"""A step while it is being worked out."""

from dataclasses import dataclass, field, replace
from typing import Any

from bot.games.blackjack.house import House
from bot.games.blackjack.state import Box, Player, Round, Table
from bot.games.records import Entry, Event, Job, Seat
from bot.games.table import Context, Step


@dataclass(slots=True)
class Draft:
    """One action can run through many cards and even rounds. This gathers the records on the way."""

    table: Table
    context: Context[House]
    entries: list[Entry] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    remind: list[Seat] = field(default_factory=list)
    receipt: list[str] = field(default_factory=list)

    @property
    def round(self) -> Round:
        assert self.table.round is not None
        return self.table.round

    def box(self, seat: Seat) -> Box:
        return next(box for box in self.round.boxes if box.seat == seat)

    def change(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def change_shoe(self, **changes: Any) -> None:
        self.change(shoe=replace(self.table.shoe, **changes))

    def change_round(self, **changes: Any) -> None:
        self.change(round=replace(self.round, **changes))

    def change_box(self, seat: Seat, /, **changes: Any) -> None:
        self.change_round(
            boxes=tuple(replace(box, **changes) if box.seat == seat else box for box in self.round.boxes)
        )

    def change_hand(self, seat: Seat, index: int, /, **changes: Any) -> None:
        hands = list(self.box(seat).hands)
        hands[index] = replace(hands[index], **changes)
        self.change_box(seat, hands=tuple(hands))

    def put_player(self, player: Player) -> None:
        others = [other for other in self.table.players if other.seat != player.seat]
        self.change(players=tuple(sorted([*others, player], key=lambda each: each.number)))

    def next_moment(self) -> None:
        self.change(moment=self.table.moment + 1)

    def step(self) -> Step[Table]:
        return Step(
            self.table,
            entries=self.entries,
            events=self.events,
            jobs=self.jobs,
            remind=self.remind,
            receipt=" ".join(self.receipt),
        )
