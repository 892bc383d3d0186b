"""Loading a large table, beside a bare parse of the same file."""

import csv
import json
import random
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Iterator

from measures import Figure, peak_bytes
from rig import Rig, execute, printed_report

MAIN = """
local began = neap.time.real()
local items = neap.data.table("assets/items.csv", {
  key = "id",
  columns = {
    id = "int", name = "string", kind = "enum(weapon|armour|potion|scroll)", price = "number 0..", level = "int 1..99",
    weight = "number", stock = "int?", tradable = "bool", released = "date", description = "string",
  },
})
local loaded, cells, columns = neap.time.real(), 0, items.columns
for _, row in ipairs(items.rows) do
  for place = 1, #columns do
    if row[columns[place]] ~= "" then cells = cells + 1 end
  end
end
local report = '{"work": %d, "load_ms": %f, "read_ms": %f}'
print(report:format(cells, (loaded - began) * 1000, (neap.time.real() - loaded) * 1000))
"""
WORDS = "old iron bright cursed small heavy royal lost sharp plain".split()


def make_game(folder: Path, rows: int) -> Path:
    for name in "scripts", "assets":
        (folder / name).mkdir(parents=True)
    (folder / "scripts/main.lua").write_text(MAIN)
    (folder / "game.toml").write_text("limits.watchdog_seconds = 600")
    dice = random.Random(1)
    with open(folder / "assets/items.csv", "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow("id name kind price level weight stock tradable released description".split())
        for number in range(1, rows + 1):
            writer.writerow(
                [
                    number,
                    f"{dice.choice(WORDS)} thing {number}",
                    dice.choice(["weapon", "armour", "potion", "scroll"]),
                    dice.randrange(100_000) / 100,
                    dice.randint(1, 99),
                    dice.randrange(500) / 10,
                    dice.choice(["", dice.randrange(1000)]),
                    dice.choice(["TRUE", "FALSE"]),
                    f"2026-{dice.randint(1, 12):02}-{dice.randint(1, 28):02}",
                    # A tenth have commas, and so are in quotes.
                    (", " if number % 10 == 0 else " ").join(dice.sample(WORDS, 4)),
                ]
            )
    return folder


def load(rig: Rig, game: Path) -> dict:
    stats = game / "stats.json"
    output = execute(rig.engine, "run", game, "--headless", "--frames", 1, "--stats", stats, "--user-dir", game / "user")
    return json.loads(stats.read_text()) | printed_report(output)


def loading(rig: Rig, rows: int, *, at_most: float, growth: float) -> Iterator[Figure]:
    rows = rig.scaled(rows)
    with tempfile.TemporaryDirectory() as scratch:
        one, few, many = (make_game(Path(scratch, str(place)), count) for place, count in enumerate([1, rows, rows * 10]))
        floor, bare, small, large = peak_bytes(load(rig, one)), [], [], []
        for _ in range(rig.rounds):
            cells, ms = execute(rig.engine.parent / "examples" / "bare_csv", few / "assets/items.csv").split()
            bare.append(float(ms))
            small.append(load(rig, few))
            large.append(load(rig, many))
            if small[-1]["work"] != int(cells):
                sys.exit(f"tables: Neap read {small[-1]['work']} cells, and the bare parse {cells}")

    ratio = median(report["load_ms"] / ms for report, ms in zip(small, bare))
    detail = f"Neap {median(report['load_ms'] for report in small):.1f} ms, csv {median(bare):.1f} ms"
    yield Figure(f"loading {rows:,} rows", ratio, "x the time", detail, at_most=at_most)
    yield Figure("then reading every cell", median(report["read_ms"] for report in small), " ms")
    costs = {
        "loading": (lambda report: report["load_ms"], "ms"),
        "reading": (lambda report: report["read_ms"], "ms"),
        "memory": (lambda report: max(peak_bytes(report) - floor, 1) / 2**20, "MiB"),
    }
    for label, (cost, unit) in costs.items():
        before, after = median(map(cost, small)), median(map(cost, large))
        detail = f"{before:.1f} {unit}, then {after:.1f} {unit}"
        yield Figure(f"ten times the rows: {label}", after / before, "x", detail, at_most=growth)
