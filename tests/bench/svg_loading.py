#!/usr/bin/python3
"""Times the loading of large SVG files at two sizes, and the refusal of files that are past a limit."""
import sys
import tempfile
from pathlib import Path

from svg_batch import PROGRAM, timed

sys.path.append(str(Path(__file__).resolve().parents[1] / "programs"))
from svg_files import LARGE, PAST_LIMITS, as_bytes  # noqa: E402


def cpu_to_load(content: str | bytes) -> float:
    with tempfile.NamedTemporaryFile(suffix=".svg") as file:
        file.write(as_bytes(content))
        file.flush()
        return timed([[PROGRAM, file.name, "--pick=-1,-1"]])[1]


def main() -> None:
    print(f"{'CPU seconds to load':26}  50,000  200,000  ratio")
    for name, make in LARGE.items():
        small, large = cpu_to_load(make(50000)), cpu_to_load(make(200000))
        print(f"{name:26} {small:7.2f} {large:8.2f} {large / small:6.1f}", flush=True)
    print("CPU seconds to refuse")
    for name, (_, make_bad) in PAST_LIMITS.items():
        print(f"{name:26} {cpu_to_load(make_bad()):7.2f}", flush=True)


if __name__ == "__main__":
    main()
