"""What all samples share: options, exit statuses, and windows."""
import json
import math
import os
import subprocess
import time
import unittest

from PIL import Image, ImageGrab

from programs import BACKENDS, BUILD, ProgramTest
from windows import WindowTest

NO_VULKAN = {"VK_ICD_FILENAMES": "/nonexistent.json", "VK_DRIVER_FILES": "/nonexistent.json"}


class Options(ProgramTest):
    def triangle(self, *arguments, **options):
        return self.run_program("bin/frisket-triangle", *arguments, **options)

    def test_help_lists_every_option(self):
        text = self.run_program("bin/frisket-cube", "--help").stdout
        for option in ("--backend", "--out", "--size", "--frames", "--stats", "--cull-front"):
            self.assertIn(option, text)

    def test_wrong_usage_gives_status_2(self):
        cases = ["--what", "-z", "extra", "--size", "--size 0x5", "--size 5", "--size 5x", "--size 5x5x", "--size -5x5",
                 "--size 99999999999999999999x1", "--frames 0", "--frames 1.5", "--backend metal", "--out="]
        for arguments in cases:
            with self.subTest(arguments):
                self.assert_one_message(self.triangle(*arguments.split(), status=2), arguments.split()[-1].strip("="))
        self.assertEqual(os.listdir(self.folder), [])

    def test_a_failed_run_gives_status_1_and_keeps_the_old_file(self):
        (self.folder / "old.png").write_text("precious")
        for arguments, env, cause in [("--size 999999x1", {}, "too large"), ("--backend vulkan", NO_VULKAN, "ulkan"),
                                      ("", {"FRISKET_BACKEND": "metal"}, "metal")]:
            with self.subTest(cause):
                done = self.triangle(*arguments.split(), "--out", "old.png", status=1,
                                     env={**env, "FRISKET_DEBUG": "0"})
                self.assert_one_message(done, cause)
                self.assertEqual((self.folder / "old.png").read_text(), "precious")
        self.assert_one_message(self.triangle("--out", "no/such.png", status=1), "no/such.png", "No such file")

    def test_with_no_display_the_picture_is_saved_under_the_samples_name(self):
        self.assert_one_message(self.triangle("--size", "33x21"), "no display", "triangle.png")
        with Image.open(self.folder / "triangle.png") as picture:
            self.assertEqual(picture.size, (33, 21))

    def test_stats_are_one_line_about_the_last_frame(self):
        for frames, uploaded in [("1", True), ("3", False)]:
            done = self.triangle("--stats", "--frames", frames, "--out", "a.png", env={"FRISKET_BACKEND": "gles"})
            self.assertEqual((done.stdout.count("\n"), done.stderr), (1, ""))
            stats = json.loads(done.stdout)
            self.assertEqual(list(stats), ["backend", "driver", "depth_stencil_format", "draws", "stencil_refs",
                                           "clip_stamps", "upload_bytes", "cpu_ms", "frame_ms"])
            self.assertEqual((stats["backend"], stats["depth_stencil_format"], stats["draws"]), ("gles", "D24_S8", 2))
            self.assertEqual(stats["upload_bytes"] > 0, uploaded)
            self.assertLessEqual(stats["cpu_ms"], stats["frame_ms"])

    def test_every_sample_runs_on_the_null_backend_and_leaves_no_file(self):
        for name in ("clip", "triangle", "texture", "stencil", "cube", "offscreen", "compute"):
            with self.subTest(name):
                done = self.run_program(f"bin/frisket-{name}", "--backend", "null", "--frames", "3", "--stats",
                                        env={"FRISKET_BACKEND": "gl"})
                self.assertEqual(json.loads(done.stdout)["backend"], "null")
        self.assertEqual(os.listdir(self.folder), [])


class OwnInput(ProgramTest):
    def setUp(self):
        super().setUp()
        Image.new("RGB", (21, 13)).save(self.folder / "photo.jpg")

    def bare(self, *arguments, **options):
        return self.run_program("tests/bin/bare_sample", *arguments, "--out", "out.png", **options)

    def test_the_picture_has_straight_alpha_and_the_inputs_size_unless_one_is_given(self):
        for arguments, size in [([], (21, 13)), (["--size", "5x9"], (5, 9))]:
            self.bare("photo.jpg", *arguments)
            with Image.open(self.folder / "out.png") as picture:
                self.assertEqual((picture.size, set(picture.getdata())), (size, {(255, 128, 0, 102)}))

    def test_a_sample_fills_in_its_own_stats(self):
        stats = json.loads(self.bare("photo.jpg", "--stats", "--frames", "4").stdout)
        self.assertEqual((stats["stencil_refs"], stats["clip_stamps"]), (7, 3))

    def test_a_missing_argument_is_wrong_usage_and_a_missing_file_is_bad_input(self):
        self.assert_one_message(self.bare(status=2), "PHOTO")
        self.assert_one_message(self.bare("gone.jpg", status=1), "gone.jpg", "No such file")

    def test_a_leak_fails_only_a_debug_run(self):
        self.assert_one_message(self.bare("photo.jpg", "--leak", status=1), "forgotten")
        self.assertFalse((self.folder / "out.png").exists())
        self.assertEqual(self.bare("photo.jpg", "--leak", env={"FRISKET_DEBUG": ""}).stderr, "")


class Windows(WindowTest):
    def test_a_window_draws_resizes_and_closes_on_escape(self):
        for backend in BACKENDS:
            with self.subTest(backend):
                sample, window = self.open_window("triangle", "--backend", backend, "--size", "320x200")
                self.wait_for_screen_to_show("triangle", "--backend", backend, "--size", "320x200")
                self.xdotool("windowsize", window, "501", "333")
                self.wait_for_screen_to_show("triangle", "--backend", backend, "--size", "501x333")
                self.xdotool("key", "Escape")
                self.assertEqual((sample.wait(60), sample.stdout.read()), (0, ""))

    def test_a_window_shows_the_stencil_clipped_photo(self):
        Image.radial_gradient("L").save(self.folder / "photo.png")
        for backend in BACKENDS:
            with self.subTest(backend):
                arguments = ["photo.png", "--path", "M-9 -9 H300 V300 H-9 Q-20 99 -9 -9", "--backend", backend]
                sample, _ = self.open_window("clip", *arguments)
                self.wait_for_screen_to_show("clip", *arguments)
                self.xdotool("key", "s")
                self.wait_for_screen_to_show("clip", *arguments, "--show-stencil")
                self.xdotool("key", "Escape")
                self.assertEqual((sample.wait(60), sample.stdout.read()), (0, ""))

    def test_a_key_press_reaches_one_frame(self):
        Image.new("RGB", (200, 100)).save(self.folder / "photo.jpg")
        sample, _ = self.open_window("bare", "photo.jpg", program="tests/bin/bare_sample")
        self.xdotool("key", "k")
        self.assertEqual(sample.stdout.readline(), "K\n")
        self.xdotool("key", "j", "Escape")
        self.assertEqual((sample.wait(60), sample.stdout.read()), (0, ""))

    def test_a_window_follows_the_displays_scale(self):
        subprocess.run(["xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER",
                        "Xft.dpi: 192"], env=self.env, check=True)
        self.open_window("triangle", "--backend", "gl", "--size", "200x150")
        self.wait_for_screen_to_show("triangle", "--backend", "gl", "--size", "400x300")

    def test_a_default_size_shrinks_to_the_screen(self):
        self.open_window("triangle", "--backend", "gl")
        self.wait_for_screen_to_show("triangle", "--backend", "gl", "--size", "800x450")

    def test_embed_resizes_its_own_window_and_closes_on_escape(self):
        for backend in ("gl", "gles"):
            with self.subTest(backend):
                sample, window = self.open_window("embed", "--backend", backend, "--size", "200x100")
                self.xdotool("windowsize", window, "600", "400")
                # However it has turned, the triangle's centre is an even mix of its corners.
                deadline = time.monotonic() + 60
                while max(abs(c - 85) for c in ImageGrab.grab(xdisplay=self.display).getpixel((300, 200))) > 2:
                    self.assertLess(time.monotonic(), deadline, "the triangle never moved to the new centre")
                    time.sleep(0.05)
                self.xdotool("key", "Escape")
                self.assertEqual((sample.wait(60), sample.stdout.read()), (0, ""))

    @unittest.skipUnless((BUILD / "bin/frisket-dashboard").exists(), "it needs frisket::text")
    def test_the_dashboard_highlights_the_section_under_the_pointer(self):
        for backend in BACKENDS:
            with self.subTest(backend):
                sample, _ = self.open_window("dashboard", "--backend", backend, "--size", "640x360")
                # A twentieth of the accent over the card, and then the card alone.
                for y, color in (("74", (33.1, 42.3, 55.5)), ("95", (30, 34, 45))):
                    self.xdotool("mousemove", "80", y)
                    deadline = time.monotonic() + 60
                    while math.dist(ImageGrab.grab(xdisplay=self.display).getpixel((80, 74)), color) > 2:
                        self.assertLess(time.monotonic(), deadline, "the highlight never followed the pointer")
                        time.sleep(0.05)
                self.xdotool("key", "Escape")
                self.assertEqual((sample.wait(60), sample.stdout.read()), (0, ""))

    def test_frames_close_a_window_and_nothing_is_saved(self):
        done = self.run_program("bin/frisket-cube", "--frames", "5", "--stats", env={"DISPLAY": self.display})
        self.assertEqual((json.loads(done.stdout)["draws"], done.stderr, os.listdir(self.folder)), (1, "", []))


if __name__ == "__main__":
    unittest.main()
