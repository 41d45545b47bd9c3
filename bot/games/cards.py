"""Playing cards, and how people type them."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic_core import CoreSchema, core_schema

from bot.games.refusal import Refusal, quoted

RANK_LETTERS = "A23456789TJQK"
SUITS = "SHDC"
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
ACE, TEN, JACK, QUEEN, KING = 1, 10, 11, 12, 13


class Card(NamedTuple):
    """`rank` runs from 1, the ace, to 13, the king. `suit` is one of S, H, D and C."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return str(self)

    @property
    def value(self) -> int:
        """Aces count 1 and court cards 10."""
        return min(self.rank, TEN)

    @property
    def rank_label(self) -> str:
        return "10" if self.rank == TEN else RANK_LETTERS[self.rank - 1]

    @property
    def label(self) -> str:
        """The card as a player reads it: `10♠`."""
        return self.rank_label + SUIT_SYMBOLS[self.suit]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            _restore, serialization=core_schema.plain_serializer_function_ser_schema(_NAMES.__getitem__)
        )


# Seeded shuffles and numbered deals start from this order, so it must never change.
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))

_NAMES = {card: str(card) for card in DECK}
_BY_NAME = {name: card for card, name in _NAMES.items()}
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,;]*")
_TYPED_CARD = re.compile(r"(10|[A2-9TJQK])\s*([SHDC])")


def _restore(stored: object) -> Card:
    if (card := _BY_NAME.get(str(stored))) is None:
        raise ValueError(f"{stored!r} is not a card")
    return card


def parse_cards(typed: str) -> tuple[Card, ...]:
    """Read cards such as `AS 10d, 5 h 5♥`, in the order typed. Repeats are the caller's business."""
    text = _SEPARATORS.sub(lambda gap: " " if gap[0] else "", typed.translate(_SUIT_LETTERS).upper()).strip()
    cards = []
    while text:
        match = _TYPED_CARD.match(text)
        if match is None:
            raise Refusal(
                f"I can't read {quoted(text.split()[0])} as a card. "
                "Type a rank and then a suit, like AS, 10d or 5♥."
            )
        cards.append(_BY_NAME[match[1].replace("10", "T") + match[2]])
        text = text[match.end() :].lstrip()
    return tuple(cards)


def parse_card(typed: str) -> Card:
    cards = parse_cards(typed)
    if len(cards) != 1:
        raise Refusal(f"Name one card, like 5H. That was {len(cards)}.")
    return cards[0]


def labels(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)
