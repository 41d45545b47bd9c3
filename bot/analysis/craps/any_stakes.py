"""A simulation may stake any amounts: it moves to a table whose limits take them."""

from contextlib import suppress
from dataclasses import replace

from bot.analysis.craps.parsing import parse_strategy
from bot.analysis.craps.slots import lay_out
from bot.analysis.craps.strategy import Strategy
from bot.games.craps.rules import Rules
from bot.games.money import dollars
from bot.games.refusal import Refusal

_MAXIMUMS = (dollars(1_000), dollars(10_000), dollars(100_000))


def read_strategies(
    rules: Rules, bets: str, progression: str | None = None, versus: str | None = None
) -> tuple[tuple[Strategy, ...], Rules]:
    """The strategies, and the rules with the narrowest limits that take all their stakes."""

    def at(table: Rules) -> tuple[tuple[Strategy, ...], Rules]:
        strategies = [parse_strategy(bets, table, progression)]
        if versus is not None:
            strategies.append(parse_strategy(versus, table))
        for strategy in strategies:
            lay_out(strategy.flat(), table)
        return tuple(strategies), table

    *narrower, widest = (
        replace(rules, minimum=minimum, maximum=max(maximum, rules.maximum))
        for maximum in (rules.maximum, *_MAXIMUMS)
        for minimum in (rules.minimum, dollars(1))
    )
    for table in narrower:
        with suppress(Refusal):
            return at(table)
    return at(widest)
