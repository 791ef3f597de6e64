"""Frisket builds, and its install works, with each compiler and kind of library, and with each part turned off."""
import re
import sys
import unittest
from pathlib import Path

from kit import BORROWED_SHADERC, HERE, PARTS, ROOT, ScratchTest, attempt, build_frisket, configure, run


def packages_of(group):
    lines = [line.split() for line in (ROOT / "packages.txt").read_text().splitlines()]
    return [package for line in lines if line[:1] == [group] for package in line[1:]]


def files_used(folder):
    """Every header that was included and program that was run, and the name of each pkg-config file asked for."""
    text = run("ninja", "-C", folder, "-t", "deps") + run("ninja", "-C", folder, "-t", "commands")
    asked = re.findall(r"^__pkg_config_arguments_\w+:INTERNAL=(.*)", (folder / "CMakeCache.txt").read_text(), re.M)
    return ({Path(name).resolve() for name in set(re.findall(r"/usr/\S+", text))}
            | {f"{re.split('[<>=]', name)[0]}.pc" for name in ";".join(asked).split(";")})


def files_of(part):
    packages = packages_of(f"build/{part.lower()}")
    files = [Path(name) for name in run("dpkg-query", "--listfiles", *packages).splitlines()] if packages else []
    return {file.name if file.suffix == ".pc" else file.resolve() for file in files if file.is_file()}


class Matrix(ScratchTest):
    def assert_installs(self, folder, *tests):
        run(sys.executable, "-B", HERE / "test_install.py", *tests, FRISKET_BUILD=str(folder))

    def test_each_compiler_makes_each_kind_of_library(self):
        for compiler in ("gcc", "clang"):
            for kind in ("static", "shared"):
                with self.subTest(compiler=compiler, kind=kind):
                    self.assert_installs(build_frisket(
                        f"{compiler}-{kind}", f"-DCMAKE_C_COMPILER={compiler}", "-DFRISKET_CONFORMANCE=OFF",
                        "-DFRISKET_SAMPLES=OFF", f"-DBUILD_SHARED_LIBS={kind == 'shared'}"))

    def build_without(self, parts):
        """All in one folder, so that only what an option changes is compiled again."""
        options = [f"-DFRISKET_{part}=OFF" for part in parts]
        configure(ROOT, self.folder / "with-tests", BORROWED_SHADERC, *options)
        return build_frisket("options", "-DFRISKET_TESTS=OFF", *options)

    def test_a_part_that_is_off_needs_none_of_its_packages(self):
        used_by_all = files_used(self.build_without([]))
        for parts in [[part] for part in (*PARTS, "SAMPLES")] + [[*PARTS, "SAMPLES"]]:
            with self.subTest(off=parts):
                folder = self.build_without(parts)
                used = files_used(folder)
                for part in parts:
                    self.assertEqual(used & files_of(part), set())
                    self.assertEqual(bool(used_by_all & files_of(part)), bool(files_of(part)))
                tests = ["every_public_function", "libraries_are"] + ["a_program_builds_with_pkg"] * (len(parts) == 1)
                self.assert_installs(folder, *(f"-k{name}" for name in tests))

    def test_an_impossible_choice_is_explained(self):
        for options, words in (
                (["-DFRISKET_CODECS=OFF", "-DFRISKET_SVG=ON"], "Pass -DFRISKET_SVG=OFF or -DFRISKET_CODECS=ON"),
                (["-DFRISKET_BENCH=ON", "-DFRISKET_TESTS=OFF"], "FRISKET_BENCH needs FRISKET_TESTS"),
                (["-DFRISKET_COMPILER=OFF"], "Pass -DFRISKET_SHADERC=PATH"),
                (["-DCMAKE_SYSTEM_NAME=Linux"], "Pass -DFRISKET_SHADERC=PATH"),
                (["-DFRISKET_SHADERC=/nowhere"], "FRISKET_SHADERC is /nowhere, and there is no such program")):
            with self.subTest(options=options):
                done = configure(ROOT, self.folder / "impossible", *options, runner=attempt)
                self.assertNotEqual(done.returncode, 0)
                self.assertIn(words, " ".join(done.stderr.split()))


if __name__ == "__main__":
    unittest.main()
