"""Scales with round ticks, and the frame that every chart is drawn in."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from bot.render.charts.model import Format
from bot.render.colours import GREY, SLATE, SLATE_LIGHT, WHITE, Colour
from bot.render.sketch import WIDTH, Point, Sketch, fitted, text_width

MARGIN = 28
_PLOT_HEIGHT = 320
_LINE = 40

Key = Sequence[tuple[str, Colour]]


@dataclass(frozen=True, slots=True)
class Scale:
    low: float
    high: float
    whole: bool = False
    """Every value is a whole number, so every tick should be."""

    @classmethod
    def over(cls, values: Iterable[float]) -> Self:
        finite = [value for value in values if math.isfinite(value)] or [0]
        low, high = min(finite), max(finite)
        if math.isclose(low, high, abs_tol=1e-9):
            spread = abs(low) / 10 or 1
            low, high = low - spread * bool(low), high + spread
        return cls(low, high, all(value == int(value) for value in finite))

    def step(self, most: int) -> float:
        rough = (self.high - self.low) / most
        power: float = 10 ** math.floor(math.log10(rough))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough * 0.999)
        return max(1, step) if self.whole else step

    def ticks(self, most: int) -> list[float]:
        step = self.step(most)
        first, last = math.ceil(self.low / step - 1e-6), math.floor(self.high / step + 1e-6)
        return [step * count for count in range(first, last + 1)]

    def padded(self) -> "Scale":
        """With a little room at each end, but none beyond a zero."""
        room = (self.high - self.low) * 0.05
        return Scale(self.low - room * bool(self.low), self.high + room * bool(self.high), self.whole)

    def share(self, value: float) -> float:
        return min(1, max(0, (value - self.low) / (self.high - self.low)))


class Frame:
    """A chart's title, key, grid and labels, and where its values fall."""

    def __init__(self, title: str, key: Key, x: Scale, y: Scale, y_format: Format, x_label: str) -> None:
        self.x, self.y = x, y
        entries = _key_places(key)
        self.top = 92 + (entries[-1][1] + _LINE if entries else 0)
        self.bottom = self.top + _PLOT_HEIGHT
        self.sketch = Sketch(WIDTH, self.bottom + 60 + _LINE * bool(x_label), SLATE, scale=2)
        draw_title(self.sketch, title)
        for left, down, label, colour in entries:
            self.sketch.box((left, 78 + down, left + 22, 100 + down), colour, 5)
            self.sketch.text((left + 30, 89 + down), label, 28, WHITE, "l", "Semibold")
        labels = {tick: fitted(y_format(tick), 200, 28)[0] for tick in y.ticks(6)}
        self.left = MARGIN + 12 + max((text_width(label, 28) for label in labels.values()), default=0)
        self.right = WIDTH - MARGIN - 8
        for tick, label in labels.items():
            level = self.at(0, tick)[1]
            self.sketch.line([(self.left, level), (self.right, level)], SLATE_LIGHT if tick else GREY, 1.5)
            self.sketch.text((self.left - 12, level), label, 28, GREY, "r", "Semibold")
        middle = ((self.left + self.right) / 2, self.bottom + 70)
        self.sketch.text(middle, *fitted(x_label, self.right - self.left, 28), GREY, weight="Semibold")

    def at(self, x: float, y: float) -> Point:
        return self.left + self.x.share(x) * (self.right - self.left), self.bottom - self.y.share(
            y
        ) * _PLOT_HEIGHT

    def label_x(self, labels: Sequence[tuple[float, str]]) -> None:
        """Write every label, or every second or third, as many as fit."""
        placed = []
        for x, label in labels:
            text = fitted(label, 240, 28)[0]
            half = text_width(text, 28) / 2
            placed.append((min(max(self.at(x, 0)[0], half + 8), WIDTH - half - 8), half, text))
        stride = 1
        while any(b[0] - a[0] < a[1] + b[1] + 10 for a, b in pairwise(placed[::stride])):
            stride += 1
        for x, _, text in placed[::stride]:
            self.sketch.text((x, self.bottom + 30), text, 28, GREY, weight="Semibold")

    def number_x(self, x_format: Format) -> None:
        self.label_x([(tick, x_format(tick)) for tick in self.x.ticks(7)])

    def dashes(self, start: Point, end: Point) -> None:
        count = round(math.dist(start, end) / 10)
        points = [
            (start[0] + (end[0] - start[0]) * n / count, start[1] + (end[1] - start[1]) * n / count)
            for n in range(count + 1)
        ]
        for dash in list(pairwise(points))[::2]:
            self.sketch.line(dash, WHITE, 2)


def draw_title(sketch: Sketch, title: str) -> None:
    sketch.text((MARGIN, 42), *fitted(title, WIDTH - 2 * MARGIN, 40), WHITE, "l")


def _key_places(key: Key) -> list[tuple[int, int, str, Colour]]:
    places, left, down = [], MARGIN, 0
    for label, colour in dict.fromkeys(entry for entry in key if entry[0]):
        text = fitted(label, WIDTH - 2 * MARGIN - 30, 28)[0]
        width = 30 + text_width(text, 28)
        if left + width > WIDTH - MARGIN:
            left, down = MARGIN, down + _LINE
        places.append((left, down, text, colour))
        left += width + 24
    return places
