"""Measures hot reload, by saving real files under a game that runs in real time."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Iterator

from measures import Figure
from rig import BENCH, Rig

# The edit is to `VERSION`. The probe prints once new code runs, and reports when a version asks it to.
PROBE = """
local Probe = neap.manager("Probe", { times = {} }, { priority = 1000 })
function Probe:update()
  local version = VERSION
  if version ~= self.version then
    self.version, self.times = version, {}
    if version < 0 then collectgarbage() end
    print("version", version, collectgarbage("count"))
  end
  self.began = neap.time.real()
end
function Probe:late_update()
  table.insert(self.times, neap.time.real() - self.began)
  if #self.times == FRAMES then print("times", table.concat(self.times, " ")) end
end
"""

CROWD = """
local Drifter = neap.component("Drifter", { vx = 1, vy = 1 })
local WIDTH, HEIGHT = 1280, 720
function Drifter:update(dt)
  local node = self.node
  node.x, node.y = (node.x + self.vx * dt) % WIDTH, (node.y + self.vy * dt) % HEIGHT
  node.rotation = node.rotation + VERSION * dt
end
neap.manager("Crowd").init = function()
  for index = 1, COUNT do
    neap.scene.spawn({ components = { Drifter({ vx = index % 97, vy = index % 89 }) } })
  end
end
"""


class Session:
    """A running game whose main.lua is edited."""

    def __init__(self, folder: Path, main: str, command: list[object]) -> None:
        self.path, self.main = folder / "scripts" / "main.lua", main
        self.write(0)
        self.process = subprocess.Popen(
            [str(word) for word in command], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )

    def write(self, version: int) -> None:
        scratch = self.path.with_suffix(".tmp")
        scratch.write_text(self.main.replace("VERSION", str(version)), encoding="utf-8")
        os.replace(scratch, self.path)

    def wait_for(self, word: str) -> list[float]:
        """The numbers of the next line that starts with `word`."""
        for line in map(bytes.decode, self.process.stdout or []):
            if line.startswith(word):
                return [float(number) for number in line.split()[1:]]
            if line.startswith("error"):
                sys.exit(f"the game failed: {line}")
        sys.exit(f"the game ended before it printed '{word}'")

    def save(self, version: int) -> float:
        """Milliseconds from a save to the new code's first output."""
        began = time.perf_counter()
        self.write(version)
        self.wait_for("version")
        return (time.perf_counter() - began) * 1000

    def frame_ms(self) -> float:
        return median(self.wait_for("times")) * 1000

    def memory_kb(self, version: int) -> tuple[float, float]:
        """The Lua heap after a collection, and the process's resident size."""
        self.write(-version)
        heap = self.wait_for("version")[1]
        resident = subprocess.run(["ps", "-o", "rss=", "-p", str(self.process.pid)], capture_output=True, text=True)
        return heap, float(resident.stdout)


@contextmanager
def playing(rig: Rig, *options: str, crowd: int = 0) -> Iterator[Session]:
    """The bundled game in its attract mode or, with `crowd`, that many moving components."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "game")
        if crowd:
            (folder / "scripts").mkdir(parents=True)
            main = CROWD.replace("COUNT", str(rig.scaled(crowd)))
        else:
            for part in ("scripts", "assets"):
                shutil.copytree(BENCH.parent / part, folder / part)
            shutil.copy(BENCH.parent / "game.toml", folder)
            main = (folder / "scripts" / "main.lua").read_text(encoding="utf-8")
        command = [rig.engine, "run", folder, "--headless", "--seed", 1, "--user-dir", Path(scratch, "user")]
        session = Session(folder, main + PROBE.replace("FRAMES", str(rig.frames)), [*command, *options, "--", "--attract"])
        try:
            session.wait_for("version")
            yield session
        finally:
            session.process.kill()
            session.process.wait()


def latency(rig: Rig, *, crowd: int, at_most: float) -> Iterator[Figure]:
    pauses, times = random.Random(1), []
    with playing(rig, crowd=crowd) as session:
        for version in range(1, 10 * rig.rounds + 1):
            # Saves fall anywhere in a frame, as a person's do.
            time.sleep(pauses.uniform(0.1, 0.15))
            times.append(session.save(version))
    label = f"save to new code, {rig.scaled(crowd):,}" if crowd else "save to new code, bundled game"
    yield Figure(label, median(times), " ms", f"at most {max(times):.0f} ms", at_most=at_most)


def frame_time(rig: Rig, *, crowd: int, at_most: float) -> Iterator[Figure]:
    rounds = []
    for _ in range(rig.rounds):
        with playing(rig, "--shipped", crowd=crowd) as session:
            plain = session.frame_ms()
        with playing(rig, crowd=crowd) as session:
            watching = session.frame_ms()
            for version in range(1, 101):
                session.save(version)
            rounds.append((plain, watching, session.frame_ms()))
    for column, label in [(1, "frame time while watching"), (2, "frame time after 100 reloads")]:
        ours, plain = (median(times[index] for times in rounds) for index in (column, 0))
        ratio = median(times[column] / times[0] for times in rounds)
        yield Figure(label, ratio, "x the time", f"{ours:.3f} ms, unwatched {plain:.3f} ms", at_most=at_most)


def memory(rig: Rig, *, reloads: int, at_most: float) -> Iterator[Figure]:
    """Of a game that does not itself grow or shrink, after a tenth of the reloads to warm up."""
    reloads = rig.scaled(reloads)
    with playing(rig, crowd=1000) as session:
        readings = []
        for first, last in [(1, reloads // 10), (reloads // 10 + 1, reloads // 10 + reloads)]:
            for version in range(first, last + 1):
                session.save(version)
            readings.append(session.memory_kb(last + 1))
    for label, before, after in zip(("Lua heap", "resident size"), *readings):
        detail = f"{before:.0f} KiB, then {after:.0f} KiB"
        yield Figure(f"{label} after {reloads:,} reloads", after / before, "x", detail, at_most=at_most)


def module(number: int) -> str:
    """Two hundred lines of the usual kind: constants, a table of data, a component, and methods with closures."""
    head = [f"local SPEED = {number}", "local TOP_SPEED = SPEED * 2", "local KINDS = {"]
    head += [f'  {{ name = "kind {kind}", hp = {kind}, speed = SPEED + {kind} }},' for kind in range(14)]
    head += ["}", f'local Type = neap.component("Type{number}", {{ speed = SPEED, kinds = KINDS }})']
    method = """function Type:act{0}(dt, target)
  local node = self.node
  local dx, dy = target.x - node.x, target.y - node.y
  if dx * dx + dy * dy < {0} then
    self:after(1, function() self.speed = TOP_SPEED end)
  end
  node.x = node.x + math.min(dx, self.speed * dt)
  return KINDS[{0} % #KINDS + 1].name
end
"""
    return "\n".join(head + [method.format(index) for index in range(18)] + ["return Type", ""])


def loading(rig: Rig, *, lines: int, at_most: float) -> Iterator[Figure]:
    count = max(1, rig.scaled(lines) // module(0).count("\n"))
    main = "local began = neap.time.real()\n"
    main += "".join(f'require("part{number}")\n' for number in range(count))
    main += 'print(("%.3f"):format((neap.time.real() - began) * 1000))\nneap.quit()\n'
    with tempfile.TemporaryDirectory() as game:
        scripts = Path(game, "scripts")
        scripts.mkdir()
        (scripts / "main.lua").write_text(main)
        for number in range(count):
            (scripts / f"part{number}.lua").write_text(module(number))
        command = [str(rig.engine), "run", game, "--headless", "--user-dir", str(Path(game, "user"))]
        watched, plain = (
            median(json.loads(subprocess.check_output(command + options)) for _ in range(rig.rounds))
            for options in ([], ["--shipped"])
        )
    label = f"loading {count * module(0).count(chr(10)):,} watched lines"
    yield Figure(label, watched, " ms", f"unwatched {plain:.1f} ms", at_most=at_most)
