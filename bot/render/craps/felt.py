"""What is printed on the felt."""

from functools import cache

from PIL import Image

from bot.games.craps.bets import BETS
from bot.games.craps.dice import POINTS
from bot.games.craps.rules import RULE_SETS
from bot.render import palette
from bot.render.colours import CORAL, CREAM, FELT, FELT_DARK, FELT_LIGHT, GOLD, INK, RED, WHITE, Colour
from bot.render.craps.layout import HEADER, LEFT, RIGHT, SLOT, Layout, layout
from bot.render.craps.pieces import draw_die
from bot.render.craps.scene import Spot
from bot.render.furniture import table
from bot.render.sketch import Box, Sketch, centre, inset

_STRIPS = {"lay": "LAY", "dont-come": "DON’T", "come": "COME", "place": "PLACE", "buy": "BUY"}
_NAMES: dict[Spot, tuple[str, int, Colour]] = {
    Spot("come"): ("COME", 54, CORAL),
    Spot("dont-come"): ("DON’T COME", 30, CREAM),
    Spot("dont-pass"): ("DON’T PASS", 36, CREAM),
    Spot("big", 6): ("BIG 6", 32, CORAL),
    Spot("big", 8): ("BIG 8", 32, CORAL),
    Spot("seven"): ("SEVEN", 38, CORAL),
    Spot("any-craps"): ("ANY CRAPS", 36, CORAL),
    Spot("horn"): ("HORN", 28, GOLD),
    Spot("world"): ("WORLD", 28, GOLD),
    Spot("c-and-e"): ("C & E", 28, GOLD),
    Spot("hop"): ("HOP", 28, GOLD),
    Spot("all"): ("ALL", 36, GOLD),
}
_DICE = {
    Spot("hard", 4): (2, 2),
    Spot("hard", 6): (3, 3),
    Spot("hard", 8): (4, 4),
    Spot("hard", 10): (5, 5),
    Spot("two-aces"): (1, 1),
    Spot("ace-deuce"): (1, 2),
    Spot("eleven"): (5, 6),
    Spot("two-sixes"): (6, 6),
}
BONUS_NUMBERS = {
    Spot("small"): sorted(BETS["small"].collects),
    Spot("tall"): sorted(BETS["tall"].collects),
    Spot("fire"): list(POINTS),
}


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
    _field(sketch, plan, RULE_SETS[rules].field_twelve)
    for spot in (Spot("dont-come"), Spot("dont-pass")):
        x, y = centre(plan.slot(spot))
        sketch.text((x - 42, y), "BAR", 28, FELT_LIGHT)
        for offset in (12, 50):
            draw_die(sketch, RULE_SETS[rules].barred // 2, (x + offset, y), 32, FELT_LIGHT, FELT)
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
    if spot in _NAMES:
        name, size, colour = _NAMES[spot]
        sketch.text((x, y), name, size, colour, weight="Black")
    elif spot in _DICE:
        first, second = _DICE[spot]
        size = min(42, round(plan.slot(spot)[1] - plan.cells[spot][1]) - 4)
        body, pips = (WHITE, INK) if spot.bet == "hard" else (RED, WHITE)
        for face, side in ((first, -1), (second, 1)):
            draw_die(sketch, face, (x + side * (size / 2 + 3), y), size, body, pips)
    elif spot in BONUS_NUMBERS:
        sketch.text(
            (plan.cells[spot][0] + 54, centre(plan.slot(spot))[1]), spot.bet.upper(), 28, GOLD, weight="Black"
        )
        for number, at in lamps(plan, spot).items():
            sketch.disc(at, 19, FELT_DARK)
            sketch.text(at, str(number), 28, CREAM)
    sketch.text(centre(plan.slot(spot)), _pays(spot), 28, CREAM)


def _pays(spot: Spot) -> str:
    """The small print, where one figure says it."""
    pays = BETS[spot.bet].pays
    if spot.bet == "fire":
        return f"up to {max(pays.values())}:1"
    figures = {pays[spot.number]} if spot.number else set(pays.values())
    return f"{figures.pop()}:1" if len(figures) == 1 else ""


def _field(sketch: Sketch, plan: Layout, twelve_pays: int) -> None:
    left, top, right, _ = plan.cells[Spot("field")]
    middle = (left + right) / 2
    sketch.text((middle, top + 26), "3 · 4 · 9 · 10 · 11", 36, CREAM)
    sketch.text((middle, top + 64), "FIELD", 48, GOLD, weight="Black")
    for x, number, pays in ((left + 46, "2", BETS["field"].pays[2]), (right - 46, "12", twelve_pays)):
        sketch.disc((x, top + 42), 32, None, GOLD, 3)
        sketch.text((x, top + 42), number, 42, GOLD, weight="Black")
        sketch.text((x, centre(plan.slot(Spot("field")))[1] - 10), f"{pays}:1", 28, CREAM)
