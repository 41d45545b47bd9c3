"""What is printed on the felt."""

from functools import cache

from PIL import Image

from bot.render import palette
from bot.render.colours import CORAL, CREAM, FELT, FELT_DARK, FELT_LIGHT, GOLD, INK, RED, WHITE, Colour
from bot.render.craps.layout import HEADER, LEFT, POINTS, RIGHT, SLOT, Layout, layout
from bot.render.craps.pieces import draw_die
from bot.render.craps.scene import Spot
from bot.render.furniture import table
from bot.render.sketch import Box, Sketch, centre, inset

_STRIPS = {"lay": "LAY", "dont-come": "DON’T", "come": "COME", "place": "PLACE", "buy": "BUY"}
# A spot's name, its size and colour, and the small print that chips may cover.
_NAMES: dict[Spot, tuple[str, int, Colour, str]] = {
    Spot("come"): ("COME", 54, CORAL, ""),
    Spot("dont-come"): ("DON’T COME", 30, CREAM, ""),
    Spot("dont-pass"): ("DON’T PASS", 36, CREAM, ""),
    Spot("big", 6): ("BIG 6", 32, CORAL, "1:1"),
    Spot("big", 8): ("BIG 8", 32, CORAL, "1:1"),
    Spot("seven"): ("SEVEN", 38, CORAL, "4:1"),
    Spot("any-craps"): ("ANY CRAPS", 36, CORAL, "7:1"),
    Spot("horn"): ("HORN", 28, GOLD, ""),
    Spot("world"): ("WORLD", 28, GOLD, ""),
    Spot("c-and-e"): ("C & E", 28, GOLD, ""),
    Spot("hop"): ("HOP", 28, GOLD, "15:1"),
    Spot("all"): ("ALL", 36, GOLD, "150:1"),
}
_DICE = {
    Spot("hard", 4): (2, 2, "7:1"),
    Spot("hard", 6): (3, 3, "9:1"),
    Spot("hard", 8): (4, 4, "9:1"),
    Spot("hard", 10): (5, 5, "7:1"),
    Spot("two-aces"): (1, 1, "30:1"),
    Spot("ace-deuce"): (1, 2, "15:1"),
    Spot("eleven"): (5, 6, "15:1"),
    Spot("two-sixes"): (6, 6, "30:1"),
}
BONUS_NUMBERS = {Spot("small"): (2, 3, 4, 5, 6), Spot("tall"): (8, 9, 10, 11, 12), Spot("fire"): POINTS}
_BONUS_PRINT = {Spot("small"): "30:1", Spot("tall"): "30:1", Spot("fire"): "up to 999:1"}


def lamps(plan: Layout, spot: Spot) -> dict[int, tuple[float, float]]:
    """The centre of each number that a bonus needs."""
    numbers, box = BONUS_NUMBERS[spot], plan.cells[spot]
    first = centre(box)[0] - 21 * (len(numbers) - 1)
    return {number: (first + 42 * step, box[1] + 27) for step, number in enumerate(numbers)}


@cache
def felt(rules: str) -> Image.Image:
    plan = layout(rules)
    sketch = table(plan.height)
    sketch.box((LEFT - 8, LEFT - 8, RIGHT + 8, HEADER), FELT_DARK, 18)
    sketch.box((LEFT - 8, HEADER - 24, RIGHT + 8, HEADER), FELT_DARK)
    _numbers(sketch, plan)
    for spot, box in plan.cells.items():
        if box[3] - box[1] > SLOT:
            sketch.box(inset(box, -1), None, 20 if spot.bet == "pass" else 0, CREAM)
            _name(sketch, plan, spot)
    _field(sketch, plan, triple=rules == "vegas")
    for spot in (Spot("dont-come"), Spot("dont-pass")):
        x, y = centre(plan.slot(spot))
        sketch.text((x - 42, y), "BAR", 28, FELT_LIGHT)
        for offset in (12, 50):
            draw_die(sketch, 6 if rules == "vegas" else 1, (x + offset, y), 32, FELT_LIGHT, FELT)
    line = plan.cells[Spot("pass")]
    sketch.text((line[0] + 28, centre(line)[1]), "PASS LINE", 56, CREAM, "l", "Black")
    return palette.reduced(sketch.finish())


def _numbers(sketch: Sketch, plan: Layout) -> None:
    strips = {spot: box for spot, box in plan.cells.items() if box[3] - box[1] == SLOT}
    for spot, box in strips.items():
        if spot.bet != "come":
            sketch.box(inset(box, -1), None, 0, FELT_LIGHT)
        if spot.number == POINTS[0]:
            sketch.text((centre(plan.numerals[None])[0] - 2, centre(box)[1]), _STRIPS[spot.bet], 28, CREAM)
    top, bottom = min(box[1] for box in strips.values()), max(box[3] for box in strips.values())
    for number in POINTS:
        left, _, right, _ = box = plan.numerals[number]
        sketch.box(inset((left, top, right, bottom), -1), None, 0, CREAM)
        name, size = {6: ("SIX", 60), 9: ("NINE", 48)}.get(number, (str(number), 80))
        sketch.text(centre(box), name, size, GOLD, weight="Black")


def _above_slot(plan: Layout, spot: Spot) -> Box:
    left, top, right, _ = plan.cells[spot]
    return left, top + 4, right, plan.slot(spot)[1] + 3


def _name(sketch: Sketch, plan: Layout, spot: Spot) -> None:
    x, y = centre(_above_slot(plan, spot))
    small_print = ""
    if spot in _NAMES:
        name, size, colour, small_print = _NAMES[spot]
        sketch.text((x, y), name, size, colour, weight="Black")
    elif spot in _DICE:
        first, second, small_print = _DICE[spot]
        size = min(42, round(plan.slot(spot)[1] - plan.cells[spot][1]) - 4)
        body, pips = (WHITE, INK) if spot.bet == "hard" else (RED, WHITE)
        for face, side in ((first, -1), (second, 1)):
            draw_die(sketch, face, (x + side * (size / 2 + 3), y), size, body, pips)
    elif spot in BONUS_NUMBERS:
        small_print = _BONUS_PRINT[spot]
        sketch.text(
            (plan.cells[spot][0] + 54, centre(plan.slot(spot))[1]), spot.bet.upper(), 28, GOLD, weight="Black"
        )
        for number, at in lamps(plan, spot).items():
            sketch.disc(at, 19, FELT_DARK)
            sketch.text(at, str(number), 28, CREAM)
    sketch.text(centre(plan.slot(spot)), small_print, 28, CREAM)


def _field(sketch: Sketch, plan: Layout, *, triple: bool) -> None:
    left, top, right, _ = plan.cells[Spot("field")]
    middle = (left + right) / 2
    sketch.text((middle, top + 26), "3 · 4 · 9 · 10 · 11", 36, CREAM)
    sketch.text((middle, top + 64), "FIELD", 48, GOLD, weight="Black")
    for x, number, pays in ((left + 46, "2", "2:1"), (right - 46, "12", "3:1" if triple else "2:1")):
        sketch.disc((x, top + 42), 32, None, GOLD, 3)
        sketch.text((x, top + 42), number, 42, GOLD, weight="Black")
        sketch.text((x, centre(plan.slot(Spot("field")))[1] - 10), pays, 28, CREAM)
