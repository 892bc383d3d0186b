"""The images and sounds: one function for each, named like its file."""

import math

from pixels import Pixels
from sounds import after, encode, notes, rumble, tone, wav


def paving() -> bytes:
    slabs = Pixels(64, 64).paint("#8d7f6b")
    for index, color in enumerate(("#cdbb9c", "#c2af90", "#bba98c", "#c8b595")):
        slabs.rect(index % 2 * 32 + 1, index // 2 * 32 + 1, 31, 31, color)
    return slabs.png()


def crate() -> bytes:
    boards = Pixels(64, 64).paint("#7b4f2a").rect(7, 7, 50, 50, lambda x, _: "#b9854d" if (x - 7) % 10 else "#8d5f33")
    return boards.rect(7, 7, 50, 50, lambda x, y: "#7b4f2a" if abs(x - y) < 5 else None).png()


def swing() -> bytes:
    return wav(after(0.08, rumble(0.22, 0.12)))


def clang() -> bytes:
    return wav(rumble(0.08, 0.6), tone(0.3, 610, 590, 2), tone(0.2, 1490, 1440))


def spit() -> bytes:
    return wav(tone(0.2, 200, 900, 3))


def hum() -> bytes:
    """Whole waves only, so that it loops with no seam."""
    return encode([0.5 * math.sin(math.tau * i / 50) * (1 + 0.4 * math.sin(math.tau * i / 2500)) for i in range(5000)], 11025)


def charge() -> bytes:
    return wav(*notes(0.06, 523, 784, 1047))


IMAGES = [paving, crate]
SOUNDS = [swing, clang, spit, hum, charge]
