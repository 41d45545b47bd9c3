"""Works out the house edge and the chart for a set of rules.

`python -m bot.analysis.blackjack.solve` rewrites the two files that ship them for every set, in a minute.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import perm
from pathlib import Path
from typing import NamedTuple

from bot.analysis.blackjack.exact import exact_values
from bot.analysis.blackjack.strategy import CHARTS_FILE, CODES, ROWS, Chart, Row, total_row
from bot.analysis.blackjack.values import UP_CARDS, VALUES, full_shoe, is_pair, natural_hole, without
from bot.games.blackjack.edges import EDGES_FILE, rules_key
from bot.games.blackjack.hands import Play
from bot.games.blackjack.rules import MOST_DECKS, NATURAL_PAYS, Rules

_NATURAL = (1, 10)


class _Deal(NamedTuple):
    hand: tuple[int, ...]
    up: int
    chance: float
    dealer_natural: float
    values: dict[Play, float]


def solve_edge(rules: Rules) -> float:
    """The share of the first bet that the house keeps off the top of a shoe, against the best play."""
    result = 0.0
    for deal in _deals(rules):
        if deal.hand == _NATURAL:
            result += deal.chance * (1 - deal.dealer_natural) * float(rules.natural_pays)
        else:
            result += deal.chance * (
                (1 - deal.dealer_natural) * max(deal.values.values()) - deal.dealer_natural
            )
    return -result


def solve_chart(rules: Rules) -> Chart:
    """Each cell has the play that is best over the two-card hands in its row, weighted by their chances."""
    members: defaultdict[tuple[Row, int], list[_Deal]] = defaultdict(list)
    for deal in _deals(rules):
        members[Row("pair", deal.hand[0]) if is_pair(deal.hand) else total_row(deal.hand), deal.up].append(
            deal
        )
    for deal in _deals(rules):
        # Hard 4, hard 20 and soft 12 can only be pairs.
        members.setdefault((total_row(deal.hand), deal.up), [deal])
    return Chart({row: tuple(_code(row, members[row, up]) for up in UP_CARDS) for row in ROWS})


def _code(row: Row, deals: list[_Deal]) -> str:
    if row.points == 21:
        return "S"
    plays = [play for play in deals[0].values if row.kind == "pair" or play is not Play.SPLIT]
    plays.sort(key=lambda play: -sum(d.chance * (1 - d.dealer_natural) * d.values[play] for d in deals))
    last = next(play for play in plays if play not in (Play.DOUBLE, Play.SURRENDER))
    if plays[0] is Play.DOUBLE and last is Play.SPLIT:
        last = next(play for play in plays if play in (Play.HIT, Play.STAND))
    wanted = (last,) if plays[0] is last else (plays[0], last)
    return next(code for code, meaning in CODES.items() if meaning == wanted)


def _deals(rules: Rules) -> Iterator[_Deal]:
    for deal in _deals_with_surrender(replace(rules, surrender=True, natural="3:2")):
        values = {play: v for play, v in deal.values.items() if rules.surrender or play is not Play.SURRENDER}
        yield deal._replace(values=values)


@lru_cache(maxsize=4)
def _deals_with_surrender(rules: Rules) -> list[_Deal]:
    shoe = full_shoe(rules.decks)
    deals = []
    for hand, up in product(combinations_with_replacement(VALUES, 2), VALUES):
        ways = 1 if is_pair(hand) else 2
        for value, copies in Counter((*hand, up)).items():
            ways *= perm(shoe[value - 1], copies)
        unseen = without(shoe, (*hand, up))
        hole = natural_hole(up)
        plays = [Play.STAND, Play.HIT, Play.DOUBLE, Play.SURRENDER, *[Play.SPLIT] * is_pair(hand)]
        values = exact_values(rules, hand, up, unseen, plays)
        dealer_natural = unseen[hole - 1] / sum(unseen) if hole else 0.0
        deals.append(_Deal(hand, up, ways / perm(sum(shoe), 3), dealer_natural, values))
    return deals


def every_rule_set() -> Iterator[Rules]:
    """Every table but for its natural and its shuffle point, which change no play."""
    switch = (False, True)
    for decks, hits, resplit, double, surrender in product(range(1, MOST_DECKS + 1), *[switch] * 4):
        yield Rules(
            decks,
            hit_soft17=bool(hits),
            surrender=bool(surrender),
            resplit=bool(resplit),
            double_after_split=bool(double),
        )


def main() -> None:
    default = solve_chart(Rules())
    edges, charts = {}, {}
    for rules in every_rule_set():
        edges[rules_key(rules)] = {
            pays: round(solve_edge(replace(rules, natural=pays)), 12)  # type: ignore[arg-type]
            for pays in NATURAL_PAYS
        }
        charts[rules_key(rules)] = {
            str(row): " ".join(codes)
            for row, codes in solve_chart(rules).rows.items()
            if rules == Rules() or codes != default.rows[row]
        }
    for file, table in ((EDGES_FILE, edges), (CHARTS_FILE, charts)):
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in table.items())
        Path(str(file)).write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()
