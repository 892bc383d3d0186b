#!/usr/bin/env python3
"""Measures Neap beside LÖVE, and exits with 1 if a target is missed. docs/performance.md has the method."""

import argparse
import math
import os
import sys
from functools import partial
from pathlib import Path

import network
import packs
import patches
import physics
import profiling
import reloading
import replaying
import soak
import space
import tables
import widgets
from measures import Figure, added_cost, garbage_and_draw_calls, idle_cost, memory, mixing, pauses, scaling, side_by_side, size_cost, startup
from rig import BENCH, Rig

# Each benchmark is a function that takes a rig and yields figures.
BENCHMARKS = {
    "sprites": partial(side_by_side, scene="sprites", count=100_000, at_least=4),
    "closures": partial(side_by_side, scene="closures", count=100_000, at_least=4),
    "scenery": partial(side_by_side, scene="scenery", count=1_000_000, at_least=50),
    "interpreted": partial(side_by_side, scene="interpreted", count=100_000, as_cost=True, at_most=1.5),
    "bullets": partial(side_by_side, scene="bullets", count=100_000, at_least=1.5),
    "timers": partial(side_by_side, scene="timers", count=100_000, at_least=15),
    "tweens": partial(side_by_side, scene="tweens", count=100_000, at_least=8),
    "agents": partial(side_by_side, scene="agents", count=20_000, at_least=4),
    "types": partial(side_by_side, scene="types", count=100_000, at_least=2),
    "images": partial(side_by_side, scene="images", count=100_000, at_least=2),
    "hierarchy": partial(side_by_side, scene="hierarchy", count=100_000, at_least=2),
    "ysort": partial(side_by_side, scene="ysort", count=20_000, at_least=2),
    "labels": partial(side_by_side, scene="labels", count=5_000, at_least=2),
    "pauses": partial(pauses, scene="bullets", count=100_000, at_most=2),
    "stacks": partial(physics.stepping, scene="stacks", count=2_000, at_least=1, host_percent=15),
    "particles": partial(side_by_side, scene="particles", count=200_000, at_least=3),
    "cubes": partial(space.cubes, count=50_000, at_most=3, draw_calls=10),
    "areas": partial(added_cost, scene="areas", base="sprites", count=20_000, at_most=2),
    "waiting": partial(idle_cost, scene="waiting", count=100_000, at_most=1.5),
    "map": partial(size_cost, scene="map", small=100, large=1000, unit="a side", at_most=1.2),
    "widgets": partial(widgets.standing_still, count=1000, draw_calls=2),
    "list": partial(size_cost, scene="list", small=100, large=100_000, unit="rows", at_most=1.2),
    "scaling": partial(scaling, counts=dict.fromkeys(["bullets", "timers", "tweens", "agents"], 100_000), at_most=15),
    "waste": partial(garbage_and_draw_calls, scene="sprites", count=100_000, garbage=0, draw_calls=4),
    "memory": partial(memory, scene="sprites", count=100_000, at_most=512),
    "startup": partial(startup, at_most=2),
    "voices": partial(mixing, count=256, at_most=5),
    "tables": partial(tables.loading, rows=100_000, at_most=5, growth=15),
    "pack": partial(packs.loading, count=10_000, read_at_most=1.05, at_most=1),
    "patch": partial(patches.one_file, assets=10_000, at_most=1),
    "clients": partial(network.crowd, clients=1000, rate=20, frame_rate=59.5),
    "echo-tcp": partial(network.echo, transport="tcp", clients=16, count=200_000, windows=[2048, 16_384], at_least=1),
    "echo-udp": partial(network.echo, transport="udp", clients=16, count=100_000, windows=[256, 1024, 8192], at_least=1),
    "profiler": partial(profiling.cost, counts={"sprites": 100_000, "bullets": 100_000, "agents": 20_000}, at_most=1.1),
    "reload": partial(reloading.latency, crowd=0, at_most=50),
    "reload-crowd": partial(reloading.latency, crowd=100_000, at_most=150),
    "watching": partial(reloading.frame_time, crowd=20_000, at_most=1.1),
    "reload-leak": partial(reloading.memory, reloads=1000, at_most=1.1),
    "load-watched": partial(reloading.loading, lines=20_000, at_most=200),
    "replay": partial(replaying.exactness, minutes=10, times=20),
    "replay-speed": partial(replaying.speed, at_most=2),
    "rewind": partial(replaying.rewind, at_most=2),
    "recording": partial(replaying.cost, count=100_000, at_most=1.02),
    "soak": partial(soak.flatness, hours=2, reloads=1000),
}
# It takes some minutes.
BY_DEFAULT = [name for name in BENCHMARKS if name != "soak"]


def number_above(kind: type, floor: float):
    def number(text: str):
        if not floor < kind(text) < math.inf:
            raise argparse.ArgumentTypeError(f"must be more than {floor}, not {text}")
        return kind(text)

    return number


def line(name: str, figure: Figure) -> str:
    bounds = [(">=", figure.at_least), ("<=", figure.at_most)]
    target = " ".join(f"{sign} {bound:g}" for sign, bound in bounds if math.isfinite(bound))
    verdict = target and ("met" if figure.is_met else "MISSED")
    value = f"{figure.value:.0f}" if isinstance(figure.value, int) or figure.value >= 100 else f"{figure.value:.2f}"
    return f"{name:12} {figure.label:34} {value + figure.unit:18} {target:8} {verdict:7} {figure.detail}".rstrip()


def main() -> int:
    release = Path(os.environ.get("CARGO_TARGET_DIR", BENCH.parent / "target"), "release", "neap")
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; all but soak by default")
    parser.add_argument("--engine", type=Path, default=release, help="the binary; the release build by default")
    parser.add_argument("--frames", type=number_above(int, 1), default=240, help="frames in a run; 240 by default")
    parser.add_argument("--rounds", type=number_above(int, 0), default=3, help="runs of each engine; 3 by default")
    parser.add_argument("--scale", type=number_above(float, 0), default=1, help="multiplies counts; targets are for 1")
    args = parser.parse_args()
    for name in args.names:
        if name not in BENCHMARKS:
            parser.error(f"there is no benchmark '{name}'; choose from {', '.join(BENCHMARKS)}")

    rig = Rig(args.engine.resolve(), args.frames, args.rounds, args.scale)
    has_missed = False
    for name in args.names or BY_DEFAULT:
        for figure in BENCHMARKS[name](rig):
            print(line(name, figure), flush=True)
            has_missed |= not figure.is_met
    return int(has_missed)


if __name__ == "__main__":
    sys.exit(main())
