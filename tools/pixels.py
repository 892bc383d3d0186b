"""Pixel art: whole pixels of flat colour, counted from the top left."""

import math
from typing import Callable

from painting import Canvas, Shape, rgb

# "#rrggbb", or a function from a pixel to that or to None.
Ink = str | Callable[[int, int], str | None]


class Pixels:
    """An image that starts transparent. Each call paints over what is there, and gives the image."""

    def __init__(self, width: int, height: int):
        self.width, self.height = width, height
        self.dots: dict[tuple[int, int], str] = {}

    def rect(self, left: int, top: int, width: int, height: int, ink: Ink) -> "Pixels":
        for y in range(max(top, 0), min(top + height, self.height)):
            for x in range(max(left, 0), min(left + width, self.width)):
                if color := ink(x, y) if callable(ink) else ink:
                    self.dots[x, y] = color
        return self

    def paint(self, ink: Ink) -> "Pixels":
        return self.rect(0, 0, self.width, self.height, ink)

    def fill(self, shape: Shape, ink: Ink) -> "Pixels":
        return self.paint(lambda x, y: shape(x + 0.5, y + 0.5) < 0 and (ink(x, y) if callable(ink) else ink))

    def stamp(self, left: int, top: int, picture: str, palette: dict[str, str]) -> "Pixels":
        """Each word of `picture` is a row, and a letter that the palette lacks is transparent."""
        rows = picture.split()
        return self.rect(left, top, len(rows[0]), len(rows), lambda x, y: palette.get(rows[y - top][x - left]))

    def outlined(self, color: str) -> "Pixels":
        inside = set(self.dots)
        rim = {near for x, y in inside for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))} - inside
        return self.paint(lambda x, y: (x, y) in rim and color)

    def png(self) -> bytes:
        canvas = Canvas(self.width, self.height)
        for (x, y), color in self.dots.items():
            canvas.pixels[y * self.width + x] = (*rgb(color), 1.0)
        return canvas.png()


def sheet(frames: list[Pixels], columns: int = 0) -> Pixels:
    """Frames of one size in a grid, which is one row by default."""
    width, height, columns = frames[0].width, frames[0].height, columns or len(frames)
    whole = Pixels(width * columns, height * math.ceil(len(frames) / columns))
    for index, frame in enumerate(frames):
        left, top = index % columns * width, index // columns * height
        whole.dots.update({(left + x, top + y): color for (x, y), color in frame.dots.items()})
    return whole


def dithered(colors: list[str], place: float, x: int, y: int) -> str:
    """The colour at a place in the list. Between two, a pattern of both."""
    threshold = (0.2, 0.6, 0.8, 0.4)[x % 2 + y % 2 * 2]
    return colors[min(max(math.floor(place + threshold), 0), len(colors) - 1)]
