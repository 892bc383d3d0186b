"""Builds a skinned, animated model from rounded blocks and tubes, and writes it as binary glTF. Metres and radians."""

import json
import math
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

Vector = tuple[float, float, float]
# Each bone's pitch, yaw and roll. The key "lift" moves the first bone instead.
Pose = dict[str, Vector]

KEYS_A_SECOND = 24
FLOAT, SHORT = 5126, 5123
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def linear(color: str) -> Vector:
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(color[1:]))
    return red, green, blue


def unit(x: float, y: float, z: float) -> Vector:
    length = math.hypot(x, y, z)
    return x / length, y / length, z / length


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def quaternion(pitch: float, yaw: float, roll: float) -> tuple[float, ...]:
    """Turns by the yaw, then the pitch, then the roll."""
    (sx, cx), (sy, cy), (sz, cz) = ((math.sin(angle / 2), math.cos(angle / 2)) for angle in (pitch, yaw, roll))
    return (
        cy * sx * cz + sy * cx * sz,
        sy * cx * cz - cy * sx * sz,
        cy * cx * sz - sy * sx * cz,
        cy * cx * cz + sy * sx * sz,
    )


@dataclass
class Surface:
    """The triangles of one material. A vertex is its position, normal, colour, joints and weights."""

    vertices: list[tuple[Sequence[float], ...]] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    def add_rings(self, rings: list[list[tuple[Sequence[float], ...]]]) -> None:
        """Joins each ring to the next. Seen from the last ring, they run anticlockwise."""
        first, sides = len(self.vertices), len(rings[0])
        self.vertices += [vertex for ring in rings for vertex in ring]
        for start in range(first, len(self.vertices) - sides, sides):
            for side in range(sides):
                here, beside = start + side, start + (side + 1) % sides
                self.indices += [here, beside, beside + sides, here, beside + sides, here + sides]


class Puppet:
    """Everything is placed in the model's space, as it stands at rest. It faces -z."""

    def __init__(self, glow: str) -> None:
        self.glow = glow
        self.bones: dict[str, tuple[str | None, Vector]] = {}
        self.painted, self.glowing = Surface(), Surface()
        self.clips: dict[str, tuple[float, Callable[[float], Pose]]] = {}

    def bone(self, name: str, parent: str | None, place: Vector) -> None:
        self.bones[name] = (parent, place)

    def clip(self, name: str, seconds: float, pose: Callable[[float], Pose]) -> None:
        """`pose` gets the share of the clip that has passed."""
        self.clips[name] = (seconds, pose)

    def _binding(self, bones: Sequence[str]) -> tuple[list[int], list[float]]:
        unused = [0] * (4 - len(bones))
        return [list(self.bones).index(bone) for bone in bones] + unused, [1 / len(bones)] * len(bones) + unused

    def block(self, bone: str, middle: Vector, size: Vector, color: str | None, roundness: float = 0.45) -> None:
        """A superellipsoid, which is a ball at a `roundness` of 1. With no colour it glows."""

        def vertex(rise: float, turn: float) -> tuple[Sequence[float], ...]:
            ball = (math.cos(rise) * math.sin(turn), math.sin(rise), math.cos(rise) * math.cos(turn))
            ball = tuple(round(n, 9) for n in ball)
            place = [m + math.copysign(abs(n) ** roundness, n) * s / 2 for m, n, s in zip(middle, ball, size)]
            normal = unit(*(math.copysign(abs(n) ** (2 - roundness), n) / s for n, s in zip(ball, size)))
            return place, normal, linear(color or "#000000"), *self._binding([bone])

        rings = [[vertex(math.pi * (row / 6 - 0.5), math.tau * side / 12) for side in range(12)] for row in range(7)]
        (self.painted if color else self.glowing).add_rings(rings)

    def tube(self, stations: Sequence[tuple[Vector, Sequence[str]]], radius: float, color: str) -> None:
        """Runs through places, each with the bones that share it. It must not run along z."""
        along = unit(*(end - start for start, end in zip(stations[0][0], stations[-1][0])))
        across = unit(*cross(along, (0, 0, 1)))
        sideways = cross(along, across)
        turns = [math.tau * side / 8 for side in range(8)]
        normals = [[a * math.cos(turn) + s * math.sin(turn) for a, s in zip(across, sideways)] for turn in turns]
        self.painted.add_rings([
            [([p + n * radius for p, n in zip(place, out)], out, linear(color), *self._binding(bones)) for out in normals]
            for place, bones in stations
        ])

    def glb(self) -> bytes:
        data, views, accessors = bytearray(), [], []

        def store(rows: Sequence[Sequence[float]], kind: int = FLOAT) -> int:
            # Rounded, so that the file is the same whatever the last bits of a machine's sines.
            numbers = [round(number, 5) + 0 for row in rows for number in row]
            layout = f"<{len(numbers)}{'f' if kind == FLOAT else 'H'}"
            packed, width = struct.pack(layout, *numbers), len(rows[0])
            columns = [struct.unpack(layout, packed)[column::width] for column in range(width)]
            views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
            data.extend(packed + bytes(-len(packed) % 4))
            accessors.append({"bufferView": len(views) - 1, "componentType": kind, "count": len(rows)})
            accessors[-1] |= {"type": TYPES[width], "min": list(map(min, columns)), "max": list(map(max, columns))}
            return len(accessors) - 1

        def primitive(material: int, surface: Surface) -> dict[str, object]:
            columns = zip(("POSITION", "NORMAL", "COLOR_0", "JOINTS_0", "WEIGHTS_0"), zip(*surface.vertices))
            attributes = {name: store(rows, SHORT if name == "JOINTS_0" else FLOAT) for name, rows in columns}
            indices = store([[index] for index in surface.indices], SHORT)
            return {"attributes": attributes, "indices": indices, "material": material}

        def animation(name: str, seconds: float, pose: Callable[[float], Pose]) -> dict[str, object]:
            last = round(seconds * KEYS_A_SECOND)
            times = store([[seconds * key / last] for key in range(last + 1)])
            poses = [pose(key / last) for key in range(last + 1)]
            lifts = [[p + n for p, n in zip(nodes[0]["translation"], pose.get("lift", (0, 0, 0)))] for pose in poses]
            tracks = [(0, "translation", lifts)] + [
                (index, "rotation", [quaternion(*pose[bone]) for pose in poses])
                for index, bone in enumerate(self.bones)
                if bone in poses[0]
            ]
            targets = [{"node": node, "path": path} for node, path, _ in tracks]
            return {
                "name": name,
                "samplers": [{"input": times, "output": store(values)} for _, _, values in tracks],
                "channels": [{"sampler": index, "target": target} for index, target in enumerate(targets)],
            }

        nodes = []
        for name, (parent, place) in self.bones.items():
            origin = self.bones[parent][1] if parent else (0, 0, 0)
            nodes.append({"name": name, "translation": [round(p - o, 5) for p, o in zip(place, origin)]})
            if parent:
                nodes[list(self.bones).index(parent)].setdefault("children", []).append(len(nodes) - 1)
        unbind = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for _, (x, y, z) in self.bones.values()]
        finish = {"pbrMetallicRoughness": {"metallicFactor": 0.2, "roughnessFactor": 0.45}}
        glow = [round(channel, 5) for channel in linear(self.glow)]
        document = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0, len(nodes)]}],
            "nodes": [*nodes, {"name": "skin", "mesh": 0, "skin": 0}],
            "skins": [{"joints": list(range(len(nodes))), "inverseBindMatrices": store(unbind)}],
            "materials": [{"name": "paint", **finish}, {"name": "glow", "emissiveFactor": glow, **finish}],
            "meshes": [{"primitives": [primitive(0, self.painted), primitive(1, self.glowing)]}],
            "animations": [animation(name, *clip) for name, clip in self.clips.items()],
            "accessors": accessors,
            "bufferViews": views,
            "buffers": [{"byteLength": len(data)}],
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
