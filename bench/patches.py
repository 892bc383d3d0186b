"""What a small change costs a player, counted at a real server on loopback."""

import json
import random
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Iterator

from measures import Figure
from rig import Rig, execute

MAIN = """
print(neap.patch.version)
neap.task.run(function()
  local _, update = assert(neap.task.await(neap.patch.check()))
  if update then assert(neap.task.await(neap.patch.download(update))) end
  neap.quit()
end)
"""
FILES_IN_A_FOLDER = 100
FILE_BYTES = 4096


class CountingHandler(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.asked.append(Path(self.translate_path(self.path)))


def one_file(rig: Rig, assets: int, *, at_most: int) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        game, key, pack, site = (Path(scratch, name) for name in ("game", "key", "pack", "site"))
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(CountingHandler, directory=site)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            dice = random.Random(1)
            settings = execute(rig.engine, "patch", "keygen", key) + f'url = "http://127.0.0.1:{server.server_port}"'

            def write(path: str, contents: bytes):
                (game / path).parent.mkdir(parents=True, exist_ok=True)
                (game / path).write_bytes(contents)

            def set_version(version: str):
                write("game.toml", f'version = "{version}"\n{settings}'.encode())

            def play() -> str:
                options = ["--headless", "--user-dir", Path(scratch, "player")]
                return execute(rig.engine, "run", Path(scratch, "shipped"), *options).strip()

            def release(label: str, version: str, **target: int) -> Figure:
                set_version(version)
                execute(rig.engine, "pack", game, "--out", pack)
                execute(rig.engine, "patch", "publish", pack, "--key", key, "--out", site)
                server.asked = []
                play()
                manifest = json.loads((pack / "manifest.json").read_text())
                sizes = {bundle["hash"]: bundle["size"] for bundle in manifest["bundles"]}
                bundles = [sizes[file.stem] for file in server.asked if file.stem in sizes]
                index = sum(file.stat().st_size for file in server.asked if file.stem not in sizes)
                if play() != version:
                    sys.exit(f"patch: the game does not play {version} after its download")
                detail = f"{sum(bundles):,} of {sum(sizes.values()):,} bytes, and {index:,} of index"
                return Figure(label, len(bundles), f" of {len(sizes)} bundles", detail, **target)

            for number in range(rig.scaled(assets)):
                write(f"assets/{number // FILES_IN_A_FOLDER}/{number}.bin", dice.randbytes(FILE_BYTES))
            write("scripts/main.lua", MAIN.encode())
            set_version("1")
            execute(rig.engine, "pack", game, "--out", Path(scratch, "shipped"))

            write("assets/0/0.bin", dice.randbytes(FILE_BYTES))
            yield release("one asset changes", "2", at_least=1, at_most=at_most)
            write("scripts/main.lua", f"{MAIN}-- edited".encode())
            yield release("one script changes", "3", at_least=1, at_most=at_most)
            server.shutdown()
