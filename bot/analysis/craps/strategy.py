"""What a simulated player bets, and the strategies that have names."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.games.craps.bets import Family, Spot
from bot.games.money import Cents, money

OddsSize = int | Literal["3-4-5", "max"]


@dataclass(frozen=True, slots=True)
class Wager:
    """One bet of a list, with every default filled in."""

    name: str
    """As the results show it: `place 6`, `odds`."""
    spot: Spot
    cents: Cents = 0
    """The first stake. Odds have this or a `multiple`."""
    multiple: OddsSize | None = None
    behind: tuple[Spot, ...] = ()
    """The line and come bets that odds back."""
    progression: str | None = None
    point_on: bool = False
    """Whether it is placed only while a point is on."""
    up_to: int | None = None
    """No new come bet is made while this many have points."""

    @property
    def is_odds(self) -> bool:
        return self.spot.bet.family is Family.ODDS

    @property
    def size(self) -> str:
        if self.multiple is None:
            return money(self.cents)
        return "max" if self.multiple == "max" else f"{self.multiple}x"

    def __str__(self) -> str:
        """The wager as it may be typed."""
        up_to = f"up to {self.up_to}" if self.up_to else None
        words = (self.name, self.size, up_to, "point on" if self.point_on else None, self.progression)
        return " ".join(filter(None, words))


@dataclass(frozen=True, slots=True)
class Strategy:
    wagers: tuple[Wager, ...]
    name: str = ""
    """Empty for a list that has no name."""

    @property
    def is_flat(self) -> bool:
        return not any(wager.progression for wager in self.wagers)

    def flat(self) -> "Strategy":
        """The same bets, always at their first stakes."""
        return Strategy(tuple(replace(wager, progression=None) for wager in self.wagers))

    def __str__(self) -> str:
        return ", ".join(map(str, self.wagers))


class Named(NamedTuple):
    name: str
    bets: str
    aliases: tuple[str, ...] = ()


NAMED = (
    Named("Pass with odds", "pass $5, odds 3-4-5x", ("pass line with odds", "pass and odds")),
    Named("Don't pass with odds", "dont-pass $5, odds 3-4-5x", ("dont pass and odds",)),
    Named("Three-point Molly", "pass $5, come $5 up to 2, odds 3-4-5x", ("molly", "3 point molly")),
    Named("Three-point Dolly", "dont-pass $5, dont-come $5 up to 2, odds 3-4-5x", ("dolly", "3 point dolly")),
    Named(
        "Iron cross", "field $5 point on, place 5 $10 point on, place 6 $12 point on, place 8 $12 point on"
    ),
    Named("Place 6 and 8", "place 6 $6, place 8 $6"),
    Named("Inside numbers", "place 5 $5, place 6 $6, place 8 $6, place 9 $5", ("inside", "place inside")),
    Named(
        "Across", "place 4 $5, place 5 $5, place 6 $6, place 8 $6, place 9 $5, place 10 $5", ("place across",)
    ),
    Named("Martingale", "pass $5 martingale"),
    Named("Press 6 and 8", "place 6 $6 press, place 8 $6 press"),
)
