"""Dice and the puck."""

from functools import lru_cache

from bot.render.canvas import Sprite
from bot.render.colours import FELT, FELT_DARK, GOLD, GREY, INK, RED, WHITE, Colour, mix
from bot.render.sketch import Point, Sketch, inset

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: ((0, 0), *_CORNERS[2:]),
    4: _CORNERS,
    5: ((0, 0), *_CORNERS),
    6: ((-1, 0), (1, 0), *_CORNERS),
}


def draw_die(sketch: Sketch, face: int, at: Point, size: float, body: Colour, pips: Colour) -> None:
    sketch.box(inset((*at, *at), -size / 2), body, size * 0.16)
    for across, down in _PIPS[face]:
        sketch.disc((at[0] + across * size * 0.27, at[1] + down * size * 0.27), size * 0.105, pips)


@lru_cache(maxsize=12)
def thrown_die(face: int, tilt: int) -> Sprite:
    die = Sketch(84, 84)
    die.box((0, 0, 84, 84), mix(RED, INK, 0.5), 14)
    die.box((0, 0, 80, 79), mix(RED, WHITE, 0.28), 13)
    draw_die(die, face, (41, 41), 78, RED, WHITE)
    sketch = Sketch(108, 108)
    sketch.place(die, (54, 54), tilt)
    return Sprite.of(sketch.finish(), FELT_DARK)


@lru_cache(maxsize=7)
def puck(point: int | None) -> Sprite:
    """White side up it covers the point's number, so it bears the number itself."""
    sketch = Sketch(84, 84)
    sketch.disc((42, 42), 42, INK)
    if point is None:
        sketch.disc((42, 42), 38, None, GREY, 2)
        sketch.text((42, 42), "OFF", 34, WHITE, weight="Black")
    else:
        sketch.disc((42, 42), 40.5, WHITE, GOLD, 3)
        sketch.text((42, 23), "ON", 28, RED, weight="Black")
        sketch.text((42, 54), str(point), 48, INK, weight="Black")
    return Sprite.of(sketch.finish(), FELT)
