"""The bets as people choose them: one entry for each `/craps bet` subcommand and each line of a select."""

from dataclasses import dataclass

from discord import SelectOption

from bot.games.craps.bets import BETS, Bet, Family, Spot
from bot.games.craps.rules import Rules
from cogs.craps.payouts import brief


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


def entry_of(bet: Bet) -> Entry:
    name = _entry_name(bet)
    return Entry(name, tuple(each for each in BETS.values() if _entry_name(each) == name))


def entries() -> dict[str, Entry]:
    return {entry.name: entry for entry in map(entry_of, BETS.values())}


def options(rules: Rules, chosen: Entry | None = None) -> list[SelectOption]:
    return [
        SelectOption(
            label=entry.title, value=name, description=brief(entry.spots, [rules]), default=entry == chosen
        )
        for name, entry in entries().items()
        if entry.bets[0].offered(rules)
    ]


def _entry_name(bet: Bet) -> str:
    return "odds" if bet.family is Family.ODDS else "bonus" if bet.is_bonus else bet.name
