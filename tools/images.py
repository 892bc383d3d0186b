"""The bundled game's images: one function for each, named like its file. What turns in flight points right."""

import math
import random

from painting import Canvas, circle, clamp, ellipse, gradient, limb, mirrored, outline, polygon, tendril, union, without


def paint_ship(canvas: Canvas) -> None:
    wing = mirrored(polygon((-1, -12), (11, -3), (25, 15), (12, 10), (6, 17), (-1, 14)))
    canvas.neon(wing, gradient(-12, "#1b7fa0", 17, "#0b3550"), "#5ff2ff", 6)
    canvas.fill(mirrored(limb((15, -7), (15, 8), 1, 2)), "#d9fdff")
    canvas.neon(limb((0, -21), (0, 11), 2.5, 7.5), gradient(-22, "#f2ffff", 18, "#2f9cc0"), "#c9fbff", 4)
    # The only part that can be hit.
    canvas.fill(circle(0, 0, 5.5), "#ff3d7f")
    canvas.fill(circle(0, 0, 3.5), "#ffffff")


def ship() -> bytes:
    canvas = Canvas(64, 64)
    paint_ship(canvas)
    return canvas.png()


def icon() -> bytes:
    canvas = Canvas(64, 64)
    canvas.fill(circle(0, 0, 31.5), gradient(-32, "#0d4a6b", 32, "#050a24"))
    paint_ship(canvas)
    return canvas.png()


def jelly() -> bytes:
    canvas = Canvas(80, 96)
    for root, length in ((-15, 8), (-8, 10), (0, 11), (8, 10), (15, 8)):
        points = [(root + math.sin(step * 0.9 + root) * step * 0.4, step * 4 - 2) for step in range(length + 1)]
        arm = tendril(points, 1.9, 0.4)
        canvas.glow(arm, "#c06bff", 4, 0.3)
        canvas.fill(arm, gradient(0, "#f3b6ff", 42, "#8a5cff"), 0.9)
    frill = union(*(circle(x, 2, 5.2) for x in range(-20, 21, 8)))
    bell = union(without(ellipse(0, 2, 25, 28), lambda x, y: 3 - y), frill)
    canvas.neon(bell, gradient(-26, "#a13fd6", 6, "#37126e"), "#f0a6ff", 12)
    for x, y in ((-9, -7), (0, -11), (9, -7)):
        canvas.glow(circle(x, y, 1), "#ffd9ff", 8, 0.9)
    canvas.fill(limb((-15, -12), (-8, -20), 0.8, 1.5), "#ffffff", 0.7)
    return canvas.png()


def darter() -> bytes:
    canvas = Canvas(72, 52)
    tail = polygon((-10, 0), (-28, -12), (-23, 0), (-28, 12))
    fins = polygon((10, 0), (-8, -18), (-4, 0), (-8, 18))
    canvas.neon(union(tail, fins), "#0d5a47", "#3dffa8", 6)
    canvas.neon(ellipse(5, 0, 21, 8), gradient(-8, "#2ac48b", 8, "#0b4a45"), "#b6ffd9", 7)
    canvas.fill(union(*(circle(x, 0, 1.3) for x in (-8, -2, 4, 10))), "#eaffb0")
    canvas.fill(union(circle(18, -3.5, 1.8), circle(18, 3.5, 1.8)), "#ffffff")
    return canvas.png()


def urchin() -> bytes:
    canvas = Canvas(96, 96)
    angles = [(math.tau * index / 16, 30 if index % 2 else 40) for index in range(16)]
    spines = union(*(limb((0, 0), (math.cos(a) * reach, math.sin(a) * reach), 6, 0.3) for a, reach in angles))
    canvas.neon(spines, "#7a2a14", "#ffa94d", 7)
    canvas.neon(circle(0, 0, 18), "#3d1020", "#ffd08a", 5)
    canvas.fill(union(*(circle(math.cos(a) * 12, math.sin(a) * 12, 1.6) for a, _ in angles[::2])), "#ffd08a")
    canvas.glow(circle(0, 0, 3), "#ff7b39", 11, 1)
    canvas.fill(circle(0, 0, 4), "#fff3d6")
    return canvas.png()


def squid() -> bytes:
    canvas = Canvas(80, 112)
    for root, length, curl in ((2, 8, 0.1), (6, 10, 0.9), (10, 7, 1.8)):
        points = [(root + step * curl + math.sin(step * 0.8) * 2, 8 + step * 4) for step in range(length + 1)]
        arms = mirrored(tendril(points, 2.4, 0.5))
        canvas.glow(arms, "#4d8dff", 4, 0.3)
        canvas.fill(arms, gradient(8, "#b3d1ff", 50, "#4d6bff"))
    canvas.neon(mirrored(polygon((-1, -47), (26, -22), (-1, -14))), "#16247a", "#6fa3ff", 7)
    canvas.neon(limb((0, -38), (0, 0), 3, 14), gradient(-40, "#4f7dff", 14, "#15206b"), "#bcd6ff", 9)
    canvas.fill(union(*(circle(0, y, 1.5) for y in (-28, -20, -12))), "#d6f6ff")
    canvas.neon(mirrored(circle(7, 2, 3.6)), "#fff3a8", "#ffd75e", 5)
    canvas.fill(mirrored(circle(7, 3, 1.6)), "#0b1033")
    return canvas.png()


def angler() -> bytes:
    canvas = Canvas(280, 220)
    tips = [(104, -48), (122, -20), (126, 10), (114, 38), (94, 56)]
    canvas.neon(mirrored(polygon((60, -14), *tips, (60, 30))), gradient(-50, "#4a1460", 56, "#1c0c3d"), "#ff5c9e", 12)
    canvas.fill(mirrored(union(*(limb((62, 8), tip, 1.6, 0.6) for tip in tips))), "#ff8fbd", 0.8)
    spikes = mirrored(union(*(limb((x * 0.8, -30), (x * 1.15, x * x / 110 - 84), 11, 0.5) for x in (20, 40, 58))))
    canvas.neon(spikes, "#3a1257", "#ff5c9e")
    canvas.neon(ellipse(0, 10, 78, 72), gradient(-60, "#56207f", 80, "#140a33"), "#ff7ab3", 18)
    chance = random.Random(7)
    spots = [circle(chance.uniform(4, 52), chance.uniform(-46, -24), chance.uniform(0.7, 1.8)) for _ in range(12)]
    canvas.fill(mirrored(union(*spots)), "#7df3ff", 0.8)
    mouth = without(ellipse(0, 32, 60, 38), ellipse(0, -14, 84, 40))
    canvas.neon(mouth, gradient(20, "#05020f", 70, "#8f0f3c"), "#ff3d7f")
    upper = [limb((x, 26 - x * x / 330), (x * 0.95, 46 - x / 3), 3.6, 0.3) for x in (7, 21, 35, 48)]
    lower = [limb((x, 69 - x * x / 160), (x * 0.92, 46 - x / 4), 3.8, 0.3) for x in (0, 14, 28, 42)]
    canvas.fill(mirrored(union(*upper, *lower)), "#fff0f6")
    eye = mirrored(without(circle(36, -6, 13), limb((10, -14), (56, -34), 10, 10)))
    canvas.neon(eye, gradient(-18, "#ff9d2e", 6, "#fff3a8"), "#ffd75e", 12)
    canvas.fill(mirrored(ellipse(35, -4, 2.6, 7)), "#1c0626")
    canvas.fill(tendril([(0, -26), (3, -48), (2, -68), (0, -84)], 3.2, 1.2), "#ffb3d4")
    canvas.glow(circle(0, -86, 4), "#6ff5ff", 19, 1)
    canvas.fill(circle(0, -86, 6.5), "#f2ffff")
    return canvas.png()


def bullet(size: tuple[int, int], shape, color: str) -> bytes:
    """A white core in a coloured rim, which stays readable in a crowd."""
    canvas = Canvas(*size)
    canvas.glow(shape, color, 8, 0.7)
    canvas.fill(shape, color)
    canvas.fill(lambda x, y: shape(x, y) + 2.3, "#ffffff")
    return canvas.png()


def orb() -> bytes:
    return bullet((30, 30), circle(0, 0, 6.5), "#ff4fa3")


def ember() -> bytes:
    return bullet((36, 26), limb((3, 0), (-8, 0), 5, 1.5), "#ffa033")


def needle() -> bytes:
    return bullet((40, 24), ellipse(0, 0, 11, 4), "#a970ff")


def shot() -> bytes:
    canvas = Canvas(16, 44)
    streak = limb((0, -14), (0, 16), 2.2, 0.2)
    canvas.glow(streak, "#2fd8ff", 5.5, 0.7)
    canvas.fill(streak, gradient(-14, "#ffffff", 16, "#2fd8ff"))
    return canvas.png()


def gem() -> bytes:
    canvas = Canvas(30, 30)
    canvas.neon(polygon((0, -8), (6, 0), (0, 8), (-6, 0)), gradient(-8, "#f4ffe0", 8, "#3ed98c"), "#b8ffd2", 6)
    return canvas.png()


def glow() -> bytes:
    """White, to be tinted."""
    canvas = Canvas(64, 64)
    canvas.glow(circle(0, 0, 3), "#ffffff", 28, 1)
    return canvas.png()


def ring() -> bytes:
    """White, to be tinted."""
    canvas = Canvas(128, 128)
    canvas.glow(outline(circle(0, 0, 54), 1.5), "#ffffff", 8, 0.9)
    return canvas.png()


def water() -> bytes:
    """A quarter of the screen's size: it has no detail to lose."""
    canvas = Canvas(250, 190)
    canvas.paint(lambda x, y: 1, gradient(-95, "#0a3552", 60, "#050820"))
    chance = random.Random(3)
    rays = [(chance.uniform(-0.35, 0.75), chance.uniform(0.012, 0.05)) for _ in range(9)]

    def sunlight(x: float, y: float) -> float:
        angle = math.atan2(x + 60, y + 230)
        return 0.1 * clamp((70 - y) / 165) ** 2 * sum(math.exp(-(((angle - at) / width) ** 2)) for at, width in rays)

    canvas.paint(sunlight, "#59d6e8")
    canvas.paint(lambda x, y: 0.55 * clamp(math.hypot(x / 125, y / 130) - 0.55), "#02030f")
    return canvas.png()


def speck() -> bytes:
    """For the benchmarks. It is tiny, so that filling pixels takes little of a frame."""
    canvas = Canvas(4, 4)
    canvas.fill(circle(0, 0, 2), "#5ff2ff")
    return canvas.png()


ALL = [ship, icon, jelly, darter, urchin, squid, angler, orb, ember, needle, shot, gem, glow, ring, water]
