"""Where everything is on the felt, under each set of rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from bot.games.craps.dice import POINTS
from bot.render.craps.scene import Bet, Spot
from bot.render.sketch import Box

LEFT, RIGHT = 24, 876
HEADER = 128
SLOT = 48
"""The height of the strip that a spot's chips lie in."""

_NUMBERS_LEFT, _NUMBER_WIDTH, _NUMERAL = 126, 125, 84
_SPLIT, _GAP, _MIDDLE = 444, 8, 336

_ODDS: dict[Bet, Bet] = {
    "pass-odds": "pass",
    "dont-pass-odds": "dont-pass",
    "come-odds": "come",
    "dont-come-odds": "dont-come",
}
_NUMBERED = {"come", "dont-come", "place", "buy", "lay", "big", "hard"}


def home(spot: Spot) -> Spot:
    """The cell that a bet lies in. Odds lie with the bet that they are behind."""
    bet = _ODDS.get(spot.bet, spot.bet)
    return Spot(bet, spot.number if bet in _NUMBERED else None)


def is_odds(spot: Spot) -> bool:
    return spot.bet in _ODDS


@dataclass(frozen=True, slots=True)
class Layout:
    height: int
    cells: Mapping[Spot, Box]
    numerals: Mapping[int | None, Box]
    """Each point's big number, and under None the puck's resting place."""

    def slot(self, spot: Spot) -> Box:
        left, top, right, bottom = self.cells[spot]
        if spot.bet == "pass":
            return left + 300, (top + bottom - SLOT) / 2, right - 24, (top + bottom + SLOT) / 2
        if spot.bet in ("small", "tall", "fire"):
            left += 96
        if spot.bet == "field":
            left, right = left + 76, right - 76
        if bottom - top == SLOT:
            return left + 3, top, right - 3, bottom
        return left + 4, bottom - SLOT - 2, right - 4, bottom - 2


def _across(spots: list[Spot], box: Box) -> Iterator[tuple[Spot, Box]]:
    left, top, right, bottom = box
    edges = (left + (right - left) * step // len(spots) for step in range(len(spots) + 1))
    for spot, (start, end) in zip(spots, pairwise(edges), strict=True):
        yield spot, (start, top, end, bottom)


def _propositions(vegas: bool, top: float) -> Iterator[tuple[Spot, Box]]:
    one_roll: list[Bet] = ["two-aces", "ace-deuce", "eleven", "two-sixes"]
    rows = [
        [Spot("seven"), Spot("any-craps")],
        [Spot("hard", number) for number in (4, 6, 8, 10)],
        [Spot(bet) for bet in one_roll if vegas or bet != "ace-deuce"],
    ]
    if vegas:
        rows.append([Spot("horn"), Spot("world"), Spot("c-and-e"), Spot("hop")])
    height = _MIDDLE // len(rows)
    for row, spots in enumerate(rows):
        yield from _across(spots, (_SPLIT + _GAP, top + row * height, RIGHT, top + (row + 1) * height))


def _main_bets(top: float) -> dict[Spot, Box]:
    field, bar, bottom = top + 104, top + 240, top + _MIDDLE
    return {
        Spot("dont-come"): (LEFT, top, LEFT + 192, field),
        Spot("come"): (LEFT + 192, top, _SPLIT, field),
        Spot("field"): (LEFT, field, _SPLIT, bar),
        Spot("big", 6): (LEFT, bar, LEFT + 96, bottom),
        Spot("big", 8): (LEFT + 96, bar, LEFT + 192, bottom),
        Spot("dont-pass"): (LEFT + 192, bar, _SPLIT, bottom),
        Spot("pass"): (LEFT, bottom + _GAP, RIGHT, bottom + _GAP + 72),
    }


def _bonuses(top: float) -> dict[Spot, Box]:
    bets: tuple[Bet, ...] = ("small", "all", "tall", "fire")
    edges = pairwise((LEFT, 256, 376, 608, RIGHT))
    return {Spot(bet): (left, top, right, top + 100) for bet, (left, right) in zip(bets, edges, strict=True)}


@cache
def layout(rules: str) -> Layout:
    vegas = rules == "vegas"
    cells: dict[Spot, Box] = {}
    numerals: dict[int | None, Box] = {}
    y = HEADER + _GAP
    strips: tuple[Bet | None, ...] = ("lay", "dont-come", None, "come", "place", "buy")
    for bet in strips if vegas else strips[1:-1]:
        bottom = y + (SLOT if bet else _NUMERAL)
        for column, number in enumerate(POINTS):
            left = _NUMBERS_LEFT + column * _NUMBER_WIDTH
            if bet:
                cells[Spot(bet, number)] = (left, y, left + _NUMBER_WIDTH, bottom)
            else:
                numerals[number] = (left, y, left + _NUMBER_WIDTH, bottom)
                numerals[None] = (LEFT, y, _NUMBERS_LEFT, bottom)
        y = bottom
    if vegas:
        cells |= _bonuses(y + _GAP)
        y += _GAP + 100
    cells |= _main_bets(y + _GAP) | dict(_propositions(vegas, y + _GAP))
    return Layout(round(cells[Spot("pass")][3]) + LEFT, cells, numerals)
