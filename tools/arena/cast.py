"""The characters: one function for each, named like its file."""

import math

from .puppet import Pose, Puppet

SIDES = {"left": -1, "right": 1}
TEAL, CREAM, IRON, ORANGE = "#2fa8a0", "#f3e9d2", "#39404d", "#f08a30"


def between(share: float, *keys: tuple[float, float]) -> float:
    """Eases through values, each given with the share of the clip at which it is reached."""
    for (start, low), (end, high) in zip(keys, keys[1:]):
        if share <= end:
            gone = (share - start) / (end - start)
            return low + (high - low) * gone * gone * (3 - 2 * gone)
    return keys[-1][1]


def robot_idle(share: float) -> Pose:
    breath = math.sin(math.tau * share)
    pose = {"lift": (0, 0.012 * breath, 0), "head": (0, 0.3 * breath, 0)}
    for side, sign in SIDES.items():
        pose |= {f"{side}_arm": (0.1, 0, sign * (0.14 + 0.04 * breath)), f"{side}_forearm": (0.5, 0, 0)}
    return pose


def robot_run(share: float) -> Pose:
    turn = math.tau * share
    pose = {"lift": (0, 0.06 * abs(math.sin(turn)), 0), "chest": (-0.22, 0.15 * math.sin(turn), 0), "head": (0.15, 0, 0)}
    for side, sign in SIDES.items():
        stride = sign * math.sin(turn)
        pose[f"{side}_leg"] = (0.2 + 0.8 * stride, 0, 0)
        pose[f"{side}_shin"] = (-0.7 - 0.65 * sign * math.cos(turn), 0, 0)
        pose |= {f"{side}_arm": (-0.7 * stride, 0, sign * 0.15), f"{side}_forearm": (1.1, 0, 0)}
    return pose


def robot_jump(share: float) -> Pose:
    flail = 0.12 * math.sin(math.tau * share)
    pose = {"left_leg": (0.9, 0, 0), "left_shin": (-1.3, 0, 0), "right_leg": (-0.3, 0, 0), "right_shin": (-0.5, 0, 0)}
    return pose | {f"{side}_arm": (0.3, 0, sign * (1.1 + flail)) for side, sign in SIDES.items()}


def robot_swing(share: float) -> Pose:
    """Winds up to the right, and sweeps the mallet across the front. It lands at two fifths."""
    sweep = between(share, (0, 0), (0.22, -1.3), (0.55, 1.2), (1, 0))
    reach = between(share, (0, 0), (0.2, 1), (0.7, 1), (1, 0))
    return {
        "lift": (0, -0.05 * reach, 0),
        "chest": (-0.15 * reach, sweep, 0),
        "head": (0, -0.6 * sweep, 0),
        "right_arm": (1.3 * reach, 0.3 * sweep, 0),
        "right_hand": (-1.25 * reach, 0, 0),
        "left_arm": (0, 0, -0.8 * reach),
        "left_leg": (0.4 * reach, 0, 0),
        "left_shin": (-0.4 * reach, 0, 0),
        "right_leg": (-0.35 * reach, 0, 0),
    }


def robot_fall(share: float) -> Pose:
    down = between(share, (0, 0), (0.6, 1), (0.8, 0.92), (1, 1))
    pose = {"lift": (0, -0.44 * down, 0), "hips": (1.5 * down, 0, 0), "head": (0, 0.6 * down, 0)}
    return pose | {f"{side}_arm": (0, 0, sign * 1.2 * down) for side, sign in SIDES.items()}


def robot() -> bytes:
    puppet = Puppet(glow="#8ff4ff")
    puppet.bone("hips", None, (0, 0.68, 0))
    puppet.bone("chest", "hips", (0, 0.78, 0))
    puppet.bone("head", "chest", (0, 1.22, 0))
    puppet.block("hips", (0, 0.7, 0), (0.42, 0.2, 0.3), IRON)
    puppet.block("chest", (0, 0.99, 0), (0.58, 0.48, 0.42), TEAL)
    puppet.block("chest", (0, 1.0, 0.25), (0.36, 0.36, 0.18), ORANGE)
    puppet.block("chest", (0, 1.02, 0.33), (0.2, 0.07, 0.05), None)
    puppet.block("head", (0, 1.43, 0), (0.54, 0.4, 0.44), CREAM)
    puppet.block("head", (0, 1.43, -0.19), (0.42, 0.22, 0.1), IRON)
    puppet.tube([((0, 1.6, 0), ["head"]), ((0, 1.78, 0), ["head"])], 0.015, IRON)
    puppet.block("head", (0, 1.8, 0), (0.09, 0.09, 0.09), None, 1)
    for side, sign in SIDES.items():
        puppet.block("head", (sign * 0.1, 1.43, -0.24), (0.07, 0.12, 0.03), None, 1)
        for upper, lower, parent, x, (top, joint, end) in (
            (f"{side}_arm", f"{side}_forearm", "chest", sign * 0.36, (1.13, 0.9, 0.68)),
            (f"{side}_leg", f"{side}_shin", "hips", sign * 0.14, (0.66, 0.38, 0.1)),
        ):
            puppet.bone(upper, parent, (x, top, 0))
            puppet.bone(lower, upper, (x, joint, 0))
            bones = {top: [upper], joint + 0.08: [upper], joint: [upper, lower], joint - 0.08: [lower], end: [lower]}
            puppet.tube([((x, y, 0), shared) for y, shared in bones.items()], 0.055, IRON)
        puppet.bone(f"{side}_hand", f"{side}_forearm", (sign * 0.36, 0.66, 0))
        puppet.block(f"{side}_arm", (sign * 0.35, 1.13, 0), (0.2, 0.2, 0.2), ORANGE, 1)
        puppet.block(f"{side}_hand", (sign * 0.36, 0.66, 0), (0.18, 0.18, 0.18), CREAM, 0.8)
        puppet.block(f"{side}_shin", (sign * 0.14, 0.08, -0.05), (0.2, 0.16, 0.34), TEAL)
    puppet.block("right_hand", (0.36, 0.66, -0.28), (0.06, 0.06, 0.86), "#8a5a36", 0.3)
    puppet.block("right_hand", (0.36, 0.66, -0.74), (0.46, 0.26, 0.26), "#c9ced8", 0.3)
    puppet.clip("idle", 2.5, robot_idle)
    puppet.clip("run", 0.55, robot_run)
    puppet.clip("jump", 0.5, robot_jump)
    puppet.clip("swing", 0.45, robot_swing)
    puppet.clip("fall", 0.8, robot_fall)
    return puppet.glb()


def beetle_legs(share: float, stride: float) -> Pose:
    """Three legs are off the ground while the other three push."""
    pose = {}
    for sign in SIDES.values():
        for row in range(3):
            turn = math.tau * share + math.pi * (row + (sign > 0))
            pose[f"leg{sign * (row + 1)}"] = (0, sign * stride * math.sin(turn), sign * stride * max(math.cos(turn), 0))
    return pose


def beetle_bite(share: float) -> Pose:
    """Rears, and snaps at three fifths."""
    rear = between(share, (0, 0), (0.48, 1), (0.62, -0.3), (1, 0))
    lift = (0, 0.18 * max(rear, 0), between(share, (0, 0), (0.48, 0.12), (0.62, -0.4), (1, 0)))
    jaws = {f"jaw{sign}": (0, -sign * 0.9 * rear, 0) for sign in SIDES.values()}
    return {"lift": lift, "body": (0.55 * rear, 0, 0), **jaws}


def beetle(shell: str, glow: str, has_lamp: bool) -> bytes:
    puppet = Puppet(glow)
    puppet.bone("body", None, (0, 0.36, 0))
    puppet.block("body", (0, 0.33, 0), (0.66, 0.26, 0.86), IRON, 0.7)
    puppet.block("body", (0, 0.38, -0.46), (0.44, 0.32, 0.34), IRON, 0.7)
    if has_lamp:
        puppet.block("body", (0, 0.78, 0.12), (0.3, 0.36, 0.3), None, 1)
    for sign in SIDES.values():
        puppet.block("body", (sign * 0.17, 0.48, 0.08), (0.44, 0.42, 0.86), shell, 0.8)
        puppet.block("body", (sign * 0.12, 0.46, -0.6), (0.11, 0.11, 0.08), None, 1)
        puppet.bone(f"jaw{sign}", "body", (sign * 0.13, 0.3, -0.56))
        puppet.block(f"jaw{sign}", (sign * 0.12, 0.3, -0.72), (0.08, 0.08, 0.34), CREAM, 1.2)
        for row in range(3):
            leg, z = f"leg{sign * (row + 1)}", 0.26 * (row - 1)
            hip, knee, foot = (sign * 0.28, 0.32, z), (sign * 0.55, 0.42, z * 1.4), (sign * 0.68, 0, z * 1.8)
            puppet.bone(leg, "body", hip)
            for ends in ((hip, knee), (knee, foot)):
                puppet.tube([(end, [leg]) for end in ends], 0.035, IRON)
    puppet.clip("idle", 1.5, lambda share: {"lift": (0, 0.015 * math.sin(math.tau * share), 0)})
    puppet.clip("walk", 0.34, lambda share: beetle_legs(share, 0.45))
    puppet.clip("attack", 0.9, beetle_bite)
    return puppet.glb()


def biter() -> bytes:
    return beetle("#d2452f", "#ffd24a", has_lamp=False)


def spitter() -> bytes:
    return beetle("#7a4fd0", "#9dff6a", has_lamp=True)


ALL = [robot, biter, spitter]
