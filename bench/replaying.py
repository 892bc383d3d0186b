"""Measures recording, and whether and how fast recordings replay."""

import subprocess
import tempfile
from pathlib import Path
from statistics import median
from typing import Iterator

from measures import Figure
from rig import BENCH, Rig, execute, seconds_for

MINUTE = 3600
BUNDLED_GAME = (BENCH.parent, ["--attract"])
PHYSICS_SCENE = (BENCH.parent / "examples" / "physics", [])


def run(rig: Rig, game: tuple[Path, list], frames: int, scratch: str, *options: object) -> list[object]:
    folder, args = game
    return [rig.engine, "run", folder, "--headless", "--frames", frames, "--user-dir", scratch, *options, "--", *args]


def exactness(rig: Rig, *, minutes: int, times: int) -> Iterator[Figure]:
    frames = max(60, rig.scaled(minutes * MINUTE))
    all_match = f"replayed {frames} of {frames} frames; checksums that match: {frames // 60}\n"
    for name, game in [("bundled game", BUNDLED_GAME), ("physics", PHYSICS_SCENE)]:
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, "run.replay")
            execute(*run(rig, game, frames, scratch, "--record", file))
            command = [rig.engine, "run", game[0], "--headless", "--replay", file]
            logs = [subprocess.run(command, capture_output=True, text=True).stderr for _ in range(times)]
            detail = f"{frames:,} frames in {file.stat().st_size / 1024:.0f} KiB"
        exact = sum(all_match in log for log in logs)
        yield Figure(f"exact replays, {name}", exact, f" of {times}", detail, at_least=times)


def speed(rig: Rig, *, at_most: float) -> Iterator[Figure]:
    """A whole process, whose work includes all that going back to the same frame does but for watching files."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "run.replay")
        execute(*run(rig, BUNDLED_GAME, rig.scaled(MINUTE), scratch, "--record", file))
        times = [seconds_for(rig.engine, "run", BUNDLED_GAME[0], "--headless", "--replay", file) for _ in range(rig.rounds)]
    yield Figure("replaying the first minute", median(times), " s", at_most=at_most)


def cost(rig: Rig, *, count: int, at_most: float) -> Iterator[Figure]:
    """Whole runs that draw nothing, since the median frame has no checksum."""
    frames, count = rig.scaled(MINUTE), rig.scaled(count)
    sprites = (BENCH / "neap", ["sprites", count, frames])
    for name, game in [("bundled game", BUNDLED_GAME), (f"{count:,} sprites", sprites)]:
        with tempfile.TemporaryDirectory() as scratch:
            both = [["--seed", 1], ["--seed", 1, "--record", Path(scratch, "run.replay")]]
            pairs = [[seconds_for(*run(rig, game, frames, scratch, *it)) for it in both] for _ in range(5 * rig.rounds)]
        detail = "{:.3f} s, then {:.3f} s".format(*map(median, zip(*pairs)))
        ratio = median(recorded / plain for plain, recorded in pairs)
        yield Figure(f"recording, {name}", ratio, "x the time", detail, at_most=at_most)
