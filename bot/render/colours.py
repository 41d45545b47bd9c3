"""Every named colour."""

Colour = tuple[int, int, int]

WHITE = (252, 252, 248)
INK = (24, 24, 32)
GREY = (164, 172, 184)
RED = (208, 28, 44)
BLUE = (32, 76, 156)
GOLD = (248, 204, 84)
BRASS = (184, 136, 44)
SKIN = (248, 220, 188)

FELT = (16, 104, 68)
FELT_DARK = (8, 72, 48)
FELT_LIGHT = (92, 164, 128)
CREAM = (240, 236, 212)
CORAL = (252, 128, 112)
MINT = (96, 220, 148)
SKY = (96, 176, 252)

WALNUT = (60, 32, 20)
MAHOGANY = (124, 68, 36)
OAK = (196, 144, 84)
MAPLE = (232, 192, 132)

SLATE = (32, 36, 44)
SLATE_LIGHT = (64, 72, 84)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
