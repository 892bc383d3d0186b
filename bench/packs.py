"""Opening a pack and loading from it, beside the same game as loose files."""

import random
import struct
import sys
import tempfile
import zlib
from pathlib import Path
from statistics import median
from typing import Iterator

from measures import Figure
from rig import Rig, execute, printed_report, seconds_for

MAIN = """
local job, count = neap.args[1], tonumber(neap.args[2])
if job == "open" then
  local counters = assert(io.open("/proc/self/io")):read("*a")
  return print(('{"work": %s}'):format(counters:match("rchar: (%d+)")))
end
for number = 0, count - 1 do
  local path = ("assets/set%d/image%d.png"):format(number % 100, number)
  assert(job == "load" and neap.assets.load(path).width == 32 or job == "read" and #neap.fs.read(path) > 4096)
end
"""
SIDE = 32


def png(dice: random.Random) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + dice.randbytes(SIDE * 4) for _ in range(SIDE))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", SIDE, SIDE, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def make_game(rig: Rig, folder: Path, count: int) -> tuple[Path, Path]:
    """A game of `count` images, and its pack."""
    game, pack, dice = folder / "game", folder / "pack", random.Random(1)
    (game / "scripts").mkdir(parents=True)
    (game / "scripts/main.lua").write_text(MAIN)
    (game / "game.toml").write_text("trusted = true\nlimits.watchdog_seconds = 600")
    for number in range(count):
        image = game / f"assets/set{number % 100}/image{number}.png"
        image.parent.mkdir(parents=True, exist_ok=True)
        image.write_bytes(png(dice))
    execute(rig.engine, "pack", game, "--out", pack)
    return game, pack


def loading(rig: Rig, count: int, *, read_at_most: float, at_most: float) -> Iterator[Figure]:
    count = rig.scaled(count)
    with tempfile.TemporaryDirectory() as scratch:
        game, pack = make_game(rig, Path(scratch, "full"), count)

        def command(folder: Path, job: str) -> list:
            return [rig.engine, "run", folder, "--headless", "--frames", 1, "--user-dir", scratch, "--", job, count]

        if sys.platform == "linux":
            _, empty = make_game(rig, Path(scratch, "empty"), 0)
            read, floor = (printed_report(execute(*command(folder, "open")))["work"] for folder in (pack, empty))
            index, whole = (pack / "manifest.json").stat().st_size, sum(file.stat().st_size for file in pack.iterdir())
            detail = f"{(read - floor) / 1024:.0f} KiB of {whole / 1024:.0f} KiB"
            yield Figure(f"opening {count:,} assets reads", (read - floor) / index, "x its index", detail, at_most=read_at_most)
        for job, label in ("load", "loading them"), ("read", "only reading them"):
            pairs = [[seconds_for(*command(folder, job)) * 1000 for folder in (pack, game)] for _ in range(rig.rounds)]
            detail = "packed {:.0f} ms, loose {:.0f} ms".format(*map(median, zip(*pairs)))
            yield Figure(label, median(packed / loose for packed, loose in pairs), "x the time", detail, at_most=at_most)
