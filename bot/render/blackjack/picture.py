from bot.render.blackjack.scene import Scene
from bot.render.colours import FELT
from bot.render.sketch import WIDTH, Sketch


def draw(scene: Scene) -> bytes:
    return Sketch(WIDTH, 100, FELT, scale=1).png()
