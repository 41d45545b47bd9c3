"""A card's face or back, at one of four sizes."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.games.cards import ACE, JACK, Card
from bot.render.canvas import Canvas, Sprite
from bot.render.cards.courts import WAIST, draw_court
from bot.render.cards.suits import PIPS, draw_suit, suit_colour
from bot.render.colours import BLUE, FELT_DARK, GOLD, INK, SLATE_LIGHT, WHITE, mix
from bot.render.sketch import Sketch, cap_height, inset, text_width


class CardSize(NamedTuple):
    width: int
    height: int
    lettering: int
    """The size of the rank in the corner."""
    strip: int
    """How much of the left side must show for the corner to be read."""

    @property
    def radius(self) -> int:
        return 4 + self.width // 20


LARGE = CardSize(156, 218, 56, 44)
MEDIUM = CardSize(124, 174, 50, 36)
COMPACT = CardSize(96, 136, 50, 33)
SMALL = CardSize(72, 104, 50, 33)


def lay_card(
    canvas: Canvas, card: Card | None, size: CardSize, left: float, top: float, *, dimmed: bool = False
) -> None:
    """Lay cards from left to right, so that each one's shadow falls under the next."""
    canvas.panel((left + 3, top + 5, left + size.width + 3, top + size.height + 5), FELT_DARK, size.radius)
    canvas.paste(card_sprite(card, size, dimmed), left, top)


@lru_cache(maxsize=512)
def card_sprite(card: Card | None, size: CardSize, dimmed: bool) -> Sprite:
    sketch = Sketch(size.width, size.height)
    sketch.box((0, 0, size.width, size.height), WHITE, size.radius, SLATE_LIGHT, 1.4)
    if card is None:
        _back(sketch, size)
    elif size.width < MEDIUM.width:
        _small_face(sketch, card, size)
    else:
        _full_face(sketch, card, size)
    image = sketch.finish()
    if dimmed:
        shade = Image.new("RGBA", image.size, INK)
        shade.putalpha(image.getchannel("A"))
        image = Image.blend(image, shade, 0.3)
    return Sprite.of(image)


def _corner(sketch: Sketch, card: Card, size: CardSize) -> None:
    """The rank, narrowed to fit the strip as on a real card, over its suit."""
    room, tall = size.strip - 7, cap_height(size.lettering)
    rank = Sketch(size.lettering * 2, size.lettering + 8)
    advance = 0.0
    for letter in card.rank_label:
        rank.text((advance + 4, 3 + tall / 2), letter, size.lettering, suit_colour(card.suit), "l")
        advance += text_width(letter, size.lettering) * 0.92
    left, _, right, _ = rank.image.getbbox() or (0, 0, 1, 1)
    width = min(right - left, (room if len(card.rank_label) > 1 else room - 3) * sketch.scale)
    lettering = rank.image.crop((left, 0, right, rank.image.height)).resize((width, rank.image.height))
    middle, top = 5 + room / 2, size.radius * 0.6
    sketch.image.alpha_composite(
        lettering, (round(middle * sketch.scale - width / 2), round(top * sketch.scale))
    )
    pip = 28 if size == LARGE else 25
    draw_suit(sketch, card.suit, (middle - 1, top + tall + 9 + pip / 2), pip)


def _small_face(sketch: Sketch, card: Card, size: CardSize) -> None:
    """With no room for all the pips, one large sign or half a figure stands for them."""
    unit = (size.width - 26) / 80
    x = size.width - 5 - 35 * unit
    if card.rank >= JACK:
        draw_court(sketch, card, (x - unit, size.height - 6 - WAIST * unit), unit)
    else:
        draw_suit(sketch, card.suit, (x + 3, size.height - 8 - 30 * unit), 60 * unit)
    _corner(sketch, card, size)


def _full_face(sketch: Sketch, card: Card, size: CardSize) -> None:
    unit, x, y = size.width / 100, size.width / 2, size.height / 2
    half = Sketch(size.width, size.height)
    if card.rank >= JACK:
        draw_court(half, card, (x + 2 * unit, y - WAIST * unit * 1.05), unit * 1.05)
        half.image.paste(0, (0, half.image.height // 2, *half.image.size))
    _corner(half, card, size)
    sketch.image.alpha_composite(half.image)
    sketch.image.alpha_composite(half.image.transpose(Image.Transpose.ROTATE_180))
    if card.rank >= JACK:
        sketch.disc((x, y), 9.5 * unit, WHITE, INK, 0.8 * unit)
        draw_suit(sketch, card.suit, (x, y), 12 * unit)
    elif card.rank == ACE:
        draw_suit(sketch, card.suit, (x, y), 52 * unit)
        if card.suit == "S":
            draw_suit(sketch, "S", (x, y - unit), 26 * unit, colour=GOLD)
    else:
        pip, reach = (28, 40) if card.rank <= 3 else (18.5, 48)
        for across, down in PIPS[card.rank]:
            at = (x + across * 12 * unit, y + down * reach * unit)
            draw_suit(sketch, card.suit, at, pip * unit, inverted=down > 0)


def _back(sketch: Sketch, size: CardSize) -> None:
    field = inset((0, 0, size.width, size.height), size.radius * 0.7)
    sketch.box(field, BLUE, 4)
    left, top, right, bottom = frame = inset(field, 4)
    columns = size.width // 18
    across, down = (right - left) / columns / 2, (bottom - top) / (columns + 1) / 2
    for column in range(columns):
        for row in range(columns + 1):
            x, y = left + (2 * column + 1) * across, top + (2 * row + 1) * down
            lozenge = [(x - across, y), (x, y - down), (x + across, y), (x, y + down)]
            sketch.shape(lozenge, BLUE, mix(BLUE, WHITE, 0.5), 1.2)
    sketch.box(frame, None, 2, WHITE, 1.4)
    middle = (size.width / 2, size.height / 2)
    sketch.disc(middle, size.width * 0.22, BLUE, GOLD, size.width / 50)
    draw_suit(sketch, "S", middle, size.width * 0.25, colour=GOLD)
