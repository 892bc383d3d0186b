#!/usr/bin/env python3
"""Writes the images and sounds of the bundled game and the benchmarks. Every run gives the same pixels and samples."""

from pathlib import Path

import images
import sounds

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"


def main() -> None:
    for folder, suffix, makers in (("images", "png", images.ALL), ("sounds", "wav", sounds.ALL)):
        (ASSETS / folder).mkdir(parents=True, exist_ok=True)
        for make in makers:
            (ASSETS / folder / f"{make.__name__}.{suffix}").write_bytes(make())
    # Each engine reads only inside its own game's folder.
    for folder in ("bench/neap/assets", "bench/love"):
        (ROOT / folder / "speck.png").write_bytes(images.speck())


if __name__ == "__main__":
    main()
