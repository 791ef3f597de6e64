#!/usr/bin/python3
"""Builds the benchmarks, and times the scenes, the canvas's features, the device, the retained scene and files."""

import argparse
import itertools
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from PIL import Image, ImageChops, ImageStat

import chart

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build-bench"

SETS_OF_SCENES = {"scenes": "", "wide": "_wide", "4k": "_4k"}  # And how their programs' names end.

T = TypeVar("T")


class Contender(NamedTuple):
    library: str
    variant: str = ""


QT, CAIRO, CAIRO_PAINT = Contender("qt"), Contender("cairo"), Contender("cairo", "paint")


class Run(NamedTuple):
    ms: float | None  # None if the scene cannot be drawn.
    draws: str = ""
    error: float | None = None


class Row(NamedTuple):
    qt: Run
    cairo: Run
    frisket: dict[str, Run]


def output_of(command: Sequence[str | Path]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT)


def build() -> None:
    print(f"Building in {BUILD}", file=sys.stderr)
    output_of(["cmake", "--preset", "bench"])
    output_of(["cmake", "--build", "--preset", "bench"])


def launch(contender: Contender, suffix: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    launcher = ["xvfb-run", "--auto-servernum"] if contender == QT and not has_display else []
    program = BUILD / "tests" / "bin" / f"bench_{contender.library}{suffix}"
    return output_of([*launcher, program, "--variant", contender.variant, *arguments])


def results(done: subprocess.CompletedProcess[str]) -> list[dict[str, str | float | None]]:
    """Some versions of xvfb-run mix the program's stderr in."""
    return [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]


def mean_error(picture: Path, reference: Path) -> float:
    with Image.open(picture) as a, Image.open(reference) as b:
        return statistics.mean(ImageStat.Stat(ImageChops.difference(a.convert("RGB"), b.convert("RGB"))).mean)


def measure(suffix: str, scene: str, arguments: list[str], backends: list[str], rounds: int) -> Row:
    """The contenders take turns, and swap their order each round, so that drift in the machine hits all alike."""
    contenders = [*(Contender("frisket", backend) for backend in backends), QT, CAIRO, CAIRO_PAINT]
    times: dict[Contender, list[float]] = defaultdict(list)
    draws: dict[Contender, str] = {}
    pictures: dict[Contender, Path] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(rounds):
            for contender in list(reversed(contenders) if number % 2 else contenders):
                folder = Path(tempfile.mkdtemp(dir=scratch))
                picture = [] if number else ["--png", str(folder)]
                done = launch(contender, suffix, "--scene", scene, *arguments, *picture)
                ms = results(done)[0]["ms"]
                if ms is None:
                    contenders.remove(contender)
                    continue
                times[contender].append(float(ms))
                draws.setdefault(contender, "".join(re.findall(r"(\d+) draws", done.stderr)))
                pictures.update((contender, file) for file in folder.iterdir() if contender.variant != "null")
            # One of Cairo's variants can be many times slower, and only the faster counts.
            for slower, faster in itertools.permutations((CAIRO, CAIRO_PAINT)):
                if slower in contenders and faster in contenders and min(times[slower]) > 1.5 * max(times[faster]):
                    contenders.remove(slower)

        def summarise(contender: Contender) -> Run:
            if not times[contender]:
                return Run(None)
            comparable = contender in pictures and CAIRO in pictures
            error = mean_error(pictures[contender], pictures[CAIRO]) if comparable else None
            return Run(statistics.median(times[contender]), draws[contender], error)

        cairo = min(summarise(CAIRO), summarise(CAIRO_PAINT), key=lambda run: run.ms or float("inf"))
        return Row(summarise(QT), cairo, {backend: summarise(Contender("frisket", backend)) for backend in backends})


def speedups(row: Row, backend: str) -> list[float | None]:
    ms = row.frisket[backend].ms
    return [peer.ms / ms if peer.ms and ms else None for peer in (row.qt, row.cairo)]


def print_line(scene: str, library: str, *cells: float | str | None) -> None:
    texts = (f"{cell:.2f}" if isinstance(cell, float) else cell or "" for cell in cells)
    print(f"{scene:16}{library:16}{''.join(f'{text:>13}' for text in texts)}".rstrip(), flush=True)


def report(suffix: str, scenes: list[str], arguments: list[str], backends: list[str], rounds: int) -> list[Row]:
    print_line("scene", "library", "ms", "Qt / this", "Cairo / this", "draws", "mean error")
    rows = []
    for scene in scenes:
        rows.append(row := measure(suffix, scene, arguments, backends, rounds))
        print_line(scene, "Qt", row.qt.ms or "cannot draw", None, None, None, row.qt.error)
        print_line("", "Cairo", row.cairo.ms or "cannot draw")
        for backend, run in row.frisket.items():
            print_line("", f"Frisket {backend}", run.ms or "cannot draw", *speedups(row, backend), run.draws, run.error)
    for backend in backends:
        columns = [[ratio for row in rows if (ratio := speedups(row, backend)[peer])] for peer in range(2)]
        means = [statistics.geometric_mean(column) if column else None for column in columns]
        print_line("geometric mean", f"Frisket {backend}", f"{len(columns[1])} scenes", *means)
    print()
    return rows


def time_scenes(suffix: str, options: argparse.Namespace, refuse: Callable[[str], None]) -> None:
    known = launch(CAIRO, suffix, "--list").stdout.split()
    for scene in set(options.scenes or []) - set(known):
        refuse(f"there is no scene {scene}; try {', '.join(known)}")
    for backend in options.backends:
        print(f"{backend}: {launch(Contender('frisket', backend), suffix, '--list').stderr.strip()}")
    print("The null backend draws nothing, so its time is the CPU's share. Errors are from Cairo's picture, of 255.\n")
    for scale, seed in itertools.product(options.scales, options.seeds):
        print(f"Seed {seed}, scale {scale:g}")
        arguments = ["--seed", str(seed), "--scale", str(scale), "--seconds", str(options.seconds)]
        scenes = options.scenes or known
        rows = report(suffix, scenes, arguments, options.backends, options.rounds)
        if options.chart:
            ratios = {scene: {backend: speedups(row, backend)[0] or 0.0 for backend in row.frisket if backend != "null"}
                      for scene, row in zip(scenes, rows)}
            chart.save(options.chart, "Times as fast as Qt's antialiased GL engine", ratios)


def listed(kind: Callable[[str], T]) -> Callable[[str], list[T]]:
    def values(text: str) -> list[T]:
        return [kind(part) for part in text.split(",")]
    return values


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__, epilog="Lists have commas.")
    parser.add_argument("--only", choices=(*SETS_OF_SCENES, "features", "transitions", "device", "retained", "files"),
                        help="run one part")
    parser.add_argument("--scenes", type=listed(str), help="default: all")
    parser.add_argument("--seeds", type=listed(int), default="1", help="default: %(default)s")
    parser.add_argument("--scales", type=listed(float), default="1", help="of the work in a scene; default: 1")
    parser.add_argument("--backends", type=listed(str), default="gl,vulkan,null", help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=3, help="the median counts; default: %(default)s")
    parser.add_argument("--seconds", type=float, default=0.5, help="for each run of a scene; default: %(default)s")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="draw the last table of scenes")
    options = parser.parse_args()
    if options.chart and set(options.backends) == {"null"}:
        parser.error("--chart needs a backend that draws")
    if options.rounds < 1 or not options.seconds >= 0 or not all(0 < scale <= 1000 for scale in options.scales):
        parser.error("give at least 1 round, at least 0 seconds, and scales above 0 and up to 1000")

    try:
        build()
        for part, suffix in SETS_OF_SCENES.items():
            if options.only == part or (not options.only and (part == "scenes" or not options.scenes)):
                time_scenes(suffix, options, parser.error)
    except subprocess.CalledProcessError as error:
        print(f"{error.stdout}{error.stderr}{parser.prog}: {' '.join(map(str, error.cmd))} failed", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    sys.stdout.flush()
    parts: dict[str, list[str | Path]] = {
        "features": [sys.executable, HERE / "features" / "table.py", BUILD, "--backends", ",".join(options.backends),
                     "--seconds", str(options.seconds)],
        "transitions": [sys.executable, HERE / "features" / "table.py", BUILD, "--backends", ",".join(options.backends),
                        "--seconds", str(options.seconds), "--programs", "transitions"],
        "device": [sys.executable, HERE / "device" / "compare.py", BUILD, "--rounds", str(options.rounds)],
        "files": [sys.executable, HERE / "files" / "beside_qt.py", BUILD, "--backends", ",".join(options.backends),
                  "--seconds", str(options.seconds)],
        "retained": [BUILD / "tests" / "bin" / "bench_scene", *options.backends],
    }
    return int(any([subprocess.call(command) for part, command in parts.items() if options.only in (None, part)]))


if __name__ == "__main__":
    sys.exit(main())
