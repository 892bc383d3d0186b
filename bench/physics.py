"""Measures a step of physics."""

import sys
from statistics import median
from typing import Iterator

from measures import Figure, compared
from rig import Rig


def stepping(rig: Rig, scene: str, count: int, *, at_least: float, host_percent: float) -> Iterator[Figure]:
    """A scene's update beside its twin's, and how much of it is not rapier's. The work is the bodies that still stand."""
    count = rig.scaled(count)
    pairs, solvers = [], []
    for _ in range(rig.rounds):
        ours, theirs = rig.neap(scene, count), rig.love(scene, count)
        if not ours["work"] == theirs["work"] == count:
            sys.exit(f"{scene}: of {count} bodies, {ours['work']} still stand in Neap and {theirs['work']} in LÖVE")
        pairs.append((ours["update_ms"]["median"], theirs["update_ms"]["median"]))
        solvers.append(ours["solver_ms"]["median"])
    yield compared(f"a step, {count:,}", pairs, at_least=at_least)
    added = median(update / solver - 1 for (update, _), solver in zip(pairs, solvers))
    yield Figure("added to rapier's time", added * 100, "%", f"rapier {median(solvers):.3f} ms", at_most=host_percent)
