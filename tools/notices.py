#!/usr/bin/env python3
"""Writes host/app/notices.txt, which `neap export` puts beside a game.

It has the licence files of every crate that is linked into Neap for Linux, Windows or macOS, as they are in the
crate's own package, and those of the libraries and the fonts that some of these crates carry.
"""

import json
import os
import re
import subprocess
import sys
import zlib
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin"]
LICENCE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense)", re.IGNORECASE)
# What a crate carries that has a licence of its own: the crate, what it is, and the file.
CARRIED = [
    ("luajit-src", "LuaJIT", "luajit2/COPYRIGHT"),
    ("zstd-sys", "Zstandard", "zstd/LICENSE"),
    ("libmimalloc-sys", "mimalloc", "c_src/mimalloc/v*/LICENSE"),
    ("dejavu", "The DejaVu fonts", "**/dejavu*/LICENSE"),
    ("ring", "fiat-crypto", "third_party/fiat/LICENSE"),
    ("epaint_default_fonts", "The inspector's fonts", "fonts/*.txt"),
]
RULE = "=" * 79


def cargo(*arguments):
    command = [os.environ.get("CARGO", "cargo"), *arguments, "--locked"]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates():
    """The name and version of each crate whose code is in some system's binary."""
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "-p", "neap", "--all-features", "-e", "normal,no-proc-macro", "--prefix=none", *targets)
    return set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))


def lock_checksum():
    """Changes with the crates of Cargo.lock. tests/export.rs works it out too."""
    lines = (ROOT / "Cargo.lock").read_text(encoding="utf-8").splitlines()
    return zlib.crc32("".join(line for line in lines if line.startswith("checksum = ")).encode())


def read(path):
    return "\n".join(line.rstrip() for line in path.read_text(encoding="utf-8-sig").splitlines()).strip("\n")


def offers_mit(package):
    return "AND" not in package["license"] and "MIT" in re.split(r"\s+OR\s+|\s*/\s*", package["license"])


def own_texts(package):
    """The licence files in a package. Where it offers a choice, MIT is taken, and the GPL never is."""
    files = []
    for path in sorted(Path(package["manifest_path"]).parent.iterdir()):
        if LICENCE_FILE.match(path.name):
            files += sorted(path.iterdir()) if path.is_dir() else [path]
    if offers_mit(package) and any("MIT" in path.name.upper() for path in files):
        files = [path for path in files if re.search("MIT|NOTICE|COPYRIGHT|THIRD", path.name.upper())]
    elif " OR GPL" in package["license"]:
        files = [path for path in files if "GPL" not in path.name]
    return [read(path) for path in files]


def standard_text(package, packages):
    """For a package that was published without its licence file, the standard text of the licence that it states."""
    # That crate's other licences are those of its fonts, which are in CARRIED.
    if offers_mit(package) or package["name"] == "epaint_default_fonts":
        mit = read(ROOT / "LICENSE-MIT")
        holders = ", ".join(re.sub(r"\s*<.*>", "", author) for author in package["authors"])
        return f"Copyright (c) {holders or 'the authors of ' + package['name']}\n\n{mit[mit.index('Permission is'):]}"
    if "Apache-2.0" in package["license"].split(" OR "):
        return read(ROOT / "LICENSE-APACHE")
    if package["license"] in ("BSL-1.0", "CC0-1.0", "MPL-2.0"):  # These name no holder.
        for other in packages:
            if other["license"] == package["license"] and own_texts(other):
                return own_texts(other)[0]
    sys.exit(f"notices: {package['name']} has no licence file, and states {package['license']}")


def main():
    metadata = json.loads(cargo("metadata", "--format-version=1", "--all-features"))
    packages = sorted((p for p in metadata["packages"] if p["source"]), key=lambda p: (p["name"], p["version"]))
    linked = linked_crates()
    # Texts that differ only in their white space are given once.
    texts, users = {}, defaultdict(list)

    def add(user, text):
        key = " ".join(text.split())
        texts.setdefault(key, text)
        users[key] += [] if user in users[key] else [user]

    add("Neap (MIT OR Apache-2.0)", read(ROOT / "LICENSE-MIT"))
    for crate, title, pattern in CARRIED:
        folder = next(Path(p["manifest_path"]).parent for p in packages if p["name"] == crate)
        for path in sorted(folder.glob(pattern)) or sys.exit(f"notices: {crate} has no {pattern}"):
            add(title, read(path))
    rust = {"name": "Rust", "license": "MIT", "authors": ["The Rust Project Contributors"]}
    add("The Rust standard library (MIT OR Apache-2.0)", standard_text(rust, packages))
    for package in packages:
        if (package["name"], package["version"]) in linked:
            for text in own_texts(package) or [standard_text(package, packages)]:
                add(f"{package['name']} {package['version']} ({package['license']})", text)

    heading = (
        "This game runs on the Neap engine, which contains the software listed here.\n"
        "The source of each part that has a version is at https://crates.io/crates/NAME.\n"
        f"Edition {lock_checksum():08x}.\n"
    )
    sections = ["\n".join([RULE, *users[key], RULE, "", text, ""]) for key, text in texts.items()]
    (ROOT / "host/app/notices.txt").write_text("\n".join([heading, *sections]), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
