"""What a user interface costs."""

from statistics import median
from typing import Iterator

from measures import Figure, cpu_ms, garbage_and_draw_calls
from rig import Rig


def standing_still(rig: Rig, count: int, *, draw_calls: int) -> Iterator[Figure]:
    """The scene's work is the number of layouts after its first frame."""
    reports = [rig.neap("widgets", rig.scaled(count)) for _ in range(rig.rounds)]
    yield Figure(f"layouts, {rig.scaled(count):,} unchanged", max(report["work"] for report in reports), at_most=0)
    yield from garbage_and_draw_calls(rig, "widgets", count, garbage=0, draw_calls=draw_calls)
    yield Figure("CPU time", median(map(cpu_ms, reports)), " ms")
