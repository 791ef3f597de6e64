"""What the tests of building and installing share."""
import functools
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

# A finished native build. Other builds borrow its frisket-shaderc.
BUILD = Path(os.environ.get("FRISKET_BUILD", ROOT / "build")).resolve()
BORROWED_SHADERC = f"-DFRISKET_SHADERC={BUILD}/bin/frisket-shaderc"

# Neither optimised nor with debug information, which is the quickest to compile.
QUICK = "-DCMAKE_BUILD_TYPE=None"

# Each has the option FRISKET_NAME.
PARTS = ("EFFECTS", "SVG", "TEXT", "CODECS", "COMPILER", "GLFW", "VULKAN", "GL")

# What outside/main.c prints.
ALL_RIGHT = "9216 of 9216 pixels are right\n"


def attempt(*command, cwd=None, **variables):
    return subprocess.run(command, cwd=cwd, env={**os.environ, **variables}, capture_output=True, text=True,
                          timeout=3600)


def run(*command, **options):
    done = attempt(*command, **options)
    if done.returncode:
        raise AssertionError(f"{shlex.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def configure(source, folder, *options, runner=run, **variables):
    """Forgets the options of an earlier run, but keeps what it compiled."""
    (folder / "CMakeCache.txt").unlink(missing_ok=True)
    return runner("cmake", "-S", source, "-B", folder, "-G", "Ninja", *options, **variables)


def build(source, folder, *options, **variables):
    configure(source, folder, *options, **variables)
    run("cmake", "--build", folder, "--parallel", str(os.cpu_count()))
    return folder


def build_frisket(name, *options):
    return build(ROOT, ROOT / "build-check" / name, QUICK, BORROWED_SHADERC, "-DFRISKET_WERROR=ON", *options)


def copy_sources(folder):
    """The work tree as a fresh clone would have it, were all of it committed."""
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, folder / name)
    return folder


@functools.cache
def declared_functions(prefix):
    text = "".join(header.read_text() for header in (prefix / "include/frisket").glob("*.h"))
    names = set(re.findall(r"^FSK_API [^(;]*\b(fsk_\w+)\(", text, re.MULTILINE))
    assert "fsk_device_create" in names
    return names


class ScratchTest(unittest.TestCase):
    """Its tests share `folder`, which goes when they are done."""
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
