"""A server and its clients, as two processes on loopback that both run in real time."""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Iterator

from measures import Figure
from rig import BENCH, Rig, execute, printed_report

TWINS = {"tcp": "LuaSocket", "udp": "ENet"}


def neap(rig: Rig, scratch: str, *options: object) -> list:
    # As a dedicated server runs: it watches no files, and an error does not pause it.
    return [rig.engine, "run", BENCH / "net/neap", "--headless", "--shipped", "--user-dir", scratch, *options, "--"]


@contextmanager
def serving(command: list, transport: str):
    """The server's process and its port."""
    with subprocess.Popen([*map(str, command), "server", transport], stdout=subprocess.PIPE, text=True) as server:
        try:
            port = server.stdout.readline().strip()
            if not port.isdigit():
                sys.exit(f"{command[0]} did not start a server")
            yield server, port
        finally:
            server.kill()


def crowd(rig: Rig, *, clients: int, rate: int, frame_rate: float) -> Iterator[Figure]:
    clients, count = rig.scaled(clients), max(1, rate * rig.frames // 30)
    with tempfile.TemporaryDirectory() as scratch:
        stats = Path(scratch, "stats.json")
        with serving(neap(rig, scratch, "--stats", stats), "tcp") as (server, port):
            load = printed_report(execute(*neap(rig, scratch), "crowd", "tcp", port, clients, count, rate))
            served = printed_report(server.communicate(timeout=60)[0])
        frame_ms = json.loads(stats.read_text())["frame_ms"]
    detail = f"{clients * count:,} in {load['seconds']:.1f} s"
    yield Figure(f"messages lost, {clients:,} clients", clients * count - load["work"], detail=detail, at_most=0)
    detail = f"a frame takes {frame_ms['median']:.2f} ms, and {frame_ms['p99']:.2f} ms at the 99th percentile"
    yield Figure("frames a second", served["frame_rate"], detail=detail, at_least=frame_rate)


def echoes_a_second(command: list, transport: str, clients: int, count: int, window: int) -> float:
    with serving(command, transport) as (_, port):
        report = printed_report(execute(*command, "flood", transport, port, clients, count, window))
    return report["work"] / report["seconds"]


def echo(rig: Rig, *, transport: str, clients: int, count: int, windows: list[int], at_least: float) -> Iterator[Figure]:
    """Each engine is given the number of messages under way that suits it best."""

    def best(command: list) -> float:
        return max(echoes_a_second(command, transport, clients, rig.scaled(count), window) for window in windows)

    with tempfile.TemporaryDirectory() as scratch:
        pairs = [(best(neap(rig, scratch)), best(["love", BENCH / "net/love"])) for _ in range(rig.rounds)]
    ours, theirs = map(median, zip(*pairs))
    detail = f"Neap {ours:,.0f} a second, {TWINS[transport]} {theirs:,.0f}"
    yield Figure(f"echoes, {clients} clients", median(a / b for a, b in pairs), "x as fast", detail, at_least=at_least)
