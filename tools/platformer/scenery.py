"""The tiles, plants and backdrops: one function for each, named like its file."""

import math
import random

from painting import circle, limb, polygon
from pixels import Pixels, dithered, sheet

from .sprites import CREAM, DARK_WOOD, GOLD, INK, PALE_WOOD, WOOD

GREENS = ["#25604f", "#35874f", "#5cb44f", "#a5de62"]
EARTH, DARK_EARTH, STONE = "#6b4441", "#503340", "#8d6050"
WATER = "#3c8fd0"
WIDTH = 384


def ground(surface=lambda x: -16, has_side: bool = False, has_bottom: bool = False, seed: int = 0) -> Pixels:
    """`surface` gives the y of the grass in each column. A side is on the left."""
    chance = random.Random(seed)
    image = Pixels(16, 16).paint(EARTH)
    for color in (DARK_EARTH, STONE, DARK_EARTH):
        image.rect(chance.randrange(13), chance.randrange(14), chance.randint(2, 3), chance.randint(1, 2), color)

    def color_at(x: int, y: int) -> str | None:
        depth, fringe = y - math.floor(surface(x + 0.5)), (5, 6, 6, 5, 4, 5, 4, 4)[x % 8]
        if depth < 0 or has_side and x == 0 and (depth == 0 or has_bottom and y == 15):
            return None
        if depth < fringe:
            return GREENS[3 if depth < 1 else 2 if depth < fringe - 1 else 1]
        if has_side and x == 0 or has_bottom and y == 15:
            return INK
        if depth < fringe + 2 or has_side and x < 2 + y // 2 % 2 or has_bottom and y > 12 + x // 2 % 2:
            return DARK_EARTH
        return image.dots[x, y]

    return Pixels(16, 16).paint(color_at)


def water(phase: float) -> Pixels:
    def color_at(x: int, y: int) -> str | None:
        depth = y - round(5 + 1.2 * math.sin(math.tau * (x / 16 + phase)))
        return depth >= 0 and ("#e8fbff" if depth < 1 else dithered(["#6cc8ea", WATER], depth / 3 - 0.8, x, y))

    return Pixels(16, 16).paint(color_at)


def tuft(seed: int, petals: str | None = None) -> Pixels:
    image, chance = Pixels(16, 16), random.Random(seed)
    for x in range(2, 14, 2):
        tip = (x + chance.uniform(-1, 2), chance.uniform(10, 15))
        image.fill(limb((x + 0.5, 16), tip, 0.7, 0.5), GREENS[2 + x % 4 // 2])
    for x, y in ((3, 7), (10, 9)) if petals else ():
        image.rect(x + 1, y, 1, 16, GREENS[1]).stamp(x, y - 1, ".p. pgp .p.", {"p": petals, "g": GOLD})
    return image


def tiles() -> Pixels:
    """In the order that tiles.tsx gives their shapes. The map mirrors them for the other side."""
    tops = (lambda x: 0, lambda x: -16)
    blocks = [ground(top, side, bottom, 3 * side + bottom) for bottom in (0, 1) for top in tops for side in (0, 1)]
    slopes = [lambda x: 16 - x, lambda x: -x, lambda x: 16 - x / 2, lambda x: 8 - x / 2, lambda x: -x / 2]
    ledge = Pixels(16, 16).rect(0, 0, 16, 6, INK).rect(0, 1, 15, 4, WOOD).rect(0, 1, 15, 1, PALE_WOOD)
    thorns = Pixels(16, 16)
    for x, tip in ((3, 6), (8, 3), (13, 6)):
        thorn = polygon((x - 2.6, 16), (x, tip), (x + 2.6, 16))
        thorns.fill(thorn, lambda column, y: CREAM if column < x else "#c58aa5")
    post = Pixels(16, 16).rect(5, 0, 6, 16, INK).rect(6, 0, 4, 16, DARK_WOOD).rect(6, 0, 1, 16, WOOD)
    rest = [ledge, thorns.outlined(INK), post, tuft(1), tuft(2, CREAM), tuft(3, "#ff8fb8")]
    waters = [*(water(index / 4) for index in range(4)), Pixels(16, 16).paint(WATER)]
    return sheet([*blocks, *map(ground, slopes), *(ground(seed=seed) for seed in (5, 6, 7)), *waters, *rest], 8)


def foliage(image: Pixels, *clumps: tuple[int, int, int]) -> Pixels:
    """Each clump is a circle that is lit from the top left."""
    for cx, cy, radius in clumps:
        leafy = lambda x, y: circle(cx, cy, radius)(x, y) + math.sin(math.atan2(y - cy, x - cx) * 9)
        image.fill(leafy, lambda x, y: dithered(GREENS, 1.5 - (x - cx + 2 * (y - cy)) / radius * 0.7, x, y))
    return image.outlined("#1f4545")


def tree() -> Pixels:
    image = Pixels(64, 80).fill(limb((32, 84), (33, 40), 6, 3), lambda x, y: WOOD if x < 31 else DARK_WOOD)
    return foliage(image, (32, 18, 15), (16, 32, 13), (48, 32, 13), (31, 38, 14))


def bush() -> Pixels:
    return foliage(Pixels(32, 16), (16, 11, 8), (8, 14, 6), (24, 15, 6))


def sky() -> Pixels:
    colors = ["#5a8fdc", "#6fa5e6", "#8bbcec", "#aed2ee", "#d5e2e6", "#f8e6cc", "#ffdcb0"]
    image = Pixels(WIDTH, 216).paint(lambda x, y: dithered(colors, y // 22 + max(y % 22 - 16, 0) / 6, x, y))
    return image.fill(circle(296, 64, 21), "#d5e2e6").fill(circle(296, 64, 17), "#fffbe6")


def clouds() -> Pixels:
    image = Pixels(WIDTH, 80)
    for left, base, radii in ((20, 40, (7, 13, 17, 11, 6)), (170, 72, (5, 9, 7, 4)), (270, 24, (5, 8, 12, 7))):
        for index, radius in enumerate(radii):
            puff = circle(left + index * radii[1], base - 2, radius)
            image.fill(puff, lambda x, y: y < base and ("#ffffff" if y < base - 3 else "#dbe8f7"))
    return image


def ridge(x: float, *waves: tuple[int, float]) -> float:
    """Each wave is its count across the image, so that the ends meet, and its height."""
    return sum(height * math.sin(math.tau * count * x / WIDTH + count) for count, height in waves)


def mountains() -> Pixels:
    image = Pixels(WIDTH, 150)
    for peak, top in ((150, 30), (330, 22), (60, 2), (240, 12)):

        def color_at(x: int, y: int) -> str | None:
            across = (x - peak + WIDTH // 2) % WIDTH - WIDTH // 2
            is_lit, is_snow = across > 4 * math.sin(y / 5) - (y - top) / 4, y < 30 + ridge(x, (31, 3), (53, 2))
            rock = ("#dbe8f7", "#ffffff")[is_lit] if is_snow else ("#8f9fd0", "#a9b6de")[is_lit]
            return y > top + abs(across) * 0.8 + ridge(x, (17, 1.5)) and dithered([rock, "#bcc9e0"], y / 12 - 6, x, y)

        image.paint(color_at)
    return image


def pines(height: int, size: int, color: str, seed: int) -> Pixels:
    """Wooded hills in one colour."""
    hill = lambda x: size + 14 + ridge(x, (seed, 8), (seed + 2, 4))
    image, chance = Pixels(WIDTH, height).paint(lambda x, y: y > hill(x) and color), random.Random(seed)
    for x in chance.sample(range(WIDTH), 900 // size):
        top = round(hill(x) - size * chance.uniform(0.4, 1))
        for row in range(size + 6):
            reach = row // 5 + row % 5 // 2
            for wrap in (-WIDTH, 0, WIDTH):
                image.rect(x - reach + wrap, top + row, 2 * reach + 1, 1, color)
    return image


def hills() -> Pixels:
    return pines(130, 16, "#7fb0b8", 2)


def woods() -> Pixels:
    return pines(130, 36, "#548f8f", 1)


ALL = [tiles, tree, bush, sky, clouds, mountains, hills, woods]
