"""The creatures and things: one function for each, named like its file. Creatures face right."""

import math

from painting import circle, ellipse, limb, polygon, union
from pixels import Pixels, sheet

INK, CREAM, ORANGE, RUST, TEAL = "#2b1d35", "#fff3dc", "#f58236", "#c4502b", "#2fb5b0"
GOLD, AMBER, RED = "#ffd845", "#e09423", "#e2454f"
PALE_WOOD, WOOD, DARK_WOOD = "#e8b674", "#bd7f48", "#7f4c35"

FOX_HEAD = """
    .k.....k.....
    .oo....oo....
    .opo...opo...
    .oppoooopo...
    .oooooooooo..
    rooooooooooo.
    rooooooooooo.
    wwooooooowwwk
    .wwwwwwwwwww.
    ...wwwwwww...
"""


def fox_pose(bob: int, feet: list[tuple[float, float]], tail: float, is_blinking: bool = False) -> Pixels:
    """`feet` are the far and the near one, from the spot under the hips; `tail` is how high its tip is."""
    image = Pixels(24, 24)
    tip = (4, 16 + bob - tail)
    image.fill(limb((9, 19 + bob), tip, 1.2, 3), lambda x, y: CREAM if x < 4 else ORANGE if y <= tip[1] else RUST)
    for (x, y), color in zip(feet, (RUST, ORANGE)):
        image.fill(limb((12, 19), (12 + x, 22 + y), 1.4, 1.2), lambda _, row: DARK_WOOD if row > 21 + y else color)
    image.fill(ellipse(12, 17 + bob, 3.6, 3.8), lambda x, y: CREAM if x > 12 else ORANGE)
    image.stamp(7, 4 + bob, FOX_HEAD, {"o": ORANGE, "r": RUST, "w": CREAM, "p": "#ffb3a0", "k": INK})
    image.rect(9, 14 + bob, 8, 2, TEAL).rect(7, 14 + bob, 2, 1, TEAL)
    for x in (12, 16):
        image.rect(x, 9 + bob + is_blinking, 1, 2 - is_blinking, INK)
    return image.outlined(INK)


def fox() -> Pixels:
    """Three frames of standing, six of running, and one each of rising, falling and being hurt."""
    stand = [(2, 0), (-2, 0)]
    frames = [fox_pose(0, stand, 0), fox_pose(1, stand, 2), fox_pose(0, stand, 1, True)]
    for index in range(6):
        turns = [index * math.tau / 6 + lead for lead in (0, math.pi)]
        feet = [(4 * math.cos(turn), min(2.5 * math.sin(turn), 0)) for turn in turns]
        frames.append(fox_pose(-(index % 3 > 0), feet, index % 3 - 1))
    leap, spread = [(3, -3), (-3, 0)], [(4, -1), (-4, -2)]
    return sheet(frames + [fox_pose(-1, leap, -3), fox_pose(-1, spread, 5), fox_pose(1, spread, 6, True)])


def beetle() -> Pixels:
    """Four frames of walking."""
    frames = []
    for index in range(4):
        image, bob = Pixels(20, 16), index % 2
        for leg in range(3):
            image.rect(4 + leg * 4 + (0, 1, 0, -1)[(index + leg * 2) % 4], 13, 2, 2, "#4a3560")
        image.fill(circle(15, 10 + bob, 3.4), "#5b4478").rect(17, 4 + bob, 1, 4, CREAM)
        image.fill(ellipse(8.5, 11 + bob, 7, 8), lambda x, y: y < 13 and ("#a45ee0" if y < 10 + bob else "#7440b0"))
        image.rect(5, 5 + bob, 3, 1, "#e6c2ff").rect(4, 6 + bob, 1, 2, "#e6c2ff").rect(10, 7 + bob, 2, 2, "#7440b0")
        frames.append(image.rect(16, 9 + bob, 2, 2, CREAM).rect(17, 10 + bob, 1, 1, INK).outlined(INK))
    return sheet(frames)


def wasp() -> Pixels:
    """Two frames of flying."""
    frames = []
    for wing in ((7, 3), (3, 5)):
        image = Pixels(20, 16).fill(limb((10, 8), wing, 1, 2.4), "#dff4ff").rect(1, 11, 3, 1, CREAM)
        image.fill(ellipse(9, 10.5, 5.5, 4), lambda x, y: INK if x % 4 < 2 and x > 5 else GOLD if y < 12 else AMBER)
        frames.append(image.fill(circle(15, 9, 3), GOLD).rect(15, 8, 2, 2, RED).outlined(INK))
    return sheet(frames)


def coin() -> Pixels:
    """Six frames: half a turn."""
    frames = []
    for width in (4.6, 3.8, 2.4, 1.1, 2.4, 3.8):
        image = Pixels(12, 12).fill(ellipse(6, 6, width, 5), AMBER).fill(ellipse(5.5, 5.5, width - 0.6, 4.4), GOLD)
        frames.append(image.rect(5, 3, 1, 5, CREAM).outlined("#8a4a22"))
    return sheet(frames)


def mushroom() -> Pixels:
    """At rest, squashed and stretched."""
    frames = []
    for rim, width, height in ((17, 9, 8), (21, 11, 5), (13, 7.5, 10)):
        image = Pixels(24, 24).rect(9, rim, 6, 24, CREAM).rect(9, rim, 6, 1, PALE_WOOD)
        image.fill(ellipse(12, rim, width, height), lambda x, y: y < rim and (RED if y < rim - 2 else "#a82c48"))
        for across, up in ((-0.5, 0.45), (0.05, 0.7), (0.55, 0.4)):
            image.fill(circle(12 + across * width, rim - up * height, 1.5), CREAM)
        frames.append(image.outlined(INK))
    return sheet(frames)


def flag() -> Pixels:
    """One frame furled, and four flying."""
    frames = [Pixels(32, 32) for _ in range(5)]
    frames[0].fill(polygon((17, 13), (21, 26), (17, 24)), "#9a93ad")
    for index, image in enumerate(frames[1:]):
        for x in range(13):
            top = 5 + x // 3 + round(math.sin(x / 2 - index * math.pi / 2) * x / 9)
            image.rect(17 + x, top, 1, 9 - x // 3 * 2, lambda _, y: TEAL if y > top else "#a5f2e0")
    return sheet([image.rect(15, 4, 2, 28, PALE_WOOD).rect(14, 1, 4, 3, GOLD).outlined(INK) for image in frames])


def boards(width: int, height: int) -> Pixels:
    """A piece of wood, lit from above."""
    image = Pixels(width, height).rect(1, 1, width - 2, height - 2, WOOD)
    return image.rect(1, 1, width - 2, 1, PALE_WOOD).rect(1, height - 2, width - 2, 1, DARK_WOOD).outlined(INK)


def crate() -> Pixels:
    image = boards(24, 24).rect(4, 4, 16, 16, lambda x, y: DARK_WOOD if y % 4 == 0 or x == 4 else "#a2663e")
    return image.rect(4, 4, 16, 16, lambda x, y: {-1: PALE_WOOD, 0: WOOD, 1: WOOD, 2: DARK_WOOD}.get(x + y - 23))


def plank() -> Pixels:
    return boards(16, 6).rect(0, 2, 2, 1, CREAM).rect(14, 2, 2, 1, CREAM)


def raft() -> Pixels:
    return boards(48, 8).rect(6, 1, 2, 6, TEAL).rect(40, 1, 2, 6, TEAL).rect(16, 4, 12, 1, DARK_WOOD)


def home() -> Pixels:
    """A cottage with a round door."""
    image = Pixels(80, 64).rect(54, 4, 8, 20, "#9a93ad").rect(53, 3, 10, 3, "#c5bfd1")
    image.rect(11, 32, 58, 32, lambda x, y: DARK_WOOD if x < 14 or x > 65 else PALE_WOOD if y < 39 else CREAM)
    roof = polygon((2, 36), (22, 10), (58, 10), (78, 36))
    image.fill(roof, lambda x, y: "#a82c48" if y % 5 == 0 or (x + y // 5 * 4) % 8 == 0 else RED)
    image.fill(circle(40, 55, 12), DARK_WOOD).fill(circle(40, 55, 10), lambda x, y: TEAL if x % 5 else "#22868f")
    for x in (21, 59):
        window = union(limb((x, 43), (x, 51), 0.6, 0.6), limb((x - 4, 47), (x + 4, 47), 0.6, 0.6))
        image.fill(circle(x, 47, 5.5), DARK_WOOD).fill(circle(x, 47, 4.3), GOLD).fill(window, DARK_WOOD)
    return image.rect(46, 55, 2, 2, GOLD).outlined(INK)


ALL = [fox, beetle, wasp, coin, mushroom, flag, crate, plank, raft, home]
