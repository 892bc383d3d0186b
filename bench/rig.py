"""Runs the two engines, and reads what they report."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent


def execute(*command: object) -> str:
    """A command's standard output. Its failure ends the benchmark."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    except OSError as error:
        sys.exit(f"cannot run {words[0]}: {error.strerror}. `./dev bench` builds and installs what is needed.")
    if done.returncode:
        sys.exit(f"{' '.join(words)} ended with status {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def seconds_for(*command: object) -> float:
    began = time.perf_counter()
    execute(*command)
    return time.perf_counter() - began


def printed_report(output: str) -> dict:
    reports = [line for line in output.splitlines() if line.startswith('{"work"')]
    if not reports:
        sys.exit(f"the scene printed no report:\n{output}")
    return json.loads(reports[-1])


@dataclass(frozen=True)
class Rig:
    """How to measure: the same for every benchmark of a run."""

    engine: Path
    frames: int
    rounds: int
    scale: float

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def neap(self, scene: str, count: int, *scene_args: str, render: bool = True, record: bool = False) -> dict:
        """What `--stats` writes, with what the scene prints."""
        with tempfile.TemporaryDirectory() as scratch:
            stats = Path(scratch, "stats.json")
            options = ["--headless", "--frames", self.frames, "--stats", stats, "--user-dir", scratch]
            options += ["--render"] if render else []
            options += ["--audio-out", Path(scratch, "mixed.wav")] if record else []
            output = execute(self.engine, "run", BENCH / "neap", *options, "--", scene, count, self.frames, *scene_args)
            return json.loads(stats.read_text()) | printed_report(output)

    def love(self, scene: str, count: int) -> dict:
        """The same timings as Neap's, and the work."""
        has_display = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        display = [] if has_display else ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24"]
        return printed_report(execute(*display, "love", BENCH / "love", scene, count, self.frames))
