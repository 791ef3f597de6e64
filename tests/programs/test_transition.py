"""frisket-transition with pictures: one frame, numbered frames, and a window that loads its effect again."""
import os
import select
import signal
import subprocess
import unittest

import numpy as np
from PIL import Image, ImageGrab

from programs import BACKENDS, BUILD, ProgramTest, environment
from windows import WindowTest

PROGRAM = "bin/frisket-transition"
TINT = "uniform vec3 tint; // = vec3(1, 0, 0)\nvec4 transition(vec2 uv) {\n    return vec4(%s, 1);\n}\n"


class PictureTest(ProgramTest):
    def setUp(self):
        super().setUp()
        random = np.random.default_rng(1)
        self.first, self.second = (self.save(name, random.integers(0, 256, (20, 30, 3))) for name in ("a.png", "b.png"))

    def save(self, name, pixels):
        Image.fromarray(pixels.astype(np.uint8)).save(self.folder / name)
        return self.load(name)

    def load(self, name):
        with Image.open(self.folder / name) as picture:
            return np.asarray(picture.convert("RGBA")).astype(int)

    def draw(self, *arguments):
        self.assertEqual(self.run_program(PROGRAM, *arguments, "--out", "out.png").stderr, "")
        return self.load("out.png")

    def assert_close(self, got, want, steps=1):
        self.assertLessEqual(abs(got - want).max(), steps)


class OneFrame(PictureTest):
    def test_it_fades_half_way_by_default_at_the_size_of_the_first_picture(self):
        for backend in BACKENDS:
            self.assert_close(self.draw("a.png", "b.png", "--backend", backend), (self.first + self.second) / 2)

    def test_the_ends_are_the_files_pixels_even_where_they_are_translucent(self):
        pixels = self.save("c.png", np.random.default_rng(2).integers(0, 256, (20, 30, 4)))
        self.assert_close(self.draw("c.png", "b.png", "--effect", "ripple", "--progress", "0"), pixels, 0)
        self.assert_close(self.draw("a.png", "c.png", "--effect", "ripple", "--progress", "1"), pixels, 0)

    def test_a_transparent_colour_does_not_bleed_in(self):
        self.save("red.png", np.full((4, 4, 4), (255, 0, 0, 255)))
        self.save("unseen.png", np.full((4, 4, 4), (0, 255, 0, 0)))
        self.assert_close(self.draw("red.png", "unseen.png", "--progress", "0.75"), (255, 0, 0, 64))
        self.assert_close(self.draw("red.png", "unseen.png", "--background", "0000ff"), (128, 0, 128, 255))

    def test_each_fit(self):
        wide = self.save("wide.png", np.random.default_rng(3).integers(0, 256, (10, 30, 3)))
        ending = ["a.png", "wide.png", "--progress", "1"]
        self.assert_close(self.draw(*ending, "--fit", "contain"), np.pad(wide, ((5, 5), (0, 0), (0, 0))), 0)
        self.assert_close(self.draw(*ending, "--size", "10x10"), wide[:, 10:20], 0)
        self.assert_close(self.draw(*ending, "--fit", "stretch")[[0, -1]], wide[[0, -1]])

    def test_parameters_and_textures_are_set_and_listed(self):
        (self.folder / "e.glsl").write_text("uniform sampler2D map;\nuniform bool on; // = 1\n"
                                            + TINT % "tint * texture2D(map, uv).rgb")
        effect = ["a.png", "a.png", "--effect", "e.glsl"]
        self.assert_close(self.draw(*effect), self.first * (1, 0, 0, 1))
        self.assert_close(self.draw(*effect, "--set", "on=false", "--set", "tint=0,1,0.5", "--texture", "map=b.png"),
                          self.second * (0, 1, 0.5, 1))
        self.assertEqual(self.run_program(PROGRAM, "--effect", "e.glsl", "--list").stdout,
                         "sampler2D map\nbool on = true\nvec3 tint = 1, 0, 0\n")
        self.assertEqual(self.run_program(PROGRAM, "--list").stdout.split()[:4], ["fade", "wipe", "circle", "bounce"])

    def test_with_no_arguments_each_card_shows_another_effect(self):
        cards = [card for row in np.vsplit(self.draw(), 2) for card in np.hsplit(row[:, 8:-8], 4)]
        self.assertEqual(len({tuple(card[30:-30, 30:-30].mean((0, 1)).round(1)) for card in cards}), 8)

    def test_a_failure_has_one_message_and_leaves_the_output(self):
        (self.folder / "bad.glsl").write_text(TINT % "tnit")
        cases = [(1, ["--effect", "bad.glsl"], "bad.glsl:3: error: 'tnit'"), (1, ["--effect", "no.glsl"], "no.glsl"),
                 (1, ["--effect", "a.png"], "not GLSL"), (1, ["--effect", "wip"], "try fade, wipe"),
                 (1, ["--effect", "wipe", "--set", "soft=1"], "it has direction, softness"),
                 (1, ["--effect", "wipe", "--set", "softness=0,5"], "count of numbers"),
                 (1, ["--texture", "map=b.png"], 'no parameter "map"'), (1, ["--texture", "map=no.png"], "no.png"),
                 (2, ["--set", "softness"], "NAME=VALUE"), (2, ["--progress", "1.5"], "from 0 to 1"),
                 (2, ["--progress", "0,5"], "from 0 to 1"), (2, ["--fit", "fill"], "cover, contain or stretch"),
                 (2, ["--background", "red"], "RRGGBB"), (2, ["--start", "3"], "needs --raw")]
        (self.folder / "out.png").write_text("old")
        for status, arguments, message in cases:
            with self.subTest(arguments):
                done = self.run_program(PROGRAM, "a.png", "b.png", "--out", "out.png", "--backend", "null", *arguments,
                                        status=status)
                self.assertIn(message, done.stderr.splitlines()[0])
                self.assertEqual(done.stderr.count("frisket-transition:"), 1)
        self.assert_one_message(self.run_program(PROGRAM, "a.png", status=2), "TO is missing")
        self.assertEqual((self.folder / "out.png").read_text(), "old")


class NumberedFrames(PictureTest):
    def test_they_run_from_the_one_picture_to_the_other(self):
        for backend in BACKENDS:
            self.run_program(PROGRAM, "a.png", "b.png", "--frames", "5", "--backend", backend, "--out", "5%s-%02d.png")
            self.assertEqual(len(list(self.folder.glob("5%s-*"))), 5)
            for i in range(5):
                want = self.first + (self.second - self.first) * i / 4
                self.assert_close(self.load(f"5%s-0{i}.png"), want, 1 if i % 4 else 0)

    def test_links_stay_links_even_to_files_that_are_not_there_yet(self):
        (self.folder / "real0.png").write_text("old")
        for i in range(2):
            (self.folder / f"f{i}.png").symlink_to(f"real{i}.png")
        self.run_program(PROGRAM, "a.png", "b.png", "--frames", "2", "--out", "f%d.png")
        for i, want in enumerate((self.first, self.second)):
            self.assertTrue((self.folder / f"f{i}.png").is_symlink())
            self.assert_close(self.load(f"real{i}.png"), want, 0)

    def test_a_failure_part_of_the_way_leaves_every_file_as_it_was(self):
        (self.folder / "f0.png").write_text("old")
        (self.folder / "f3.png").mkdir()
        before = sorted(self.folder.glob("f*"))
        done = self.run_program(PROGRAM, "a.png", "b.png", "--out", "f%d.png", status=1)
        self.assert_one_message(done, "f3.png: cannot write")
        self.assertEqual(sorted(self.folder.glob("f*")), before)
        self.assertEqual((self.folder / "f0.png").read_text(), "old")

    def test_so_does_an_interruption(self):
        (self.folder / "f0.png").write_text("old")
        os.mkfifo(self.folder / "f2.png")
        os.mkfifo(self.folder / "f3.png")  # The run waits here, for a reader that never comes.
        with subprocess.Popen([BUILD / PROGRAM, "a.png", "b.png", "--out", "f%d.png"], cwd=self.folder,
                              env=environment()) as process:
            self.assertEqual((self.folder / "f2.png").read_bytes()[1:4], b"PNG")
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(sorted(path.name for path in self.folder.glob("f*")), ["f0.png", "f2.png", "f3.png"])
        self.assertEqual((self.folder / "f0.png").read_text(), "old")


class Window(WindowTest):
    def wait_for_color(self, color):
        self.wait_until(lambda: ImageGrab.grab((20, 20, 21, 21), xdisplay=self.display).getpixel((0, 0)) == color)

    def wait_for_output(self, sample, part):
        output = ""
        while part not in output:
            self.assertTrue(select.select([sample.stdout], [], [], 60)[0], output)
            self.assertIsNone(sample.poll(), output)
            output += os.read(sample.stdout.fileno(), 4096).decode()

    def test_it_plays_there_and_back(self):
        for name in "red", "blue":
            Image.new("RGB", (64, 64), name).save(self.folder / f"{name}.png")
        self.open_window("transition", "red.png", "blue.png", "--duration", "0.5")
        for color in (255, 0, 0), (0, 0, 255), (255, 0, 0):
            self.wait_for_color(color)

    def test_a_changed_effect_is_loaded_and_a_broken_one_leaves_the_last(self):
        effect = self.folder / "e.glsl"
        effect.write_text(TINT % "tint")
        sample, _ = self.open_window("transition", "--effect", "e.glsl", "--set", "tint=0,1,0", "--progress", "0.5",
                                     "--size", "64x64")
        self.wait_for_color((0, 255, 0))
        effect.write_text(TINT % "tnit")
        self.wait_for_output(sample, "e.glsl:3: error")
        effect.unlink()
        self.wait_for_color((0, 255, 0))
        effect.write_text(TINT % "1.0 - tint")
        self.wait_for_color((255, 0, 255))
        self.xdotool("key", "Escape")
        self.assertEqual(sample.wait(60), 0)


if __name__ == "__main__":
    unittest.main()
