"""The published figures in tests/data, and decisions built from a few words."""

import csv
from pathlib import Path

from bot.games.blackjack.decision import Decision
from bot.games.blackjack.hands import INSURANCE_PLAYS, legal_plays
from bot.games.blackjack.rules import Rules
from bot.games.cards import parse_card, parse_cards

RANKS = "A23456789T"


def rows(name):
    with (Path(__file__).parents[1] / "data" / f"blackjack_{name}.csv").open() as file:
        return list(csv.DictReader(file))


def values(cards):
    return tuple(RANKS.index(rank) + 1 for rank in cards.split())


def shoe_without(cards, decks=6):
    return tuple((16 if value == 10 else 4) * decks - cards.count(value) for value in range(1, 11))


def published(hand, up):
    """The six-deck values of one hand."""
    row = next(row for row in rows("values") if (row["hand"], row["up"]) == (hand, up))
    return {play: float(row[play]) for play in ("stand", "hit", "double", "split") if row[play]}


def decision(hand, up, unseen=None, *, insurance=False, hands=1, others=(), affordable=None, **rules):
    """A $10 hand, from a fresh shoe unless `unseen` says otherwise."""
    rules, hand, up = Rules(**rules), parse_cards(hand), parse_card(up)
    unseen = unseen or shoe_without([card.value for card in (*hand, up)], rules.decks)
    legal = INSURANCE_PLAYS if insurance else legal_plays(hand, hands, rules)
    others = tuple(map(parse_cards, others))
    return Decision(rules, hand, up, unseen, legal, affordable or legal, 1000, hands, others)
