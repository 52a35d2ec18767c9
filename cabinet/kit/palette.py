"""The cabinet's one palette, and the letter that stands for each colour in a sprite sheet."""

Colour = tuple[int, int, int]

BLACK = (6, 5, 14)
NIGHT = (17, 15, 38)
DUSK = (31, 28, 64)
SLATE = (60, 58, 104)
GREY = (128, 130, 170)
SILVER = (192, 198, 222)
WHITE = (252, 250, 245)
RED = (240, 58, 72)
MAROON = (140, 26, 62)
ORANGE = (255, 138, 36)
BROWN = (146, 76, 34)
UMBER = (66, 36, 32)
GOLD = (255, 196, 44)
CREAM = (255, 238, 164)
LIME = (178, 242, 76)
GREEN = (58, 196, 88)
FOREST = (22, 112, 74)
PINE = (12, 46, 46)
CYAN = (84, 228, 240)
TEAL = (24, 142, 160)
BLUE = (62, 128, 252)
NAVY = (32, 54, 146)
PINK = (255, 122, 186)
VIOLET = (164, 92, 240)
PLUM = (84, 38, 128)

# A capital is the darker partner of its small letter. A full stop is transparent.
INKS = {
    "K": BLACK, "k": NIGHT, "D": DUSK, "d": SLATE, "S": GREY, "s": SILVER, "w": WHITE,
    "r": RED, "R": MAROON, "o": ORANGE, "O": BROWN, "U": UMBER, "Y": GOLD, "y": CREAM,
    "l": LIME, "g": GREEN, "G": FOREST, "L": PINE, "c": CYAN, "C": TEAL, "b": BLUE, "B": NAVY,
    "p": PINK, "v": VIOLET, "V": PLUM,
}  # fmt: skip


def mix(start: Colour, end: Colour, amount: float) -> Colour:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(start, end, strict=True))
    return red, green, blue
