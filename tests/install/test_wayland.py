"""Windows on Wayland, under a headless Weston of the test's own. The screenshots stay in build-check/wayland."""
import os
import shutil
import subprocess
import time
import unittest

from PIL import Image, ImageChops

from kit import BUILD, ROOT, ScratchTest, run

WIDTH, HEIGHT = 960, 540
PATIENCE_SECONDS = 60
SHOTS = ROOT / "build-check/wayland"


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.5)
    return result


def stop(process):
    process.terminate()
    process.wait()


class Wayland(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        SHOTS.mkdir(parents=True, exist_ok=True)
        # GLFW 3.3 is built for X11 or for Wayland, and the two packages cannot be installed together.
        run("apt-get", "download", "libglfw3-wayland", cwd=cls.folder)
        run("dpkg-deb", "--extract", *cls.folder.glob("*.deb"), cls.folder)
        [glfw] = cls.folder.rglob("libglfw.so.3")
        os.environ.pop("DISPLAY", None)
        os.environ.update(XDG_RUNTIME_DIR=str(cls.folder), WAYLAND_DISPLAY="weston", LD_LIBRARY_PATH=str(glfw.parent),
                          LIBGL_ALWAYS_SOFTWARE="1")

    def start_weston(self, shell):
        """--debug lets a client take screenshots."""
        self.addCleanup(stop, subprocess.Popen(
            ["weston", "--no-config", "--backend=headless-backend.so", "--use-pixman", f"--shell={shell}-shell.so",
             "--socket=weston", f"--width={WIDTH}", f"--height={HEIGHT}", "--debug", f"--log={self.folder}/log"]))
        self.assertTrue(wait_for((self.folder / "weston").exists))

    def screen_matches(self, expected, path):
        run("weston-screenshooter", cwd=self.folder, XDG_PICTURES_DIR=str(self.folder))
        shutil.move(*self.folder.glob("wayland-screenshot*.png"), path)
        with Image.open(path) as shot:
            return ImageChops.difference(shot.convert("RGB"), expected).getbbox() is None

    def test_the_screen_shows_what_a_sample_draws_without_a_window(self):
        self.start_weston("kiosk")
        for backend in ("gl", "gles", "vulkan"):
            with self.subTest(backend=backend):
                sample = [BUILD / "bin/frisket-clip", "--backend", backend, "--size", f"{WIDTH}x{HEIGHT}"]
                run(*sample, "--out", self.folder / "expected.png")
                expected, shot = Image.open(self.folder / "expected.png").convert("RGB"), SHOTS / f"{backend}.png"
                self.assertTrue(wait_for(lambda: not self.screen_matches(expected, shot)), "the last window stayed")
                window = subprocess.Popen(sample, cwd=self.folder)
                try:
                    self.assertTrue(wait_for(lambda: self.screen_matches(expected, shot)), f"see {shot}")
                finally:
                    stop(window)

    def test_the_conformance_suites_window_cases_pass(self):
        self.start_weston("desktop")
        for backend in ("gl", "gles", "vulkan"):
            with self.subTest(backend=backend):
                report = run(BUILD / "bin/frisket-conformance", "--backend", backend, "--filter", "window/")
                print(report, end="")
                self.assertRegex(report, r"\A[^\n]*\n\d\d+ passed, 0 failed, 0 skipped\n\Z")


if __name__ == "__main__":
    unittest.main()
