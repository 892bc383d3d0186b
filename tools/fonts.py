"""TrueType fonts for tests, in which every character is one solid bar."""

import struct

EM = 1000
SEGMENT = 256
HAN = [(0x3001, 0x3002), (0x300C, 0x300D), (0x4E00, 0x9FFF), (0xFF01, 0xFF01), (0xFF08, 0xFF09), (0xFF0C, 0xFF0C)]


def _checksum(table: bytes) -> int:
    return sum(struct.unpack(f">{len(table) // 4}I", table)) & 0xFFFFFFFF


def _character_map(ranges: list[tuple[int, int]]) -> bytes:
    """In format 4, whose segments here all point to one short list of glyphs."""
    segments = [(at, min(at + SEGMENT - 1, last)) for first, last in ranges for at in range(first, last + 1, SEGMENT)]
    firsts, lasts = zip(*segments, (0xFFFF, 0xFFFF))
    count, levels = len(firsts), len(firsts).bit_length() - 1
    deltas, offsets = [0] * (count - 1) + [1], [2 * (count - index) for index in range(count - 1)] + [0]
    words = [0, 2 * count, 2 << levels, levels, 2 * count - (2 << levels), *lasts, 0, *firsts, *deltas, *offsets]
    words += [1] * SEGMENT
    return struct.pack(f">4HI{2 + len(words)}H", 0, 1, 3, 1, 12, 4, 4 + 2 * len(words), *words)


def _font(name: str, advance: int, ranges: list[tuple[int, int]]) -> bytes:
    """Glyph 0 is blank, and glyph 1 stands for all characters of `ranges`."""
    left, bottom, right, top = box = (100, 0, advance - 100, 700)
    steps = (left, 0, right - left, 0, bottom, top - bottom, 0, bottom - top)
    bar = struct.pack(">h4hHH4B8h", 1, *box, 3, 0, 1, 1, 1, 1, *steps)
    spelled = name.encode("utf-16-be")
    names = b"".join(struct.pack(">6H", 3, 1, 0x409, kind, len(spelled), 0) for kind in (1, 6))
    tables = {
        b"cmap": _character_map(ranges),
        b"glyf": bar,
        b"head": struct.pack(">4I2H2q4h2H3h", 0x10000, 0x10000, 0, 0x5F0F3CF5, 3, EM, 0, 0, *box, 0, 8, 2, 0, 0),
        b"hhea": struct.pack(">I3hH11hH", 0x10000, 800, -200, 0, advance, 0, 0, right, 1, *[0] * 7, 2),
        b"hmtx": struct.pack(">HhHh", advance, 0, advance, left),
        b"loca": struct.pack(">3H", 0, 0, len(bar) // 2),
        b"maxp": struct.pack(">I14H", 0x10000, 2, 4, 1, 0, 0, 2, *[0] * 8),
        b"name": struct.pack(">3H", 0, 2, 6 + len(names)) + names + spelled,
    }
    directory, body = struct.pack(">I4H", 0x10000, len(tables), 128, 3, 0), b""
    for tag, table in tables.items():
        padded = table + bytes(-len(table) % 4)
        directory += struct.pack(">4s3I", tag, _checksum(padded), 12 + 16 * len(tables) + len(body), len(table))
        body += padded
    return directory + body


def han() -> bytes:
    """Han characters and their punctuation, one em wide."""
    return _font("NeapHan", EM, HAN)


def narrow() -> bytes:
    """The same and ASCII but for the space, half an em wide."""
    return _font("NeapNarrow", EM // 2, [(0x21, 0x7E), *HAN])
