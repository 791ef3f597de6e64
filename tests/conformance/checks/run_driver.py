"""Runs the suite on one driver, and fails unless it was that driver, it said nothing, and enough cases passed.

usage: run_driver.py PATTERN all|windows BACKEND OPTION...

PATTERN must be found in the line that describes the device.
"""
import os
import re
import sys
import tempfile

from program import run, totals

LEAST_PASSES = 300


def validation_is_heard(backend: str, options: list[str]) -> bool:
    """Misuses the driver on purpose, since a backend's word that validation is on proves nothing."""
    done = run("--plugin", os.environ["FRISKET_FAULTY"], "--backend", f"faulty:{backend}", *options,
               "--filter", "pass/viewport/clips", FRISKET_FAULT="misuses-the-driver")
    return "unexpected message" in done.stdout


def complaints(pattern: str, scope: str, backend: str, options: list[str]) -> list[str]:
    chosen = ["--filter", "window/"] if scope == "windows" else []
    # Mesa's shader cache starts empty, since it can hold code that was compiled for another version override.
    with tempfile.TemporaryDirectory() as cache:
        screen = {} if scope == "windows" else {"DISPLAY": "", "WAYLAND_DISPLAY": ""}
        done = run("--require-validation", "--backend", backend, *options, *chosen,
                   MESA_SHADER_CACHE_DIR=cache, **screen)
    print(done.stdout, done.stderr, sep="", end="")
    if done.returncode != 0:
        return [f"the exit status is {done.returncode}"]

    device, *details, _ = done.stdout.splitlines()
    passed, _, skipped = totals(done.stdout)
    rules = {
        f"the device does not match {pattern}": not re.search(pattern, device),
        "the driver's validation missed a planted error": not validation_is_heard(backend, options),
        "the driver printed something": done.stderr or any(not line.startswith("skip ") for line in details),
        "a window case was skipped": scope == "windows" and skipped > 0,
        f"fewer than {LEAST_PASSES} cases passed": scope == "all" and passed < LEAST_PASSES,
        "a tenth or more of the cases were skipped": 10 * skipped >= passed + skipped,
    }
    return [complaint for complaint, broken in rules.items() if broken]


if __name__ == "__main__":
    sys.exit("\n".join(complaints(sys.argv[1], sys.argv[2], sys.argv[3], sys.argv[4:])) or 0)
