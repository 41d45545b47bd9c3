"""What a server and a table may set, and the catalogue that commands, panels and help read."""

from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal

from bot.games.blackjack.rules import (
    DOUBLES,
    EARLIEST_SHUFFLE,
    EVERY_ROUND,
    HOLE_CARDS,
    LATEST_SHUFFLE,
    MOST_DECKS,
    NATURAL_PAYS,
    Rules,
)
from bot.games.money import Cents, dollars, money
from bot.games.options import Choice, Money, Option, Switch, Whole
from bot.games.refusal import Refusal

NO_OWN_RULES = "Every table on this server plays by the server's rules."


@dataclass(frozen=True, slots=True)
class House(Rules):
    """A server's own rules, with its limits and timeouts."""

    min_bet: Cents = 2_00
    max_bet: Cents = 1000_00
    turn_seconds: int = 45
    betting_seconds: int = 15
    idle_minutes: int = 10
    own_rules: bool = True
    aids: bool = True

    def __post_init__(self) -> None:
        Rules.__post_init__(self)
        if self.min_bet > self.max_bet:
            raise Refusal(
                f"The minimum bet, {money(self.min_bet)}, can't be above the maximum, {money(self.max_bet)}."
            )

    def takes(self, bet: Cents) -> bool:
        return self.min_bet <= bet <= self.max_bet

    def nearest_bet(self, bet: Cents) -> Cents:
        return min(max(bet, self.min_bet), self.max_bet)

    @property
    def rules(self) -> Rules:
        return _rules_of(_rule_values(self))


_RULE_NAMES = [field.name for field in fields(Rules)]
_rule_values = attrgetter(*_RULE_NAMES)


@lru_cache(maxsize=256)
def _rules_of(values: tuple[Any, ...]) -> Rules:
    return Rules(**dict(zip(_RULE_NAMES, values, strict=True)))


@dataclass(frozen=True, slots=True)
class Display:
    count: bool = False
    pace: Literal["quick", "slow"] = "quick"
    fanfare: bool = True


class _ShufflePoint(Whole):
    def parse(self, typed: str) -> int:
        if typed.strip().casefold() in ("every round", "0", "0%"):
            return EVERY_ROUND
        try:
            return super().parse(typed)
        except Refusal as refusal:
            raise Refusal(f"{refusal.reason} You can also type `every round`.") from None

    def show(self, value: Any) -> str:
        return "every round" if value == EVERY_ROUND else super().show(value)

    def examples(self) -> list[str]:
        return [self.show(percent) for percent in (EVERY_ROUND, *range(self.least, self.most + 1, 5))]


RULE_OPTIONS: tuple[Option, ...] = (
    Whole("decks", "Decks in the shoe", 1, MOST_DECKS),
    _ShufflePoint(
        "shuffle_percent",
        "How much of the shoe is dealt before a shuffle",
        EARLIEST_SHUFFLE,
        LATEST_SHUFFLE,
        "%",
    ),
    Choice("hit_soft17", "What the dealer does on soft 17", {"stand": False, "hit": True}),
    Switch("surrender", "Late surrender, for half the bet"),
    Switch("resplit", "Split to four hands"),
    Switch("double_after_split", "Double after a split"),
    Choice("natural", "What a natural pays", {odds: odds for odds in NATURAL_PAYS}),
    Choice("hole_card", "The dealer's hole card", {word: word for word in HOLE_CARDS}),
    Choice("double", "Hard totals that may double", {word: word for word in DOUBLES}),
    Switch("resplit_aces", "Resplit aces too"),
)
DISPLAY_OPTIONS: tuple[Option, ...] = (
    Switch("count", "Show everyone the count, which makes the shoe unranked"),
    Choice("pace", "Slow turns the dealer's cards one at a time", {"quick": "quick", "slow": "slow"}),
    Switch("fanfare", "Banners for a natural and for leaving the table"),
)
HOUSE_OPTIONS: tuple[Option, ...] = (
    *RULE_OPTIONS,
    Money("min_bet", "The smallest bet", dollars(1), dollars(1_000_000)),
    Money("max_bet", "The largest bet, before doubles and splits", dollars(1), dollars(1_000_000)),
    Whole("turn_seconds", "Time for a decision", 15, 600, " s"),
    Whole("betting_seconds", "Time from the first bet to the deal", 5, 120, " s"),
    Whole("idle_minutes", "Time until an idle table closes", 1, 1440, " min"),
    Switch("own_rules", "Let a table set rules of its own"),
    Switch("aids", "Allow hints and showing the count"),
)
