"""Installs the build, moves it, and uses it as an outside project would."""
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("FRISKET_BUILD", HERE.parents[1] / "build"))
ORANGE = "255 102 0 255\n"


def run(*command, **variables):
    done = subprocess.run(command, env={**os.environ, **variables}, capture_output=True, text=True, timeout=300)
    if done.returncode:
        raise AssertionError(f"{shlex.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def built_with(name):
    """A program must be built as the library was: with the same sanitizers, for one."""
    return re.findall(rf"^{name}:\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)[0]


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        run("cmake", "--install", BUILD, "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")
        cls.libraries = cls.prefix / built_with("CMAKE_INSTALL_LIBDIR")

    def compile_with_pkg_config(self, name, *sources):
        flags = run("pkg-config", "--cflags", "--libs", "frisket", PKG_CONFIG_PATH=str(self.libraries / "pkgconfig"))
        run(built_with("CMAKE_C_COMPILER"), "-std=c11", "-Wall", "-Werror", *shlex.split(built_with("CMAKE_C_FLAGS")),
            *sources, "-o", self.folder / name, *shlex.split(flags))
        return self.folder / name

    def test_the_benchmark_builds_with_pkg_config(self):
        sources = [HERE.parent / "bench" / name for name in ("adapter_frisket.c", "main.c", "scenes.c")]
        program = self.compile_with_pkg_config("bench", *sources, "-lpng", "-lm")
        self.assertIn('"frames":5', run(program, "--variant", "null", "--scene", "clip-paths", "--seconds", "0"))

    def test_a_program_builds_with_pkg_config(self):
        self.assertEqual(run(self.compile_with_pkg_config("by_pkg_config", HERE / "outside/main.c")), ORANGE)

    def test_a_program_builds_with_find_package(self):
        build = self.folder / "by_cmake"
        run("cmake", "-S", HERE / "outside", "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}",
            CC=built_with("CMAKE_C_COMPILER"), CFLAGS=built_with("CMAKE_C_FLAGS"))
        run("cmake", "--build", build)
        self.assertEqual(run(build / "outside"), ORANGE)

    def test_the_readme_program_draws_a_clipped_star(self):
        source = self.folder / "star.c"
        source.write_text(re.findall(r"```c\n(.*?)```", (HERE.parents[1] / "README.md").read_text(), re.DOTALL)[0])
        subprocess.run([self.compile_with_pkg_config("star", source)], cwd=self.folder, check=True, timeout=300)
        with Image.open(self.folder / "star.png") as star:
            middle, tip, beside_tip = (star.getpixel(place) for place in ((128, 136), (128, 40), (100, 70)))
        self.assertEqual((middle, tip, beside_tip[3]), ((0xFF, 0xD1, 0x66, 255), (0xFF, 0x6B, 0x4A, 255), 0))

    def test_every_public_function_links(self):
        headers = sorted((self.prefix / "include/frisket").glob("*.h"))
        text = "".join(header.read_text() for header in headers)
        names = re.findall(r"^FSK_API [^(;]*\b(fsk_\w+)\(", text, re.MULTILINE)
        self.assertIn("fsk_device_create", names)
        source = self.folder / "everything.c"
        source.write_text("".join(f"#include <frisket/{header.name}>\n" for header in headers)
                          + "fsk_proc everything[] = {" + ", ".join(f"(fsk_proc){name}" for name in names) + "};\n"
                          + "int main(void) { return 0; }\n")
        run(self.compile_with_pkg_config("everything", source))

    def test_every_program_starts(self):
        programs = sorted((self.prefix / "bin").iterdir())
        self.assertLessEqual({"frisket-shaderc", "frisket-conformance"}, {program.name for program in programs})
        for program in programs:
            with self.subTest(program=program.name):
                self.assertIn(program.name, run(program, "--help"))

    def test_nothing_refers_to_the_source_or_the_build(self):
        files = [*self.libraries.glob("cmake/frisket/*"), *self.libraries.glob("pkgconfig/*")]
        self.assertGreater(len(files), 3)
        for file in files:
            for folder in (HERE.parents[1], BUILD):
                self.assertNotIn(f"{folder}/", file.read_text(), file)


if __name__ == "__main__":
    unittest.main()
