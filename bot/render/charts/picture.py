from bot.render.charts.model import Chart
from bot.render.colours import FELT
from bot.render.sketch import WIDTH, Sketch


def draw(*charts: Chart) -> bytes:
    return Sketch(WIDTH, 100, FELT, scale=1).png()
