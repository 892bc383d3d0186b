"""Measures recording, whether and how fast recordings replay, and going back."""

import json
import re
import socket
import subprocess
import sys
import tempfile
import time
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
    """A whole process."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "run.replay")
        execute(*run(rig, BUNDLED_GAME, rig.scaled(MINUTE), scratch, "--record", file))
        times = [seconds_for(rig.engine, "run", BUNDLED_GAME[0], "--headless", "--replay", file) for _ in range(rig.rounds)]
    yield Figure("replaying the first minute", median(times), " s", at_most=at_most)


class Inspector:
    """Asks a game what the views of `neap inspect` do."""

    def __init__(self, rig: Rig, port: int, token: str) -> None:
        self.stream = socket.create_connection(("127.0.0.1", port)).makefile("rwb")
        self.exchange("inspect", token=token, version=execute(rig.engine, "--version").split()[1])

    def exchange(self, command: str, **arguments: object) -> dict:
        text = json.dumps({"seq": 1, "command": command, "arguments": arguments})
        self.stream.write(f"Content-Length: {len(text)}\r\n\r\n{text}".encode())
        self.stream.flush()
        header = self.stream.readline() or sys.exit("the game has ended")
        response = json.loads(self.stream.read(2 + int(header.split(b":")[1])))
        return response["body"] if response["success"] else sys.exit(response["message"])

    def ask(self, request: str, **arguments: object) -> dict:
        return self.exchange("ask", request=request, arguments=arguments)

    def seconds_back_to(self, frame: int) -> float:
        began, state = time.perf_counter(), self.ask("timeline.go", frame=frame)
        while state["progress"]:
            time.sleep(0.005)
            state = self.ask("timeline.state")
        return sys.exit(state["refusal"]) if state["refusal"] else time.perf_counter() - began


def rewind(rig: Rig, *, at_most: float) -> Iterator[Figure]:
    """A watched run, which first plays its minute in real time."""
    (folder, args), frames = BUNDLED_GAME, rig.scaled(MINUTE)
    with tempfile.TemporaryDirectory() as scratch:
        command = [rig.engine, "run", folder, "--headless", "--debug", "0", "--seed", "1", "--user-dir", scratch]
        game = subprocess.Popen([*command, "--", *args], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        try:
            greetings = (re.search(r":(\d+), token (\w+)", line) for line in game.stderr or [])
            port, token = (next(filter(None, greetings), None) or sys.exit("the game did not start")).groups()
            inspector = Inspector(rig, int(port), token)
            while (state := inspector.ask("play.state"))["frame"] < frames:
                if state["stopped"]:
                    sys.exit(f"the game failed in frame {state['frame']}")
                time.sleep(0.25)
            times = [inspector.seconds_back_to(frames) for _ in range(rig.rounds)]
        finally:
            game.terminate()
            game.communicate()
    yield Figure(f"going back to frame {frames:,}", median(times), " s", f"at most {max(times):.2f} s", at_most=at_most)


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
