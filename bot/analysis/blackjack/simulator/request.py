"""What to simulate."""

import re
from dataclasses import dataclass, field
from typing import Self

from bot.games.blackjack.rules import Rules
from bot.games.money import Cents, dollars, money, parse_amount
from bot.games.refusal import Refusal, quoted

MOST_ROUNDS = 10**10
MOST_UNITS = 100
FLAT = (1,)
_RAMP_STEPS = 4
_MOST_STEPS = 10
_LARGEST_BET = dollars(1_000_000)


@dataclass(frozen=True, slots=True)
class Request:
    rounds: int
    rules: Rules = field(default_factory=Rules)
    spread: tuple[int, ...] = FLAT
    """The units bet at a true count of +1 or less, at +2, and so on. The last holds for all higher counts."""
    index_plays: bool = False
    unit: Cents = dollars(10)
    bankroll: Cents = dollars(1000)
    seed: int | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise Refusal(f"Simulate from 1 to {MOST_ROUNDS:,} rounds.")
        if self.seed is not None and not 0 <= self.seed < 2**64:
            raise Refusal(f"A seed is a whole number from 0 to {2**64 - 1}.")
        if not (0 < len(self.spread) <= _MOST_STEPS and all(1 <= n <= MOST_UNITS for n in self.spread)):
            raise Refusal(f"A spread has at most {_MOST_STEPS} steps, each of 1 to {MOST_UNITS} units.")
        if not dollars(1) <= self.unit <= _LARGEST_BET or self.unit % dollars(1):
            raise Refusal(f"The bet is a whole number of dollars from $1 to {money(_LARGEST_BET)}.")
        if self.bankroll < (top := self.unit * max(self.spread)):
            raise Refusal(f"A bankroll of {money(self.bankroll)} can't cover the top bet, {money(top)}.")

    @classmethod
    def from_typed(
        cls,
        rounds: int,
        rules: Rules,
        spread: str,
        index_plays: bool | None,
        bet: str,
        bankroll: str | None,
        seed: int | None,
        symbol: str = "$",
    ) -> Self:
        """Unless told otherwise, a player who spreads also makes the index plays, with 100 units to lose."""
        units, unit = parse_spread(spread), _dollars(bet, "bet", symbol)
        counts = len(set(units)) > 1 if index_plays is None else index_plays
        purse = unit * MOST_UNITS if bankroll is None else _dollars(bankroll, "bankroll", symbol)
        return cls(rounds, rules, units, counts, unit, purse, seed)

    def units_at(self, true_count: int) -> int:
        return self.spread[min(max(true_count, 1), len(self.spread)) - 1]


def _dollars(typed: str, name: str, symbol: str) -> Cents:
    amount = parse_amount(typed, symbol)
    if amount.kind != "exact":
        raise Refusal(f"Give the {name} in dollars, like 10 or 1.5k. {quoted(typed)} needs a real bankroll.")
    return amount.cents


def parse_spread(typed: str) -> tuple[int, ...]:
    """Read `flat`, a range such as `1-8` that rises evenly from +1 to +5, or each step: `1,2,4,8`."""
    text = typed.strip().casefold()
    if text == "flat":
        return FLAT
    if ends := re.fullmatch(r"([0-9]{1,9})\s*(?:[-–:]|to)\s*([0-9]{1,9})", text):
        low, high = int(ends[1]), int(ends[2])
        if low > high:
            raise Refusal(f"The spread {quoted(typed)} falls. Put the smaller bet first, like 1-8.")
        return tuple(low + (high - low) * step // _RAMP_STEPS for step in range(_RAMP_STEPS + 1))
    steps = re.split(r"[\s,]+", text.strip(", "))
    if len(steps) < 2 or not all(re.fullmatch(r"[0-9]{1,9}", step) for step in steps):
        raise Refusal(
            f"I can't read {quoted(typed)} as a bet spread. Try flat, a range such as 1-8, "
            "or the units at each true count from +1 up, such as 1,2,4,8."
        )
    return tuple(map(int, steps))
