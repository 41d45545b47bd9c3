"""Labelled rows of cards, packed into lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.render.canvas import Canvas
from bot.render.cards import LARGE, MEDIUM, CardSize, Fan, lay_card
from bot.render.chips import chip
from bot.render.colours import CREAM, FELT, GOLD, INK
from bot.render.cribbage.scene import Row
from bot.render.sketch import WIDTH, fitted, inset, text_width

MARGIN = 32
_ROOM, _GAP = WIDTH - 2 * MARGIN, 28
_LABEL, _LIFT, _APART, _BACK_STEP = 66, 18, 18, 24


@dataclass(frozen=True, slots=True)
class Line:
    rows: Sequence[Row]
    size: CardSize

    @property
    def rooms(self) -> list[float]:
        """Spare width goes to the rows that have faces to show."""
        needs = [_least_width(row, self.size) for row in self.rows]
        shares = [1.0 if any(row.cards) else 0.01 for row in self.rows]
        spare = _ROOM - _GAP * (len(needs) - 1) - sum(needs)
        return [need + spare * share / sum(shares) for need, share in zip(needs, shares, strict=True)]

    @property
    def heading(self) -> int:
        return _LABEL if any(row.label or row.note or row.seat for row in self.rows) else _LIFT

    @property
    def height(self) -> int:
        fans = (_fan(row, room, self.size) for row, room in zip(self.rows, self.rooms, strict=True))
        return self.heading + max(fan.height for fan in fans) + 12


def arrange(rows: Sequence[Row], *, alone: bool) -> list[Line]:
    size = LARGE if alone and len(rows) == 1 else MEDIUM
    lines: list[list[Row]] = []
    for row in rows:
        if lines and sum(_least_width(each, size) + _GAP for each in (*lines[-1], row)) <= _ROOM + _GAP:
            lines[-1].append(row)
        else:
            lines.append([row])
    return [Line(line, size) for line in lines]


def _note_width(row: Row) -> int:
    return text_width(fitted(row.note, 300, 32)[0], 32) + 36 if row.note else 0


def _least_width(row: Row, size: CardSize) -> float:
    label = text_width(row.label[:120], 32) + _note_width(row) + 52 * (row.seat is not None)
    step = size.strip + 8 if any(row.cards) else _BACK_STEP
    cards = size.width + step * (len(row.cards) - 1) + (step + _APART) * (row.starter is not None)
    return min(_ROOM, max(label, cards))


def _fan(row: Row, room: float, size: CardSize) -> Fan:
    count = len(row.cards) + (row.starter is not None)
    if not any(row.cards) and row.starter is None:
        return Fan(count, size, max(1, count), min(size.strip, (room - size.width) / max(1, count - 1)))
    return Fan.fit(count, room - _APART * (row.starter is not None), size)


def draw_line(canvas: Canvas, line: Line, top: int) -> None:
    left: float = MARGIN
    for row, room in zip(line.rows, line.rooms, strict=True):
        fan = _fan(row, room, line.size)
        width = max(fan.width + _APART * (row.starter is not None), min(room, _least_width(row, line.size)))
        start = left + (room - width) / 2
        _label(canvas, row, start, top + 24, left + room - start)
        places = fan.places(start, top + line.heading)
        for card, (x, y) in zip(row.cards, places, strict=False):
            lay_card(canvas, card, fan.size, x, y - _LIFT * (card in row.raised), dimmed=card in row.dimmed)
        for x, y in places:
            lay_card(canvas, row.starter, fan.size, x + _APART, y)
            card_box = (x + _APART, y, x + _APART + fan.size.width, y + fan.size.height)
            canvas.panel(inset(card_box, -3), None, 13, GOLD)
        left += room + _GAP


def _label(canvas: Canvas, row: Row, left: float, y: float, room: float) -> None:
    if row.seat is not None:
        canvas.paste(chip(row.seat), left, y - 22)
        left, room = left + 52, room - 52
    note = _note_width(row)
    left += canvas.text(left, y, *fitted(row.label, room - note + 1, 32), CREAM, FELT, "l")
    if row.note:
        canvas.tag(left + 6 + note / 2, y, *fitted(row.note, 300, 32), INK, GOLD)
