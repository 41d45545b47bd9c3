"""The blackjack table: the dealer between the tray and the shoe, and the players below."""

from bot.render.blackjack.felt import DEALER_BOTTOM, PRINT_BOTTOM, felt
from bot.render.blackjack.hands import arrange, draw_row
from bot.render.blackjack.scene import Scene
from bot.render.blackjack.shoe import draw_shoe, draw_tray
from bot.render.canvas import Canvas
from bot.render.cards import MEDIUM, Fan, lay_card
from bot.render.colours import FELT_LIGHT
from bot.render.furniture import banner
from bot.render.sketch import WIDTH, inset

_DEALER_ROOM = 490
_FOOT = 28


def draw(scene: Scene) -> bytes:
    rows = arrange(scene.seats)
    height = PRINT_BOTTOM + max(120, sum(row.height for row in rows) + _FOOT)
    canvas = Canvas(felt(height, None if scene.banner else (scene.natural_pays, scene.hits_soft_17)))
    draw_tray(canvas, scene.shoe, scene.count)
    draw_shoe(canvas, scene.shoe, shuffled=scene.shuffled)
    _dealer(canvas, scene)
    if not rows:
        _betting_circles(canvas)
    top = PRINT_BOTTOM
    for row in rows:
        draw_row(canvas, row, top)
        top += row.height
    if scene.banner:
        banner(canvas, PRINT_BOTTOM - 50, scene.banner)
    return canvas.png()


def _betting_circles(canvas: Canvas) -> None:
    for step in range(-3, 4):
        x, y = WIDTH / 2 + step * 116, PRINT_BOTTOM + 50 - step * step * 3
        canvas.panel(inset((x, y, x, y), -38), None, 38, FELT_LIGHT)
        canvas.text(x, y, str(step + 4), 40, FELT_LIGHT)


def _dealer(canvas: Canvas, scene: Scene) -> None:
    top = DEALER_BOTTOM - MEDIUM.height - 8
    if not scene.dealer:
        for left in (WIDTH / 2 - MEDIUM.width - 4, WIDTH / 2 + 4):
            canvas.panel((left, top, left + MEDIUM.width, top + MEDIUM.height), None, 12, FELT_LIGHT)
        return
    fan = Fan.fit(len(scene.dealer), _DEALER_ROOM, MEDIUM)
    for card, at in zip(scene.dealer, fan.places((WIDTH - fan.width) / 2, top), strict=True):
        lay_card(canvas, card, fan.size, *at)
    if scene.dealer_total:
        canvas.tag(WIDTH / 2, DEALER_BOTTOM - 2, scene.dealer_total, 40)
