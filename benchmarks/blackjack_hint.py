"""The CPU time of a hint: `python -m benchmarks.blackjack_hint`.

The median is over decisions met in real play. The worst is over those and every starting hand under the
rules that cost most to analyse.
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product

from bot.analysis.blackjack.advice import advise
from bot.analysis.blackjack.drills import HandQuestion
from bot.analysis.blackjack.strategy import basic_strategy
from bot.analysis.blackjack.values import VALUES, values_of
from bot.games.blackjack import BLACKJACK
from bot.games.blackjack.actions import Bet, Move
from bot.games.blackjack.decision import Decision
from bot.games.blackjack.house import House
from bot.games.blackjack.rules import Rules
from bot.games.cards import Card
from bot.games.money import Amount, dollars
from bot.games.table import Context, Purse

MEDIAN_TARGET_MS, WORST_TARGET_MS = 2, 60
BANKROLL = dollars(10**6)


class Shuffler(random.Random):
    def shuffle(self, cards: Sequence[Card]) -> list[Card]:
        return self.sample(cards, len(cards))

    def retire_seed(self) -> None:
        pass


def decisions_in_play(house: House, seats: int, count: int) -> Iterator[Decision]:
    table, chance = BLACKJACK.open(house, None), Shuffler(1)
    purses = {seat: Purse(BANKROLL) for seat in range(1, seats + 1)}
    while count:
        if table.running:
            seat = table.running.awaited[0].seat
            yield (decision := table.decision(seat, BANKROLL))
            count -= 1
            play = basic_strategy(table.rules).play(
                values_of(decision.hand), decision.up.value, decision.legal
            )
            action = Move(play, table.moment)
        else:
            seat = next(s for s in reversed(purses) if not (table.player(s) and table.player(s).bet))
            action = Bet(Amount.exact(dollars(10)))
        table = BLACKJACK.apply(table, action, Context(house, chance, seat, purses)).state


def starting_hands(rules: Rules) -> Iterator[Decision]:
    for (first, second), up in product(combinations_with_replacement(VALUES, 2), VALUES):
        yield HandQuestion((Card(first, "S"), Card(second, "H")), Card(up, "D"), rules).decision


def milliseconds(decision: Decision) -> float:
    began = time.process_time()
    advise(decision)
    return (time.process_time() - began) * 1000


def main() -> int:
    costliest = Rules(decks=8, hit_soft17=True, surrender=True, resplit=True)
    workloads = {
        "In play, default rules": decisions_in_play(House(), 1, 3000),
        "In play, one deck to 90%, seven seats": decisions_in_play(House(1, 90, resplit=True), 7, 3000),
        "Every starting hand, costliest rules": starting_hands(costliest),
    }
    met = True
    for name, decisions in workloads.items():
        times = [milliseconds(decision) for decision in decisions]
        median, worst = statistics.median(times), max(times)
        met &= median <= MEDIAN_TARGET_MS and worst <= WORST_TARGET_MS
        print(f"{name:<40}{len(times):>6} hints   median {median:.2f} ms   worst {worst:.1f} ms")
    print(f"Targets: median {MEDIAN_TARGET_MS} ms, worst {WORST_TARGET_MS} ms: {'met' if met else 'missed'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
