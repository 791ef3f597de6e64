"""Runs frisket-conformance as a user would, and reads what it prints."""
import os
import re
import subprocess
from pathlib import Path

PROGRAM = Path(os.environ["FRISKET_BUILD"]) / "bin" / "frisket-conformance"


def run(*arguments: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([PROGRAM, *arguments], env=os.environ | variables, capture_output=True, text=True)


def totals(output: str) -> tuple[int, int, int]:
    """The numbers passed, failed and skipped, from the closing line."""
    closing = re.search(r"^(\d+) passed, (\d+) failed, (\d+) skipped\n\Z", output, re.MULTILINE)
    if not closing:
        raise AssertionError(f"no closing line in:\n{output}")
    return int(closing[1]), int(closing[2]), int(closing[3])
