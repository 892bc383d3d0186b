"""Measures 3D against 2D."""

from statistics import median
from typing import Iterator

from measures import Figure, cpu_ms
from rig import Rig


def cubes(rig: Rig, count: int, *, at_most: float, draw_calls: int) -> Iterator[Figure]:
    """Moving cubes and as many moving sprites, in turn. Both are drawn."""
    count = rig.scaled(count)
    rounds = [[rig.neap(scene, count) for scene in ("sprites", "cubes")] for _ in range(rig.rounds)]
    pairs = [list(map(cpu_ms, reports)) for reports in rounds]
    detail = "sprites {:.3f} ms, cubes {:.3f} ms".format(*map(median, zip(*pairs)))
    ratio = median(solid / flat for flat, solid in pairs)
    yield Figure(f"CPU time, {count:,}, to sprites", ratio, "x", detail, at_most=at_most)
    yield Figure("draw calls", max(report["draw_calls"] for _, report in rounds), at_most=draw_calls)
