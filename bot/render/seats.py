"""How a player is shown: their seat's colour, its emoji in text, and a label. Seats count from 1."""

import unicodedata
from functools import lru_cache

from bot.render.colours import INK, WHITE, Colour
from bot.render.sketch import font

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


@lru_cache(maxsize=1024)
def seat_label(seat: int, name: str, letters: int = 8) -> str:
    """The start of the name, without its ornaments, or the seat's number if the font lacks those letters."""
    kept = (char if char.isalnum() else " " for char in unicodedata.normalize("NFKC", name[:100]))
    start = " ".join("".join(kept).split())[:letters].rstrip()
    return start if start and all(map(_is_in_the_font, start)) else str(seat)


@lru_cache(maxsize=4096)
def _is_in_the_font(char: str) -> bool:
    # A letter that the font lacks is drawn as a code point that no font has.
    return bytes(font(28).getmask(char)) != bytes(font(28).getmask("\uffff"))
