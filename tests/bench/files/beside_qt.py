#!/usr/bin/python3
"""Times loading PNG and JPEG, saving PNG, and loading and drawing SVG, on Frisket and on Qt."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageStat

import inputs

# The greatest mean difference, of 255, at which Qt has drawn the same thing. It is taken after a blur of a pixel, since
# the two place and shade the edges of glyphs each in their own way.
SAME_DRAWING = 2

PICTURES: dict[str, Callable[[], Image.Image]] = {
    "icon 32x32.png": lambda: inputs.icon(32),
    "icon 512x512.png": lambda: inputs.icon(512),
    "chart 640x480.png": lambda: inputs.chart(640, 480),
    "chart 3840x2160.png": lambda: inputs.chart(3840, 2160),
    "palette 1280x720.png": lambda: inputs.chart(1280, 720).convert("RGB").quantize(),
    "photo 320x240.png": lambda: inputs.photo(320, 240),
    "photo 3000x2000.png": lambda: inputs.photo(3000, 2000),
    "photo 64x64.jpg": lambda: inputs.photo(64, 64),
    "photo 640x480.jpg": lambda: inputs.photo(640, 480),
    "photo 4000x3000.jpg": lambda: inputs.photo(4000, 3000),
}

# The side of the frame, and the document.
DRAWINGS: dict[str, tuple[int, Callable[[], str]]] = {
    "icon.svg": (64, inputs.svg_icon),
    "chart of 200.svg": (1000, lambda: inputs.svg_chart(200)),
    "chart of 20000.svg": (1000, lambda: inputs.svg_chart(20000)),
    "map of 100.svg": (1000, lambda: inputs.svg_map(100)),
    "map of 10000.svg": (1000, lambda: inputs.svg_map(10000)),
    "30 labels.svg": (1000, lambda: inputs.svg(1000, inputs.svg_labels(30))),
    "3000 labels.svg": (1000, lambda: inputs.svg(1000, inputs.svg_labels(3000))),
}


class Result(NamedTuple):
    ms: float
    picture: Path


def run(options: argparse.Namespace, library: str, variant: str, job: str, file: Path, side: int = 64) -> Result:
    picture = file.with_name(f"{library}-{variant}.png")
    program = options.build / "tests" / "bin" / f"bench_files_{library}"
    command = [str(program), variant, str(side), str(options.seconds), job, str(file), str(picture)]
    if library == "qt" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        command = ["xvfb-run", "--auto-servernum", *command]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}{program.name} failed on {variant}")
    times = next(json.loads(line) for line in done.stdout.splitlines() if line.startswith("{"))
    return Result(times[options.clock], picture)


def difference(*results: Result, blur: int = 0) -> float:
    first, second = (Image.open(result.picture).convert("RGBA").filter(ImageFilter.BoxBlur(blur)) for result in results)
    return float(sum(ImageStat.Stat(ImageChops.difference(first, second)).mean)) / 3


def print_row(job: str, name: str, *cells: str) -> None:
    print(f"{job:14}{name:22}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def compare(ours: Result, qt: Result, same: bool) -> list[str]:
    return [f"{ours.ms:.3f}", f"{qt.ms:.3f}", f"{qt.ms / ours.ms:.2f}" if same else "differs"]


def time_picture(options: argparse.Namespace, file: Path) -> None:
    for job in ["load", "save"] if file.suffix == ".png" and "palette" not in file.name else ["load"]:
        ours, qt = run(options, "frisket", "null", job, file), run(options, "qt", "raster", job, file)
        sizes = [f"{ours.picture.stat().st_size / qt.picture.stat().st_size:.2f}"] if job == "save" else []
        print_row(job, file.name, *compare(ours, qt, difference(ours, qt) == 0), *sizes)


def time_drawing(options: argparse.Namespace, file: Path, side: int) -> None:
    ours, qt = run(options, "frisket", "null", "parse", file), run(options, "qt", "raster", "parse", file)
    print_row("load", file.name, *compare(ours, qt, True))
    qt, raster = (run(options, "qt", engine, "draw", file, side) for engine in ("gl", "raster"))
    for backend in options.backends.split(","):
        ours = run(options, "frisket", backend, "draw", file, side)
        same = backend == "null" or difference(ours, raster, blur=1) < SAME_DRAWING
        print_row(f"draw, {backend}", file.name, *compare(ours, qt, same), *compare(ours, raster, same)[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build with FRISKET_BENCH")
    parser.add_argument("--backends", default="gl,vulkan,null", help="default: %(default)s")
    parser.add_argument("--matching", default="", help="only the files whose names contain this")
    parser.add_argument("--seconds", type=float, default=0.3, help="for each figure; default: %(default)s")
    parser.add_argument("--clock", choices=("wall", "cpu"), default="wall", help="cpu adds up all threads' time")
    parser.add_argument("--keep", type=Path, help="leave the files in this folder")
    options = parser.parse_args()
    print(f"Files: the fastest run, in ms of {options.clock} time. To draw is to load as well.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        print_row("job", "file", "Frisket", "Qt", "Qt / this", "size / Qt's")
        for name in (name for name in PICTURES if options.matching in name):
            PICTURES[name]().save(folder / name, quality=88)
            time_picture(options, folder / name)
        print_row("job", "file", "Frisket", "Qt on GL", "Qt / this", "Qt raster", "Qt / this")
        for name, (side, make) in DRAWINGS.items():
            if options.matching in name:
                (folder / name).write_text(make())
                time_drawing(options, folder / name, side)


if __name__ == "__main__":
    main()
