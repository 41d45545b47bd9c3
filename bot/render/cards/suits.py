"""The four suit signs, and where they stand on each card."""

from functools import cache

from bot.render.colours import INK, RED, Colour
from bot.render.sketch import Point, Sketch, curve, polar

_PAIRS = {
    rows: [(side, -1 + 2 * row / (rows - 1)) for row in range(rows) for side in (-1, 1)] for rows in (2, 3, 4)
}
# For each rank, its pips' places from -1 to 1 across and down.
PIPS: dict[int, list[Point]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: [*_PAIRS[2]],
    5: [*_PAIRS[2], (0, 0)],
    6: [*_PAIRS[3]],
    7: [*_PAIRS[3], (0, -0.5)],
    8: [*_PAIRS[3], (0, -0.5), (0, 0.5)],
    9: [*_PAIRS[4], (0, 0)],
    10: [*_PAIRS[4], (0, -2 / 3), (0, 2 / 3)],
}


def suit_colour(suit: str) -> Colour:
    return RED if suit in "HD" else INK


def mirrored(half: list[Point]) -> list[Point]:
    """A whole outline from its right half."""
    return half + [(-x, y) for x, y in reversed(half)]


@cache
def _outlines(suit: str) -> list[list[Point]]:
    """Shapes that together fill a box 100 high, centred on the origin."""
    stem = mirrored(curve((2, 0), (2, 28, 8, 42, 19, 50)))
    if suit == "H":
        return [mirrored(curve((0, -25), (8, -56, 48, -54, 47, -19), (46, 6, 14, 24, 0, 50)))]
    if suit == "D":
        return [mirrored(curve((0, -52), (12, -32, 26, -15, 41, 0), (26, 15, 12, 32, 0, 52)))]
    if suit == "S":
        return [mirrored(curve((0, -52), (14, -28, 45, -14, 45, 10), (45, 36, 10, 40, 0, 14))), stem]
    leaves = [[polar(at, 22.5, turn) for turn in range(0, 360, 10)] for at in ((0, -27), (-26, 10), (26, 10))]
    return [*leaves, [(0, -20), (18, 8), (-18, 8)], stem]


def draw_suit(
    sketch: Sketch, suit: str, at: Point, size: float, *, inverted: bool = False, colour: Colour | None = None
) -> None:
    across, down = size / 100, size / (-100 if inverted else 100)
    for outline in _outlines(suit):
        sketch.shape(
            [(at[0] + x * across, at[1] + y * down) for x, y in outline], colour or suit_colour(suit)
        )
