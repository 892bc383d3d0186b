"""The art of examples/ui: one function for each image, named like its file."""

import math

from painting import Canvas, Shape, circle, clamp, ellipse, gradient, limb, mirrored, mix, outline, polygon, rgb
from painting import tendril, union, without

INK = "#141a2b"
GOLD, WOOD, STEEL = ("#ffe9a0", "#d98f2b"), ("#b9814d", "#6f4226"), ("#f2f7ff", "#8195b8")
RED, BLUE, PAPER = ("#ff7d7d", "#b52a4a"), ("#7be3f5", "#2a6fc4"), ("#fff3d4", "#dcb878")


def box(cx: float, cy: float, width: float, height: float, radius: float = 0) -> Shape:
    def distance(x: float, y: float) -> float:
        dx, dy = abs(x - cx) - width / 2 + radius, abs(y - cy) - height / 2 + radius
        return math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius

    return distance


def below(shape: Shape, level: float) -> Shape:
    return lambda x, y: max(shape(x, y), level - y)


def pointed(count: int, outer: float, inner: float, cy: float = 0) -> Shape:
    """A star, one of whose points is up."""
    turns = [(math.pi * index / count, inner if index % 2 else outer) for index in range(2 * count)]
    return polygon(*((math.sin(turn) * reach, cy - math.cos(turn) * reach) for turn, reach in turns))


def icon(*layers: tuple[Shape, tuple[str, str] | str]) -> bytes:
    """A layer with two colours is a shaded body with a dark rim, and one with a single colour is a flat detail."""
    canvas = Canvas(128, 128)
    canvas.points = [(x * 0.75, y * 0.75) for x, y in canvas.points]  # Shapes are given in a square of 96.
    for shape, ink in layers:
        if isinstance(ink, tuple):
            canvas.fill(lambda x, y: (shape(x, y) - 2.5) / 0.75, INK)
            ink = gradient(-36, ink[0], 40, ink[1])
        canvas.fill(lambda x, y: shape(x, y) / 0.75, ink)
    return canvas.png()


def cutlass() -> bytes:
    blade = polygon((-16, 10), (6, -14), (24, -30), (40, -39), (35, -19), (17, 2), (-9, 18))
    guard = limb((-24, 3), (-3, 25), 3.5, 3.5)
    grip = limb((-14, 15), (-31, 32), 4.5, 4.5)
    fuller = limb((-5, 7), (27, -24), 1, 0.6)
    return icon((blade, STEEL), (fuller, "#7f92b5"), (grip, WOOD), (guard, GOLD), (circle(-33, 34, 6), GOLD))


def harpoon() -> bytes:
    head = polygon((40, -40), (31, -6), (25, -19), (19, -25), (6, -31))
    bands = union(limb((-2, -6), (6, 2), 2, 2), limb((-9, 1), (-1, 9), 2, 2))
    return icon((limb((-36, 36), (22, -22), 3.5, 3.5), WOOD), (head, STEEL), (bands, RED))


def hat() -> bytes:
    felt = ("#6d83c9", "#27305e")
    brim = mirrored(polygon((-1, -8), (18, -2), (42, -8), (36, 12), (16, 20), (-1, 29)))
    trim = mirrored(tendril([(0, -6), (18, 0), (39, -6)], 2, 2))
    return icon((ellipse(0, -4, 25, 23), felt), (brim, felt), (trim, "#ffd36b"), (circle(0, 11, 5), GOLD))


def helmet() -> bytes:
    shell = union(circle(0, -5, 32), box(0, 30, 58, 16, 6))
    bars = union(limb((0, -22), (0, 12), 1.5, 1.5), limb((-17, -5), (17, -5), 1.5, 1.5))
    return icon((shell, ("#ffc58a", "#a8552b")), (circle(0, -5, 22), GOLD), (circle(0, -5, 16), BLUE), (bars, INK))


def compass() -> bytes:
    return icon(
        (outline(circle(0, -34, 7), 4), GOLD),
        (circle(0, 6, 34), GOLD),
        (circle(0, 6, 25), PAPER),
        (polygon((14, -11), (5, 10), (-5, 2)), "#d8344f"),
        (polygon((-14, 23), (5, 10), (-5, 2)), "#34467a"),
        (circle(0, 6, 2.5), INK),
    )


def pearl() -> bytes:
    ribs = [(math.sin(step * 0.48) * 30, 4 - math.cos(step * 0.48) * 30) for step in range(-3, 4)]
    lid = [(limb((0, 20), rib, 3, 9), ("#ffc9e6", "#9b56c9")) for rib in sorted(ribs, key=lambda rib: -rib[1])]
    dish = below(ellipse(0, 18, 38, 20), 19)
    return icon(*lid, (circle(0, 8, 14), ("#ffffff", "#c4dcff")), (circle(-5, 3, 4), "#ffffff"), (dish, BLUE))


def lantern() -> bytes:
    flame = limb((0, 14), (0, -5), 7.5, 1)
    return icon(
        (outline(circle(0, -28, 12), 3.5), STEEL),
        (box(0, 6, 38, 48, 10), ("#fff6c2", "#ff9d3d")),
        (flame, "#ffffff"),
        (polygon((-10, -28), (10, -28), (23, -15), (-23, -15)), RED),
        (box(0, 33, 46, 11, 3), RED),
    )


def tonic() -> bytes:
    glass = union(circle(0, 13, 27), box(0, -19, 18, 24, 3))
    return icon(
        (box(0, -34, 14, 12, 3), WOOD),
        (glass, ("#e6f6ff", "#8fb5de")),
        (below(circle(0, 13, 23), 4), "#f0446a"),
        (union(circle(8, 17, 3.5), circle(-3, 26, 2.2), limb((-17, 10), (-14, 22), 2, 1)), "#ffc2cf"),
    )


def fish() -> bytes:
    fins = union(polygon((-18, 0), (-41, -18), (-35, 0), (-41, 18)), polygon((16, -14), (-4, -29), (-8, -10)))
    gill = tendril([(15, -10), (11, 0), (15, 10)], 1.2, 1.2)
    return icon((fins, BLUE), (ellipse(8, 0, 33, 19), BLUE), (gill, INK), (circle(26, -4, 3.2), INK))


def coins() -> bytes:
    pile = [(box(-12 + step % 2 * 3, 30 - step * 12, 46, 10, 5), GOLD) for step in range(5)]
    stamp = pointed(5, 13, 6, 16)
    return icon(*pile, (circle(19, 16, 21), GOLD), (lambda x, y: stamp(x - 19, y), "#fff4c7"))


def chart() -> bytes:
    sheet = polygon((-37, -25), (-13, -32), (13, -25), (37, -32), (37, 25), (13, 32), (-13, 25), (-37, 32))
    trail = union(*(circle(x, y, 2) for x, y in ((-27, 17), (-21, 9), (-12, 7), (-3, 10), (6, 7), (11, -1))))
    cross = union(limb((14, -18), (27, -5), 2.5, 2.5), limb((27, -18), (14, -5), 2.5, 2.5))
    return icon((sheet, PAPER), (trail, "#8a5a33"), (cross, "#d8344f"))


def anchor() -> bytes:
    arms = below(outline(circle(0, 6, 30), 8), 12)
    flukes = mirrored(polygon((31, 1), (39, 19), (21, 17)))
    shank = union(limb((0, -22), (0, 34), 4, 4), limb((-16, -13), (16, -13), 3.5, 3.5), outline(circle(0, -31, 8), 5))
    return icon((union(arms, flukes, shank), STEEL))


def gear() -> bytes:
    turns = [math.tau * index / 8 for index in range(8)]
    teeth = union(*(limb((0, 0), (math.cos(turn) * 32, math.sin(turn) * 32), 9, 6.5) for turn in turns))
    return icon((without(union(teeth, circle(0, 0, 28)), circle(0, 0, 12)), STEEL))


def chest() -> bytes:
    straps = mirrored(box(24, 2, 8, 58, 2))
    seam = limb((-37, -3), (37, -3), 1.5, 1.5)
    return icon((box(0, 2, 78, 58, 10), WOOD), (seam, INK), (straps, GOLD), (box(0, 1, 13, 17, 3), GOLD))


def star() -> bytes:
    """White, to be tinted."""
    shape = pointed(5, 38, 18, 3)
    return icon((lambda x, y: shape(x, y) - 4, "#ffffff"))


def frame() -> bytes:
    """A nine-slice, with borders of 32."""
    canvas = Canvas(96, 96)
    canvas.fill(box(0, 0, 94, 94, 16), gradient(-48, "#ffe08a", 48, "#b9722a"))
    canvas.fill(box(0, 0, 84, 84, 12), "#3a2719")
    canvas.fill(outline(box(0, 0, 74, 74, 8), 2), "#7a5530")
    canvas.fill(lambda x, y: circle(36, 36, 6)(abs(x), abs(y)), "#ffd36b")
    return canvas.png()


def sky() -> bytes:
    """A strip, which is stretched across the screen."""
    canvas = Canvas(4, 256)
    dusk, glow = gradient(-128, "#0b1230", 70, "#3b3f86"), rgb("#f09a7a")
    canvas.paint(lambda x, y: 1, lambda x, y: mix(dusk(x, y), glow, clamp((y + 10) / 138) ** 2.4))
    return canvas.png()


def moon() -> bytes:
    canvas = Canvas(256, 256)
    canvas.glow(circle(0, 0, 30), "#c9d4ff", 96, 0.4)
    canvas.fill(circle(0, 0, 40), "#fff6dc")
    canvas.fill(union(circle(-13, -10, 9), circle(14, 8, 6), circle(-4, 20, 4.5)), "#ecdfc0")
    return canvas.png()


def lighthouse() -> bytes:
    canvas = Canvas(400, 400)
    canvas.glow(circle(0, -104, 6), "#ffd98a", 88, 0.8)
    tower = polygon((-17, -86), (17, -86), (30, 130), (-30, 130))
    canvas.fill(tower, gradient(-86, "#d5cdea", 130, "#6c649c"))
    canvas.fill(lambda x, y: max(tower(x, y), abs((y + 86) % 76 - 52) - 17), gradient(-86, "#c2506c", 130, "#5c2f5c"))
    canvas.fill(box(0, -104, 26, 28, 2), "#fff1b8")
    roof = union(polygon((0, -142), (23, -117), (-23, -117)), box(0, -87, 50, 7, 2), box(0, -104, 2, 28))
    rocks = polygon((-196, 201), (-130, 168), (-84, 160), (-52, 122), (44, 116), (80, 148), (140, 162), (196, 201))
    canvas.fill(union(roof, rocks), "#191b40")
    return canvas.png()


def boat() -> bytes:
    canvas = Canvas(256, 256)
    canvas.fill(limb((0, -116), (0, 76), 2.5, 3.5), "#3a2a3a")
    cloth = gradient(-110, "#fff6e6", 60, "#d9a9a9")
    canvas.fill(without(polygon((-7, -104), (-7, 54), (-96, 54)), circle(-290, -156, 272)), cloth)
    canvas.fill(polygon((8, -88), (92, 54), (8, 54)), cloth)
    canvas.fill(polygon((2, -120), (32, -111), (2, -102)), "#f0566e")
    canvas.fill(polygon((-104, 68), (116, 62), (78, 112), (-84, 112)), gradient(62, "#a8504c", 112, "#47243d"))
    canvas.fill(limb((-103, 69), (114, 63), 3.5, 3.5), "#f2c98a")
    return canvas.png()


ITEMS = [cutlass, harpoon, hat, helmet, compass, pearl, lantern, tonic, fish, coins, chart, anchor]
ALL = [*ITEMS, gear, chest, star, frame, sky, moon, lighthouse, boat]
