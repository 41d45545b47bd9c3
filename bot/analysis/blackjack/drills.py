"""The trainer's questions. They are stored, so their fields must keep their names."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations
from math import floor
from random import Random

from bot.analysis.blackjack.strategy import (
    INDEX_PLAYS,
    INSURANCE_INDEX,
    ROWS,
    IndexPlay,
    Row,
    row_of,
    total_row,
)
from bot.analysis.blackjack.values import VALUES, full_shoe, values_of, without
from bot.games.blackjack.counting import running_count, true_count
from bot.games.blackjack.decision import Decision
from bot.games.blackjack.hands import INSURANCE_PLAYS, Play, legal_plays
from bot.games.blackjack.rules import Rules
from bot.games.cards import ACE, DECK, TEN, Card
from bot.games.money import dollars

_NUMBERS_OFFERED = 5
_FEWEST_CARDS, _MOST_CARDS = 4, 12
_TOTALS_WORTH_DRILLING = {"hard": range(8, 18), "soft": range(13, 21), "pair": VALUES}


class Drill(StrEnum):
    STRATEGY = "strategy"
    RUNNING_COUNT = "running count"
    TRUE_COUNT = "true count"
    INDEX_PLAYS = "index plays"


@dataclass(frozen=True, slots=True)
class HandQuestion:
    """What does basic strategy do with this hand?"""

    hand: tuple[Card, ...]
    up: Card
    rules: Rules

    @property
    def decision(self) -> Decision:
        unseen = without(full_shoe(self.rules.decks), values_of((*self.hand, self.up)))
        legal = legal_plays(self.hand, 1, self.rules)
        return Decision(self.rules, self.hand, self.up, unseen, legal, legal, dollars(10))

    @property
    def options(self) -> tuple[str, ...]:
        return self.decision.legal

    @property
    def topic(self) -> str:
        return row_of(values_of(self.hand), self.decision.legal).against(self.up.value)


@dataclass(frozen=True, slots=True)
class IndexQuestion:
    """What does a counter do with this hand at this true count?"""

    hand: tuple[Card, ...]
    up: Card
    true_count: int
    insurance: bool

    @property
    def index(self) -> IndexPlay:
        if self.insurance:
            return IndexPlay(total_row(values_of(self.hand)), ACE, Play.INSURE, Play.DECLINE, INSURANCE_INDEX)
        row = row_of(values_of(self.hand), [Play.SPLIT])
        return next(index for index in INDEX_PLAYS if (index.row, index.up) == (row, self.up.value))

    @property
    def options(self) -> tuple[str, ...]:
        return INSURANCE_PLAYS if self.insurance else legal_plays(self.hand, 1, Rules())

    @property
    def answer(self) -> str:
        return self.index.play(self.true_count)

    @property
    def topic(self) -> str:
        return "insurance" if self.insurance else self.index.row.against(self.up.value)


@dataclass(frozen=True, slots=True)
class RunningQuestion:
    """What is the running count after these cards?"""

    before: int
    cards: tuple[Card, ...]
    options: tuple[str, ...]

    @property
    def after(self) -> int:
        return self.before + running_count(self.cards)

    @property
    def answer(self) -> str:
        return signed_count(self.after)


@dataclass(frozen=True, slots=True)
class TrueQuestion:
    """What is the true count, rounded down?"""

    running: int
    unseen: int
    options: tuple[str, ...]

    @property
    def answer(self) -> str:
        return signed_count(floor(true_count(self.running, self.unseen)))


Question = HandQuestion | IndexQuestion | RunningQuestion | TrueQuestion


def signed_count(count: int) -> str:
    return f"{count:+}" if count else "0"


def hand_question(rules: Rules, random: Random) -> HandQuestion:
    row = random.choice([row for row in ROWS if row.points in _TOTALS_WORTH_DRILLING[row.kind]])
    return HandQuestion(*_deal(row, random.choice(VALUES), random), rules)


def index_question(random: Random) -> IndexQuestion:
    index = random.choice([*INDEX_PLAYS, None])
    near = random.randint(-2, 1)
    if index is None:
        hand, up = _deal(Row("hard", random.randint(12, 19)), ACE, random)
        return IndexQuestion(hand, up, INSURANCE_INDEX + near, insurance=True)
    return IndexQuestion(*_deal(index.row, index.up, random), index.threshold + near, insurance=False)


def running_question(before: int, streak: int, random: Random) -> RunningQuestion:
    """Each right answer in a row adds a card."""
    cards = tuple(random.sample(DECK, min(_FEWEST_CARDS + streak, _MOST_CARDS)))
    return RunningQuestion(before, cards, _numbers_around(before + running_count(cards), random))


def true_question(random: Random) -> TrueQuestion:
    half_decks = random.randint(1, 12)
    widest = min(3 * half_decks, 18)
    running, unseen = random.choice([n for n in range(-widest, widest + 1) if n]), 26 * half_decks
    return TrueQuestion(running, unseen, _numbers_around(floor(true_count(running, unseen)), random))


def _numbers_around(answer: int, random: Random) -> tuple[str, ...]:
    lowest = answer - random.randrange(_NUMBERS_OFFERED)
    return tuple(signed_count(number) for number in range(lowest, lowest + _NUMBERS_OFFERED))


def _deal(row: Row, up: int, random: Random) -> tuple[tuple[Card, ...], Card]:
    hands = [hand for hand in combinations(range(ACE, TEN + 1), 2) if total_row(hand) == row]
    values = (row.points, row.points) if row.kind == "pair" else random.choice(hands)
    cards: list[Card] = []
    for value in (*values, up):
        cards.append(random.choice([card for card in DECK if card.value == value and card not in cards]))
    return tuple(random.sample(cards[:2], 2)), cards[2]
