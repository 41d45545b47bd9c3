import random
from io import BytesIO

from PIL import Image

from bot.render.png import encode


def test_pillow_reads_back_every_pixel_and_colour():
    chance = random.Random(1)
    image = Image.frombytes("P", (37, 11), chance.randbytes(37 * 11))
    image.putpalette(chance.randbytes(768))
    Image.open(BytesIO(encode(image))).verify()
    assert Image.open(BytesIO(encode(image))).convert("RGB").tobytes() == image.convert("RGB").tobytes()
