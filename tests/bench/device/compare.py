#!/usr/bin/env python3
"""Times Frisket's device beside hand-written Vulkan and GL, and prints the ratios with their targets."""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

FIRST_PIXEL = "first-pixel"
STARTS_PER_ROUND = 5


class Measure(NamedTuple):
    api: str
    case: str
    field: str


# The most that Frisket may take, as a multiple of hand-written code. The others are shown for interest.
TARGETS: dict[Measure, float | None] = {
    Measure("vulkan", "uniforms", "record_ms"): 1.3,
    Measure("vulkan", "switches", "record_ms"): 1.3,
    Measure("vulkan", "uniforms", "frame_ms"): None,
    Measure("vulkan", "switches", "frame_ms"): None,
    Measure("vulkan", FIRST_PIXEL, "start_ms"): 1.25,
    Measure("gl", "uniforms", "frame_ms"): 1.1,
    Measure("gl", "switches", "frame_ms"): None,
    Measure("gl", FIRST_PIXEL, "start_ms"): 1.25,
}


def command_for(build: Path, api: str, by_hand: bool) -> list[str]:
    programs = build / "tests" / "bin"
    if by_hand:
        return [str(programs / f"bench_device_{api}")]
    return [str(programs / "bench_device_frisket"), "--variant", api]


def time_first_pixel(command: list[str]) -> float:
    start = time.perf_counter()
    with subprocess.Popen([*command, "--first-pixel"], stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        elapsed = time.perf_counter() - start
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return elapsed * 1000


def time_case(command: list[str], case: str, frames: int) -> dict[str, float]:
    if case == FIRST_PIXEL:
        return {"start_ms": statistics.median(time_first_pixel(command) for _ in range(STARTS_PER_ROUND))}
    line = json.loads(subprocess.check_output([*command, "--case", case, "--frames", str(frames)]))
    return {field: line[field] for field in ("record_ms", "frame_ms")}


def collect(build: Path, measures: list[Measure], rounds: int, frames: int) -> dict[tuple[Measure, bool], list[float]]:
    """Runs each pair back to back, taking turns to go first, so that drift in the machine hits both alike."""
    times: dict[tuple[Measure, bool], list[float]] = defaultdict(list)
    for number in range(rounds):
        for api, case in dict.fromkeys((measure.api, measure.case) for measure in measures):
            for by_hand in (number % 2 == 0, number % 2 == 1):
                for field, value in time_case(command_for(build, api, by_hand), case, frames).items():
                    times[Measure(api, case, field), by_hand].append(value)
    return times


def report(measures: list[Measure], times: dict[tuple[Measure, bool], list[float]]) -> None:
    print(f"{'':32}{'Frisket':>9}{'by hand':>9}{'ratio':>7}  target")
    for measure in measures:
        frisket, by_hand = (statistics.median(times[measure, hand]) for hand in (False, True))
        ratio, target = frisket / by_hand, TARGETS[measure]
        verdict = f"  {target:.2f} {'met' if ratio <= target else 'MISSED'}" if target else ""
        print(f"{measure.api:8}{measure.case:13}{measure.field:11}{frisket:9.2f}{by_hand:9.2f}{ratio:7.2f}{verdict}")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder configured with -DFRISKET_BENCH=ON")
    parser.add_argument("--api", choices=("vulkan", "gl"), help="only this one")
    parser.add_argument("--rounds", type=positive, default=5)
    parser.add_argument("--frames", type=positive, default=10, help="timed in each run")
    options = parser.parse_args()

    measures = [measure for measure in TARGETS if options.api in (None, measure.api)]
    try:
        report(measures, collect(options.build.resolve(), measures, options.rounds, options.frames))
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
