"""Seat colours, and the emoji that match them in text. Seats count from 1."""

from bot.render.colours import INK, WHITE, Colour

_SEATS: tuple[tuple[str, Colour, Colour], ...] = (
    ("🔴", (228, 52, 60), WHITE),
    ("🔵", (44, 124, 236), WHITE),
    ("🟢", (124, 204, 64), INK),
    ("🟡", (252, 220, 48), INK),
    ("🟣", (152, 84, 216), WHITE),
    ("🟠", (252, 144, 32), INK),
    ("⚪", WHITE, INK),
    ("🟤", (148, 92, 56), WHITE),
    ("⚫", (80, 88, 104), WHITE),
    ("🩷", (252, 140, 196), INK),
    ("🩵", (116, 224, 240), INK),
    ("🩶", (164, 172, 184), INK),
)
SEATS = range(1, len(_SEATS) + 1)


def seat_emoji(seat: int) -> str:
    return _SEATS[SEATS.index(seat)][0]


def seat_colour(seat: int) -> Colour:
    return _SEATS[SEATS.index(seat)][1]


def seat_ink(seat: int) -> Colour:
    """The colour that reads best on the seat's own."""
    return _SEATS[SEATS.index(seat)][2]
