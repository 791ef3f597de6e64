"""What the tests of whole programs share."""
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FRISKET_BUILD", ROOT / "build"))
BACKENDS = ["gl", "gles", "vulkan"]


def environment(**extra):
    """No display and no chosen backend, with the drivers' validation on."""
    hidden = {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "FRISKET_BACKEND"}
    return {**{name: value for name, value in os.environ.items() if name not in hidden}, "FRISKET_DEBUG": "1", **extra}


def cap_resources():
    """Far more than a refusal takes, and far less than what it refuses would. A sanitizer maps terabytes of its own."""
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    if "-fsanitize" not in (BUILD / "CMakeCache.txt").read_text():
        resource.setrlimit(resource.RLIMIT_DATA, (768 << 20, 768 << 20))


class ProgramTest(unittest.TestCase):
    """Each test has an empty folder to work in."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def run_program(self, program, *arguments, status=0, env=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **options}
        done = subprocess.run([BUILD / program, *arguments], cwd=self.folder, timeout=120,
                              env=environment(XDG_RUNTIME_DIR=str(self.folder), **(env or {})), **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def assert_one_message(self, done, *parts):
        self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
        for part in parts:
            self.assertIn(part, done.stderr)
