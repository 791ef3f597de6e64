"""Every program that writes a file: on a full disk, and under a locale with a decimal comma."""
import json
import os
import resource
import subprocess
import unittest

from PIL import Image

from programs import BUILD, ProgramTest
from svg_files import svg

INPUTS = {
    "in.svg": svg('<path d="M1.5 2.25 60.5 9.5 9.5 70.5z" fill-opacity=".5" stroke="red" stroke-width="2.5" id="it"/>'),
    "in.comp": "#version 450\nlayout(binding = 0) buffer B { float x; };\nvoid main() { x = 1.25 * x + 1e-3; }\n",
}

# A program and its arguments, of which the last is the output.
WRITERS = [
    "triangle --size 64x64 --out out.png",
    "clip --size 64x64 --out out.png",
    "embed --size 64x64 --out out.png",
    "panorama in.png --size 64x64 --orientation 30.5,80.5,0.5 --fov 50.5 --out out.png",
    "transition in.png in.png --effect wipe --progress 0.25 --out out.png",
    "scene --size 64x64 --out out.svg",
    "svg in.svg --width 50 --out out.svg",
    "svg in.svg --out out.png",
    "svg in.svg --out-dir out",
    "shaderc in.comp -o out.pack",
    "shaderc in.comp -o out.pack.h",
]
REPORTERS = ["conformance --backend null --filter buffer/ --junit out.xml"]

COMMA = {"LC_ALL": "comma", "LOCPATH": str(BUILD / "tests/unit")}


def fill_disk():
    """A write past this size also brings a signal, which by default ends the program."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))


class Outputs(ProgramTest):
    def setUp(self):
        super().setUp()
        for name, text in INPUTS.items():
            (self.folder / name).write_text(text)
        Image.radial_gradient("L").resize((64, 32)).save(self.folder / "in.png")
        (self.folder / "out").mkdir()

    def each(self, commands):
        for name, *arguments in map(str.split, commands):
            if (BUILD / f"bin/frisket-{name}").exists():
                output = self.folder / ("out/in.png" if "--out-dir" in arguments else arguments[-1])
                yield [f"bin/frisket-{name}", *arguments], output

    def test_a_full_disk_leaves_the_old_output_and_no_litter(self):
        # The driver's own files would meet the limit first.
        env = {"MESA_SHADER_CACHE_DISABLE": "true", "FRISKET_BACKEND": "gl"}
        for command, output in self.each(WRITERS + REPORTERS):
            with self.subTest(command):
                output.write_text("precious")
                before = sorted(self.folder.rglob("*"))
                done = self.run_program(*command, status=1, env=env, preexec_fn=fill_disk)
                self.assertRegex(done.stderr, rf"{output.name}: cannot write: File too large\n$")
                self.assertEqual((output.read_text(), sorted(self.folder.rglob("*"))), ("precious", before))

    def test_a_full_standard_output_is_an_error(self):
        for command in ["triangle --size 9x9 --out /dev/stdout", "triangle --size 9x9 --out out.png --stats",
                        "svg in.svg --pick 9,9", "shaderc in.comp -o /dev/stdout", "info --formats"]:
            for program, _ in self.each([command]):
                with self.subTest(command), open("/dev/full", "w") as full:
                    self.assert_one_message(self.run_program(*program, status=1, stdout=full), "cannot write")

    def test_a_decimal_comma_changes_nothing(self):
        mark = subprocess.run(["locale", "decimal_point"], env={**os.environ, **COMMA}, capture_output=True, text=True)
        self.assertEqual(mark.stdout, ",\n")
        for command, output in self.each(WRITERS):
            with self.subTest(command):
                self.run_program(*command, env={"LC_ALL": "C"})
                plain = output.read_bytes()
                output.unlink()
                self.run_program(*command, env=COMMA)
                self.assertEqual(output.read_bytes(), plain)
        stats = json.loads(self.run_program("bin/frisket-triangle", "--out", "out.png", "--stats", env=COMMA).stdout)
        self.assertIsInstance(stats["frame_ms"], float)


if __name__ == "__main__":
    unittest.main()
