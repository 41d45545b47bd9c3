"""The stickman's call for each throw."""

from functools import cache
from typing import Literal, NamedTuple

from bot.games.craps.bets import BETS
from bot.games.craps.dice import CRAPS_TOTALS, NATURALS
from bot.games.craps.state import Throw

_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NICKNAMES = {2: "Snake eyes", 3: "Ace-deuce", 11: "Yo eleven", 12: "Boxcars"}


class Call(NamedTuple):
    short: str
    """For the picture."""
    full: str
    outcome: Literal["win", "lose", "point"] | None
    """What the throw did to the pass line."""


@cache
def call(throw: Throw, barred: int) -> Call:
    total, name = throw.dice.total, _name(throw)
    if throw.point is None:
        if total in NATURALS:
            return Call(f"{name}, winner", f"{name}, a natural! Pay the line, take the don'ts.", "win")
        if total in CRAPS_TOTALS:
            donts = "the don'ts push" if total == barred else "pay the don'ts"
            return Call(f"Craps {total}", f"{name}, craps! Take the line, {donts}.", "lose")
        return Call(f"The point is {total}", f"{name}. Mark it: the point is {total}.", "point")
    if total == 7:
        return Call("Seven out", "Seven out! Take the line, pay the don'ts.", "lose")
    if total == throw.point:
        return Call(f"Winner {total}", f"{name}, a winner! The point is made. Pay the line.", "win")
    return Call(name, f"{name}. Still looking for the {throw.point}.", None)


def _name(throw: Throw) -> str:
    total = throw.dice.total
    if total in BETS["hard"].numbers:
        return f"{'Hard' if throw.dice.is_pair else 'Easy'} {_WORDS[total - 2]}"
    return _NICKNAMES.get(total) or _WORDS[total - 2].capitalize()
