"""The jack, queen and king, from the waist up.

A figure is drawn in hundredths of a card's width, about the middle of its face, with its waist at y = 33.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.cards import JACK, KING, QUEEN, Card
from bot.render.cards.suits import mirrored
from bot.render.colours import BLUE, BRASS, GOLD, GREY, INK, RED, SKIN, WHITE, Colour
from bot.render.sketch import Point, Sketch, curve

WAIST = 33

# The robe, its lining and the hair.
_DRESS = {"S": (BLUE, RED, GREY), "H": (RED, BLUE, GOLD), "D": (RED, INK, BRASS), "C": (INK, RED, BRASS)}


@dataclass(frozen=True, slots=True)
class _Pen:
    sketch: Sketch
    origin: Point
    unit: float

    def at(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.unit, self.origin[1] + point[1] * self.unit

    def shape(self, points: Sequence[Point], fill: Colour) -> None:
        self.sketch.shape([self.at(point) for point in points], fill, INK, 0.7 * self.unit)

    def line(self, points: Sequence[Point], colour: Colour = INK, width: float = 0.7) -> None:
        self.sketch.line(map(self.at, points), colour, width * self.unit)

    def lines(self, points: Sequence[Point], colour: Colour = INK, width: float = 0.7) -> None:
        """A line and its mirror image."""
        self.line(points, colour, width)
        self.line([(-x, y) for x, y in points], colour, width)

    def dot(self, point: Point, radius: float, fill: Colour, outline: Colour | None = None) -> None:
        self.sketch.disc(self.at(point), radius * self.unit, fill, outline, 0.6 * self.unit)


def draw_court(sketch: Sketch, card: Card, face: Point, unit: float) -> None:
    pen = _Pen(sketch, face, unit)
    robe, lining, hair = _DRESS[card.suit]
    {JACK: _jack, QUEEN: _queen, KING: _king}[card.rank](pen, robe, lining, hair)


def _robe(pen: _Pen, robe: Colour, lining: Colour) -> None:
    pen.shape(mirrored([*curve((0, 11), (14, 11, 28, 17, 33, WAIST)), (0, WAIST)]), robe)
    pen.lines(curve((21, 19), (24, 23, 26, 27, 26.5, WAIST)), GOLD, 1.6)
    pen.shape(mirrored([(0, 12), (17, 14.5), (12, WAIST), (0, WAIST)]), GOLD)
    pen.shape(mirrored([(0, 12), (11, 13), (6.5, WAIST), (0, WAIST)]), lining)
    for side in (-1, 1):
        for x, y in ((13.0, 19.0), (11.8, 24), (10.6, 29)):
            pen.dot((side * x, y), 1.1, RED)
        for x, y in ((19.5, 24), (19.5, 29.5)):
            pen.dot((side * x, y), 1.3, WHITE)


def _face(pen: _Pen) -> None:
    pen.shape(mirrored([*curve((10, -11), (11.5, 2, 8, 12, 0, 13))]), SKIN)
    pen.lines(curve((2.2, -4.6), (4, -6, 6, -6, 8, -4.6)), width=0.8)
    pen.lines(curve((2.4, -1.4), (4, -3.2, 6, -3.2, 7.8, -1.4)))
    for side in (-1, 1):
        pen.dot((side * 5, -1.3), 1.35, INK)
    pen.line([(0.4, -1), (1.6, 4), (-0.8, 4.5)], width=0.6)
    pen.line(curve((-2.8, 7.8), (-1, 9, 1, 9, 2.8, 7.8)), RED, 1.5)


def _king(pen: _Pen, robe: Colour, lining: Colour, hair: Colour) -> None:
    _robe(pen, robe, lining)
    pen.shape([(25.5, 12), (25.5, -22), (28, -28), (30.5, -22), (30.5, 12)], WHITE)
    pen.line([(28, -22), (28, 12)], BLUE)
    pen.shape(
        [(21, 10), (35, 10), (35, 13.5), (29.5, 13.5), (29.5, 24), (26.5, 24), (26.5, 13.5), (21, 13.5)], GOLD
    )
    pen.dot((28, 19), 3.4, SKIN, INK)
    pen.shape(mirrored([*curve((12, -12), (16, -4, 13, 2, 17, 8), (18, 14, 10, 15, 0, 13))]), hair)
    pen.lines(curve((12.5, -4), (12, 3, 15, 7, 13.5, 11)))
    _face(pen)
    beard = curve((0, 10.5), (4, 10.5, 8, 8, 10, 2), (12, 12, 7, 20, 0, 24))
    pen.shape(mirrored(beard), hair)
    pen.lines(curve((5, 12.5), (5, 15, 4, 17, 2.5, 19)))
    pen.shape(mirrored(curve((0, 5), (3, 3.6, 6, 6, 9, 8.5), (5, 9.5, 2, 7.6, 0, 6.8))), hair)
    pen.shape(mirrored(curve((0, -25), (8, -25, 13, -21, 11, -13))), RED)
    pen.shape(mirrored([(0, -27), (4, -18), (8.5, -24), (10, -17.5), (16, -23), (12, -12), (0, -12)]), GOLD)
    pen.shape(mirrored([(0, -14), (12.6, -14), (11.6, -9), (0, -9)]), GOLD)
    for x in (-7, 0, 7):
        pen.dot((x, -11.5), 1.5, RED if x else BLUE)
    for tip in ((-16, -23), (0, -27), (16, -23)):
        pen.dot(tip, 1.9, WHITE, INK)


def _queen(pen: _Pen, robe: Colour, lining: Colour, hair: Colour) -> None:
    _robe(pen, robe, lining)
    pen.shape(mirrored(curve((0, -17), (19, -17, 13, 2, 19, 12), (21, 20, 10, 21, 0, 14))), hair)
    pen.lines(curve((12, -5), (12, 4, 16, 10, 15.5, 16)))
    pen.shape(mirrored([(4, 9), *curve((4.5, 14), (6, 15.5, 8, 16, 10, 16.5), (8, 22, 4, 24, 0, 24))]), SKIN)
    for x, y in ((-5.4, 16.6), (-2.9, 18.6), (0, 19.4), (2.9, 18.6), (5.4, 16.6)):
        pen.dot((x, y), 1.3, RED)
    _face(pen)
    pen.shape(mirrored(curve((0, -11), (3, -8, 8, -7, 11, -1), (13, -9, 10, -15, 0, -15))), hair)
    crown = [
        (0, -27),
        (3.5, -19),
        (7.5, -24),
        (9, -17.5),
        (14.5, -20.5),
        *curve((11.5, -11), (7, -13, 3, -13.5, 0, -13.5)),
    ]
    pen.shape(mirrored(crown), GOLD)
    for tip in ((-14.5, -20.5), (-7.5, -24), (0, -27), (7.5, -24), (14.5, -20.5)):
        pen.dot(tip, 1.7, WHITE, INK)
    pen.dot((0, -17), 1.8, RED)
    pen.line(curve((27, 22), (26, 12, 29, 6, 28, -4)), INK, 1.1)
    pen.shape(curve((27.5, 11), (29, 5, 33, 4, 35, 4), (34, 9, 31, 11, 27.5, 11)), BLUE)
    for petal in ((28, -11.2), (32, -8.3), (30.5, -3.6), (25.5, -3.6), (24, -8.3)):
        pen.dot(petal, 3.2, RED, INK)
    pen.dot((28, -7), 2.3, GOLD, INK)
    pen.dot((27, 20), 3.2, SKIN, INK)


def _jack(pen: _Pen, robe: Colour, lining: Colour, hair: Colour) -> None:
    _robe(pen, robe, lining)
    pen.shape([(27, 26), (27, -20), (29, -20), (29, 26)], GOLD)
    pen.shape([(28, -29), (30.5, -22), (28, -18), (25.5, -22)], WHITE)
    pen.shape([(29, -14), *curve((34, -18), (37.5, -14, 37.5, -8, 34, -4)), (29, -8)], WHITE)
    pen.dot((28, 19), 3.4, SKIN, INK)
    pen.shape(mirrored([*curve((12, -12), (15, -6, 13, 0, 16, 5), (17, 11, 9, 12, 0, 10))]), hair)
    pen.lines(curve((12.2, -4), (12, 2, 14, 5, 13, 8)))
    pen.shape(mirrored([(0, 10), (8, 10), (13, 17), (6, 21), (0, 15.5)]), WHITE)
    _face(pen)
    pen.shape(curve((-12, -11), (-22, -18, -12, -25, 0, -24), (14, -25, 21, -17, 12, -11)), RED)
    pen.shape(curve((4, -13), (3, -24, 12, -30, 22, -29), (19, -21, 13, -15, 4, -13)), WHITE)
    pen.line(curve((4, -13), (8, -20, 13, -24, 19, -27)), BLUE)
    pen.shape(mirrored([(0, -13.5), (13, -13), (12, -8.5), (0, -9)]), GOLD)
    pen.dot((4.5, -11.3), 2.2, BLUE, INK)
