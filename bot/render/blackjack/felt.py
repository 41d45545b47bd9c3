"""The blackjack table with nothing on it."""

import math
from functools import lru_cache

from PIL import Image

from bot.render import palette
from bot.render.colours import CREAM, GOLD, Colour
from bot.render.furniture import lengthened, table
from bot.render.sketch import WIDTH, Sketch, Weight, polar, text_width

DEALER_BOTTOM = 212
PRINT_BOTTOM = 352
"""The players' cards start here."""

_RADIUS = 2000
_CORNER = 72


@lru_cache(maxsize=16)
def felt(height: int, rules: tuple[str, bool] | None) -> Image.Image:
    """`rules` is what a natural pays and whether the dealer hits soft 17; None leaves the felt bare."""
    return lengthened(_printed(rules), PRINT_BOTTOM, height)


@lru_cache(maxsize=8)
def _printed(rules: tuple[str, bool] | None) -> Image.Image:
    sketch = table(PRINT_BOTTOM + _CORNER + 8, bottom_radius=_CORNER)
    if rules:
        _print_rules(sketch, *rules)
    return palette.reduced(sketch.finish())


def _print_rules(sketch: Sketch, natural_pays: str, hits_soft_17: bool) -> None:
    _arc_text(sketch, 266, f"BLACKJACK PAYS {natural_pays.upper()}", 42, GOLD, "Black")
    soft_17 = "Dealer hits soft 17" if hits_soft_17 else "Dealer stands on all 17s"
    _arc_text(sketch, 316, f"{soft_17}  ·  Insurance pays 2 to 1", 28, CREAM, "Semibold")
    inner, outer = (
        [polar((WIDTH / 2, y - _RADIUS), _RADIUS, 90 + step / 4) for step in range(-42, 43)]
        for y in (295, 337)
    )
    sketch.line([*inner, *reversed(outer), *inner[:2]], GOLD, 2)


def _arc_text(sketch: Sketch, y: float, text: str, size: int, colour: Colour, weight: Weight) -> None:
    """Lettering that curves round the dealer, lowest at `y`."""
    widths = [text_width(letter, size * 4, weight) / 4 + 1.5 for letter in text]
    along = -sum(widths) / 2
    for letter, width in zip(text, widths, strict=True):
        turn = math.degrees((along + width / 2) / _RADIUS)
        tile = Sketch(size * 2, size * 2, scale=sketch.scale)
        tile.text((size, size), letter, size, colour, weight=weight)
        sketch.place(tile, polar((WIDTH / 2, y - _RADIUS), _RADIUS, 90 - turn), -turn)
        along += width
