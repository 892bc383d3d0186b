"""Measures what the profiler adds to a frame."""

import json
import tempfile
from pathlib import Path
from statistics import median
from typing import Iterator

from measures import Figure
from replaying import BUNDLED_GAME, MINUTE, run
from rig import BENCH, Rig, execute


def frame_ms(rig: Rig, game: tuple[Path, list], frames: int, *, is_profiled: bool) -> float:
    """The median of a run that draws nothing, so that only what the profiler slows down is counted."""
    with tempfile.TemporaryDirectory() as scratch:
        stats, profile = Path(scratch, "stats.json"), ["--profile", Path(scratch, "profile.json")]
        execute(*run(rig, game, frames, scratch, "--seed", 1, "--stats", stats, *(profile if is_profiled else [])))
        return json.loads(stats.read_text())["frame_ms"]["median"]


def cost(rig: Rig, *, counts: dict[str, int], at_most: float) -> Iterator[Figure]:
    games = [("bundled game", BUNDLED_GAME, rig.scaled(MINUTE))]
    for scene, count in counts.items():
        games.append((f"{rig.scaled(count):,} {scene}", (BENCH / "neap", [scene, rig.scaled(count), rig.frames]), rig.frames))
    for name, game, frames in games:
        pairs = [[frame_ms(rig, game, frames, is_profiled=it) for it in (False, True)] for _ in range(3 * rig.rounds)]
        detail = "{:.3f} ms, then {:.3f} ms".format(*map(median, zip(*pairs)))
        ratio = median(profiled / plain for plain, profiled in pairs)
        yield Figure(f"profiler, {name}", ratio, "x the frame", detail, at_most=at_most)
