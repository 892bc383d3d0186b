#!/usr/bin/env python3
"""Takes the manual's pictures of the inspector, into docs/images. Name some, or it takes all.

It needs a built `neap` (NEAP, or target/debug/neap), Xvfb, xdotool and ImageMagick. Each file of tools/shots lists
in `ALL` the functions that set up one picture each. The function `scene` makes inspector-scene.png.
"""

import importlib
import pkgutil
import sys

import shots
from shots.stage import ROOT, Stage


def main() -> None:
    modules = [importlib.import_module(f"shots.{module.name}") for module in pkgutil.iter_modules(shots.__path__)]
    takers = {take.__name__.replace("_", "-"): take for module in modules for take in getattr(module, "ALL", [])}
    for name in sys.argv[1:] or takers:
        if name not in takers:
            sys.exit(f"there is no picture {name!r}; there are {', '.join(takers)}")
        path = ROOT / "docs" / "images" / f"inspector-{name}.png"
        path.parent.mkdir(exist_ok=True)
        with Stage() as stage:
            takers[name](stage)
            stage.save(path)
        print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
