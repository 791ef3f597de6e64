#!/usr/bin/python3
"""Times each feature of the canvas on Frisket, and on Qt where it can draw the same."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageStat

SIZE = (1280, 720)
SAME_PICTURE = 2  # The greatest mean difference, of 255, at which Qt has drawn the same thing.


class Result(NamedTuple):
    ms: float
    pixels: Path


Results = dict[tuple[str, str], Result]


def run(options: argparse.Namespace, variant: str, scratch: Path) -> Results:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    is_qt = variant.startswith("qt")
    program = options.build / "tests" / "bin" / f"bench_{options.programs}_{'qt' if is_qt else 'frisket'}"
    command = [str(program), variant, str(options.seconds), str(folder), options.matching]
    if is_qt and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        command = ["xvfb-run", "--auto-servernum", *command]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}{program.name} failed on {variant}")
    rows = (json.loads(line) for line in done.stdout.splitlines() if line.startswith("{"))
    return {(row["name"], row["input"]): Result(row[options.clock], folder / f"{row['index']}.rgba") for row in rows}


def difference(*results: Result) -> float:
    frames = (result.pixels.read_bytes() for result in results)
    first, second = (Image.frombytes("RGBA", (len(frame) // 4, 1), frame).convert("RGB") for frame in frames)
    return float(sum(ImageStat.Stat(ImageChops.difference(first, second)).mean)) / 3


def report(frisket: dict[str, Results], qt: Results) -> None:
    drawing = {backend: results for backend, results in frisket.items() if backend != "null"}
    headings = [*frisket, "Qt", *(f"Qt/{backend}" for backend in drawing)]
    print(f"{'feature':18}{'input':16}" + "".join(f"{heading:>11}" for heading in headings))
    for key in next(iter(frisket.values())):
        cells = [f"{results[key].ms:.2f}" for results in frisket.values()]
        if key in qt:
            cells.append(f"{qt[key].ms:.2f}")
            cells += [f"{qt[key].ms / results[key].ms:.2f}" if difference(qt[key], results[key]) < SAME_PICTURE
                      else "differs" for results in drawing.values()]
        print(f"{key[0]:18}{key[1]:16}" + "".join(f"{cell:>11}" for cell in cells))

    for backend, results in drawing.items():
        times = {name: [result.ms for key, result in results.items() if key[0] == name] for name, _ in results}
        if {"uncached", "cached layer"} <= times.keys():
            print(f"{backend}: the cached layer is {times['uncached'][0] / times['cached layer'][0]:.1f} times as fast")
        if blurs := times.get("blurred layer"):
            print(f"{backend}: the slowest blur takes {max(blurs) / blurs[0]:.2f} times as long as the narrowest")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build with FRISKET_BENCH")
    parser.add_argument("--backends", default="gl,vulkan,null", help="default: %(default)s")
    parser.add_argument("--matching", default="", help="only the rows that contain this")
    parser.add_argument("--seconds", type=float, default=0.3, help="for each row; default: %(default)s")
    parser.add_argument("--clock", choices=("wall", "cpu"), default="wall", help="cpu adds up all threads' time")
    parser.add_argument("--programs", choices=("features", "transitions"), default="features")
    options = parser.parse_args()
    size = f" at {SIZE[0]}x{SIZE[1]}" if options.programs == "features" else ""
    print(f"{options.programs.title()}: the fastest frame{size}, in ms of {options.clock} time", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        frisket = {backend: run(options, backend, Path(scratch)) for backend in options.backends.split(",")}
        report(frisket, run(options, "qt", Path(scratch)))
        if options.programs == "transitions":
            print("\nBeside Qt with no antialiasing, which upright pictures do not need")
            report(frisket, run(options, "qt-noaa", Path(scratch)))


if __name__ == "__main__":
    main()
