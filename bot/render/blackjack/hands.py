"""The players' hands, in rows. A seat's split hands stay side by side."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.money import Cents
from bot.render.blackjack.scene import Hand, Result, Seat
from bot.render.canvas import Canvas
from bot.render.cards import LARGE, MEDIUM, SMALL, CardSize, Fan, lay_card
from bot.render.chips import amount, chip, short_amount
from bot.render.colours import CORAL, CREAM, FELT, FELT_DARK, FELT_LIGHT, GOLD, GREY, INK, MINT, WHITE, Colour
from bot.render.sketch import WIDTH, fitted, text_width

_ROOM = WIDTH - 44
_PAD, _BET_LINE, _NOTE_LINE = 10, 54, 34
_RESULTS: dict[Result, tuple[str, Colour]] = {
    "blackjack": ("Blackjack", GOLD),
    "win": ("Win", MINT),
    "push": ("Push", GREY),
    "lose": ("Lose", CORAL),
    "bust": ("Bust", CORAL),
    "surrender": ("Surrender", CORAL),
}


@dataclass(frozen=True, slots=True)
class Place:
    seat: int
    hand: Hand
    insurance: Cents


@dataclass(frozen=True, slots=True)
class Row:
    places: Sequence[Place]
    cell: float
    size: CardSize

    def fan(self, hand: Hand) -> Fan:
        count = len(hand.cards)
        fan = Fan.fit(count, self.cell - 18, self.size)
        return fan if fan.per_line >= count else Fan.fit(count, self.cell - 10, self.size)

    @property
    def cards_height(self) -> int:
        # On small cards a result would hide the suits, so it gets room of its own.
        fans = ((self.fan(place.hand), place.hand.result) for place in self.places)
        return max(
            self.size.height, *(fan.height + 20 * bool(result and fan.size == SMALL) for fan, result in fans)
        )

    @property
    def height(self) -> int:
        insured = any(place.insurance for place in self.places)
        return self.cards_height + 2 * _PAD + _BET_LINE + _NOTE_LINE * insured


def arrange(seats: Sequence[Seat]) -> list[Row]:
    groups = [
        [
            Place(seat.number, hand, 0 if nth else seat.insurance)
            for nth, hand in enumerate(seat.hands or [Hand()])
        ]
        for seat in seats
    ]
    total = sum(map(len, groups))
    columns = max([math.ceil(total / max(1, math.ceil(total / 4))), *map(len, groups)])
    lines: list[list[Place]] = []
    for group in groups:
        if not lines or len(lines[-1]) + len(group) > columns:
            lines.append([])
        lines[-1] += group
    size = LARGE if total <= 2 else MEDIUM if len(lines) <= 2 else SMALL
    return [Row(line, _ROOM / columns, size) for line in lines]


def draw_row(canvas: Canvas, row: Row, top: int) -> None:
    first = WIDTH / 2 - row.cell * (len(row.places) - 1) / 2
    for column, place in enumerate(row.places):
        _place(canvas, row, place, first + column * row.cell, top)


def _place(canvas: Canvas, row: Row, place: Place, x: float, top: int) -> None:
    hand, fan = place.hand, row.fan(place.hand)
    ground, bottom = FELT_DARK if hand.active else FELT, top + _PAD + row.cards_height
    if hand.active:
        half = min(row.cell, max(fan.width + 48, 340)) / 2
        canvas.panel((x - half, top, x + half, top + row.height), FELT_DARK, 24, GOLD)
    if not hand.cards:
        half = row.size.width / 2
        canvas.panel((x - half, top + _PAD, x + half, bottom), None, 12, FELT_LIGHT, ground)
    for card, at in zip(hand.cards, fan.places(x - fan.width / 2, top + _PAD), strict=True):
        lay_card(canvas, card, fan.size, *at)
    if hand.result:
        _result(canvas, hand, hand.result, x, bottom, row)
    _bet_line(canvas, place, x, bottom + 32, row, ground)
    if place.insurance:
        note, size = fitted(f"Insured {amount(place.insurance)}", row.cell - 2 * _PAD, 28)
        canvas.text(x, bottom + _BET_LINE + 18, note, size, CREAM, ground)


def _result(canvas: Canvas, hand: Hand, result: Result, x: float, bottom: float, row: Row) -> None:
    word, colour = _RESULTS[result]
    size = 42 if row.size == LARGE else 32 if row.size == MEDIUM else 28
    wordings = [word]
    if hand.net:
        sign = "+" if hand.net > 0 else "−"
        exact, short = sign + amount(abs(hand.net)), sign + short_amount(abs(hand.net))
        wordings = [f"{word} {exact}", f"{word} {short}", exact if result in ("win", "lose") else word, word]
    text = next((each for each in wordings if text_width(each, size) + 32 <= row.cell), wordings[-1])
    on_cards = row.fan(hand).size == row.size != SMALL
    canvas.tag(x, bottom - size // 2 - 10 * on_cards, text, size, INK, colour, on=WHITE if on_cards else FELT)


def _bet_line(canvas: Canvas, place: Place, x: float, y: float, row: Row, ground: Colour) -> None:
    """The seat's chip and stake, then the total. A doubled hand has a second chip."""
    hand = place.hand
    chips = 44 + 12 * hand.doubled
    hard = hand.total.split(" ")[-1]
    soft = f"{int(hard) - 10}/{hard}" if hand.total.lower().startswith("soft") and hard.isdecimal() else hard
    bet = amount(hand.bet) if hand.bet else ""
    choices = [(bet, hand.total, 40), (bet, hand.total, 32), (bet, hand.total, 28), (bet, soft, 28)]
    for stake, total, size in [*choices[row.size != LARGE :], (short_amount(hand.bet), hard, 28)]:
        tag = text_width(total, size) + 16 if total else 0
        width = chips + text_width(stake, size) + (6 if stake else 0) + (tag + size // 3 if tag else 0)
        if width <= row.cell - 14:
            break
    left = x - width / 2
    for offset in range(chips - 44, -1, -12):
        canvas.paste(chip(place.seat, 44, ground), left + offset, y - 22)
    canvas.text(left + chips + 6, y, stake, size, GOLD, ground, "l")
    if total:
        canvas.tag(left + width - tag / 2, y, total, size, WHITE, INK, pad=8)
