"""The bets as people choose them: one entry for each `/craps bet` subcommand and each line of a select."""

from collections.abc import Iterable
from dataclasses import dataclass

from discord import SelectOption

from bot.games.craps.bets import BETS, Bet, Family, Spot
from bot.games.craps.rules import Rules
from cogs.craps.payouts import brief

_GISTS = {
    "pass": "With the shooter, from the come-out roll",
    "dont-pass": "Against the shooter, from the come-out roll",
    "come": "Like Pass, while a point is on",
    "dont-come": "Like Don't Pass, while a point is on",
    "odds": "Behind a line or come bet with a point",
    "place": "A number before a 7",
    "big": "6 or 8 before a 7",
    "hard": "A pair, before a 7 or the easy way",
    "field": "Next roll: 2, 3, 4, 9, 10, 11 or 12",
    "two-aces": "Next roll: 2",
    "two-sixes": "Next roll: 12",
    "any-craps": "Next roll: 2, 3 or 12",
    "eleven": "Next roll: 11",
    "seven": "Next roll: 7",
    "buy": "A number before a 7",
    "lay": "A 7 before a number",
    "ace-deuce": "Next roll: 3",
    "horn": "Next roll: 2, 3, 11 or 12",
    "world": "Next roll: 2, 3, 7, 11 or 12",
    "c-and-e": "Next roll: craps or 11",
    "hop": "Next roll: two exact faces",
    "bonus": "A long hand",
}


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    bets: tuple[Bet, ...]

    @property
    def title(self) -> str:
        return self.bets[0].title if self.name in BETS else self.name.capitalize()

    @property
    def spots(self) -> list[Spot]:
        return [spot for bet in self.bets for spot in bet.spots]

    def description(self, rule_sets: Iterable[Rules]) -> str:
        return f"{_GISTS[self.name]}. {brief(self.spots, rule_sets)}"


def entry_of(bet: Bet) -> Entry:
    name = _entry_name(bet)
    return Entry(name, tuple(each for each in BETS.values() if _entry_name(each) == name))


def entries() -> dict[str, Entry]:
    return {entry.name: entry for entry in map(entry_of, BETS.values())}


def options(rules: Rules, chosen: Entry | None = None) -> list[SelectOption]:
    return [
        SelectOption(
            label=entry.title, value=name, description=entry.description([rules]), default=entry == chosen
        )
        for name, entry in entries().items()
        if entry.bets[0].offered(rules)
    ]


def _entry_name(bet: Bet) -> str:
    return "odds" if bet.family is Family.ODDS else "bonus" if bet.is_bonus else bet.name
