"""Sprite sheets for the animation example and the docs."""

import json
import math

from painting import Canvas, circle, ellipse, gradient, limb, outline

SIDE = 48
# The blob's frames: how far it is squashed, how high it is, its tongue's length, and milliseconds.
IDLE = [(0, 0, 0, 260), (1, 0, 0, 120), (2, 0, 0, 260)]
HOP = [(4, 0, 0, 110), (-3, 6, 0, 70), (-1, 14, 0, 130), (-2, 7, 0, 70)]
LICK = [(2, 0, 0, 140), (-1, 0, 10, 60), (-1, 0, 16, 180), (0, 0, 7, 60)]
POSES = IDLE + HOP + LICK


def middle(index: int, count: int, side: int) -> float:
    return (index + 0.5 - count / 2) * side


def blob_image() -> bytes:
    canvas = Canvas(SIDE * len(POSES), SIDE)
    for index, (squash, height, tongue, _) in enumerate(POSES):
        x, y = middle(index, len(POSES), SIDE) - 4, 11 + squash - height
        canvas.fill(ellipse(x, y, 13 + squash, 11 - squash), gradient(y - 11, "#9df58b", y + 11, "#2c9c68"))
        for eye in (2, 8):
            canvas.fill(circle(x + eye, y - 3, 1.8), "#10302a")
        if tongue:
            canvas.fill(limb((x + 8, y + 3), (x + 8 + tongue, y + 3), 1.2, 2.2), "#ff6f91")
    return canvas.png()


def blob_export() -> str:
    """What Aseprite would write, in its array form."""

    def area(x, y, w, h):
        return {"x": x, "y": y, "w": w, "h": h}

    whole = {"spriteSourceSize": area(0, 0, SIDE, SIDE), "sourceSize": {"w": SIDE, "h": SIDE}}
    frames = [{"frame": area(i * SIDE, 0, SIDE, SIDE), **whole, "duration": pose[3]} for i, pose in enumerate(POSES)]
    tags = [
        {"name": "idle", "from": 0, "to": 2, "direction": "pingpong"},
        {"name": "hop", "from": 3, "to": 6, "direction": "forward"},
        {"name": "lick", "from": 7, "to": 10, "direction": "forward", "repeat": "1"},
    ]
    keys = [{"frame": 7 + i, "bounds": area(28, 33, pose[2] and pose[2] + 3, 7)} for i, pose in enumerate(LICK)]
    meta = {"image": "blob.png", "frameTags": tags, "slices": [{"name": "tongue", "keys": keys}]}
    return '{"frames": [\n%s\n],\n"meta": %s}\n' % (",\n".join(map(json.dumps, frames)), json.dumps(meta))


def coin() -> bytes:
    """Six frames of 24 by 24 pixels: half a turn."""
    canvas = Canvas(24 * 6, 24)
    for index in range(6):
        x, width = middle(index, 6, 24), 1.5 + 8.5 * abs(math.cos(index * math.pi / 6))
        canvas.fill(ellipse(x, 0, width, 10), gradient(-10, "#ffe98a", 10, "#e09a1f"))
        canvas.fill(outline(ellipse(x, 0, width * 0.6, 6), 1), "#b06f12")
    return canvas.png()
