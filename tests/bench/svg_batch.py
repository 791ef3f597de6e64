#!/usr/bin/python3
"""Converts a folder of SVG files with frisket-svg, and with rsvg-convert run on each; compares the times and pictures.

Debian's breeze-icon-theme makes a good folder: /usr/share/icons/breeze.
"""
import argparse
import random
import resource
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

PROGRAM = Path(__file__).resolve().parents[2] / "build" / "bin" / "frisket-svg"


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(commands: Sequence[Sequence[str | Path]]) -> tuple[float, float]:
    """The wall and CPU seconds that the commands take, one after another."""
    wall, cpu = time.perf_counter(), cpu_seconds()
    for command in commands:
        subprocess.run(command, check=False)
    return time.perf_counter() - wall, cpu_seconds() - cpu


def choose(folder: Path, count: int, seed: int) -> list[Path]:
    """Files with different names, since a batch's outputs share a folder."""
    files = sorted(path for path in folder.rglob("*.svg") if not path.is_symlink())
    random.Random(seed).shuffle(files)
    return list({path.stem: path for path in files}.values())[:count]


def difference(ours: Path, theirs: Path) -> float:
    """The mean difference of premultiplied channels, in levels out of 255."""
    if not ours.exists() or not theirs.exists():
        return 255
    first, second = (Image.open(path).convert("RGBA").convert("RGBa") for path in (ours, theirs))
    if first.size != second.size:
        return 255
    return float(sum(ImageStat.Stat(ImageChops.difference(first, second)).mean)) / 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--backend", default="auto")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--width", help="in pixels (default: each file's own)")
    parser.add_argument("--keep", type=Path, help="leave the pictures in this folder")
    args = parser.parse_args()
    files = choose(args.folder, args.count, args.seed)
    if not files:
        parser.error(f"there is no SVG file in {args.folder}")
    width = ["--width", args.width] if args.width else []

    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = ((args.keep or Path(scratch)) / name for name in ("frisket", "librsvg"))
        theirs.mkdir(parents=True, exist_ok=True)
        wall, cpu = timed([[args.program, *files, "--backend", args.backend, "--out-dir", ours, *width]])
        peer_wall, peer_cpu = timed([["rsvg-convert", file, "-o", theirs / f"{file.stem}.png", *width]
                                     for file in files])
        differences = sorted((difference(ours / f"{file.stem}.png", theirs / f"{file.stem}.png"), file)
                             for file in files)

    print(f"{len(files)} files     wall s   CPU s")
    print(f"frisket-svg  {wall:7.2f} {cpu:7.2f}")
    print(f"rsvg-convert {peer_wall:7.2f} {peer_cpu:7.2f}")
    print(f"ratio        {peer_wall / wall:7.1f} {peer_cpu / cpu:7.1f}")
    print(f"Mean difference, of 255: median {differences[len(files) // 2][0]:.2f}; the largest are")
    for amount, file in reversed(differences[-12:]):
        print(f"{amount:7.2f} {file}")


if __name__ == "__main__":
    main()
