"""The craps table: the printed felt, then the throw, the puck and the bets."""

from collections import defaultdict
from collections.abc import Sequence

from bot.render.canvas import Canvas
from bot.render.chips import chip
from bot.render.colours import CORAL, CREAM, FELT, FELT_DARK, GOLD, INK, MINT, WHITE
from bot.render.craps.felt import BONUS_NUMBERS, felt, lamps
from bot.render.craps.layout import RIGHT, Layout, home, layout
from bot.render.craps.pieces import puck, thrown_die
from bot.render.craps.scene import Roll, Scene, Spot, Stake
from bot.render.craps.stacks import draw_stack
from bot.render.sketch import centre, fitted, inset

_EARLIER_ROLLS = 11
_TEXT_LEFT = 250
_ROLL_COLOURS = {"win": (INK, MINT), "lose": (INK, CORAL), "point": (INK, WHITE), None: (CREAM, FELT)}


def draw(scene: Scene) -> bytes:
    plan = layout(scene.rules)
    canvas = Canvas(felt(scene.rules))
    _throw(canvas, scene)
    canvas.fill(inset(plan.numerals[scene.point], 3), FELT)
    canvas.centre(puck(scene.point), *centre(plan.numerals[scene.point]))
    _bonus_lamps(canvas, plan, scene)
    _bets(canvas, plan, scene.stakes)
    for spots, colour in ((scene.lost, CORAL), (scene.won, GOLD)):
        for spot in plan.cells.keys() & map(home, spots):
            canvas.panel(inset(plan.cells[spot], -2), None, 22 if spot.bet == "pass" else 6, colour)
    return canvas.png()


def _bets(canvas: Canvas, plan: Layout, stakes: Sequence[Stake]) -> None:
    stacks: dict[Spot, list[Stake]] = defaultdict(list)
    for stake in stakes:
        stacks[home(stake.spot)].append(stake)
    for spot, stack in stacks.items():
        canvas.fill(inset(plan.slot(spot), 2), FELT)  # so that no small print peeps out
        draw_stack(canvas, plan.slot(spot), stack)


def _throw(canvas: Canvas, scene: Scene) -> None:
    if scene.rolls:
        first, second = scene.rolls[-1].dice
        canvas.centre(thrown_die(first, -11), 80, 72)
        canvas.centre(thrown_die(second, 8), 180, 72)
        call = str(first + second)
    else:
        canvas.text(130, 72, "CRAPS", 64, GOLD, FELT_DARK, weight="Black")
        call = "Place your bets"
    call, size = fitted(
        scene.call or call, RIGHT - _TEXT_LEFT - (0 if scene.shooter is None else 164), 48, "Black"
    )
    y = 48 if len(scene.rolls) > 1 else 72
    canvas.text(_TEXT_LEFT, y, call, size, WHITE, FELT_DARK, "l", "Black")
    if scene.shooter is not None:
        canvas.text(RIGHT - 54, y, "Shooter", 28, CREAM, FELT_DARK, "r")
        canvas.centre(chip(scene.shooter, 44, FELT_DARK), RIGHT - 26, y)
    _earlier_rolls(canvas, scene.rolls[:-1])


def _earlier_rolls(canvas: Canvas, rolls: Sequence[Roll]) -> None:
    """The newest is nearest to the dice."""
    for age, roll in enumerate(reversed(rolls[-_EARLIER_ROLLS:])):
        ink, fill = _ROLL_COLOURS[roll.outcome]
        left = _TEXT_LEFT + age * 57
        canvas.panel((left, 80, left + 51, 120), fill, 10, on=FELT_DARK)
        canvas.text(left + 25, 100, str(sum(roll.dice)), 32, ink, fill)


def _bonus_lamps(canvas: Canvas, plan: Layout, scene: Scene) -> None:
    for spot in BONUS_NUMBERS.keys() & plan.cells.keys():
        lit, colour = (scene.fire_points, CORAL) if spot.bet == "fire" else (scene.marked, GOLD)
        for number, (x, y) in lamps(plan, spot).items():
            if number in lit:
                canvas.panel((x - 20, y - 20, x + 20, y + 20), colour, 20)
                canvas.text(x, y, str(number), 28, INK, colour, weight="Black")
