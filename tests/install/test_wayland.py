"""Windows on Wayland, under a headless Weston of the test's own. The screenshots stay in build-check/wayland."""
import os
import shutil
import subprocess
import time
import unittest

from PIL import Image

from kit import BUILD, ROOT, ScratchTest, run

BACKENDS = ("gl", "gles", "vulkan")
PATIENCE_SECONDS = 30
SHOTS = ROOT / "build-check/wayland"


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.5)
    return result


def load(path):
    with Image.open(path) as picture:
        return Image.frombytes("RGB", picture.size, picture.convert("RGB").tobytes())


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
        # --debug lets a client take screenshots.
        cls.addClassCleanup(stop, subprocess.Popen(
            ["weston", "--no-config", "--backend=headless-backend.so", "--use-pixman", "--socket=weston", "--debug",
             "--width=1280", "--height=800", "--idle-time=0", f"--log={SHOTS}/weston.log"], stderr=subprocess.DEVNULL))
        assert wait_for((cls.folder / "weston").exists), f"see {SHOTS}/weston.log"

    def screen_shows(self, expected, path):
        """Weston puts a window where it likes, so the picture is looked for by its middle row."""
        run("weston-screenshooter", cwd=self.folder, XDG_PICTURES_DIR=str(self.folder))
        shutil.move(*self.folder.glob("wayland-screenshot*.png"), path)
        shot, middle = load(path), expected.height // 2
        found = shot.tobytes().find(expected.crop((0, middle, expected.width, middle + 1)).tobytes())
        y, x = divmod(found // 3 - middle * shot.width, shot.width)
        return found >= 0 and shot.crop((x, y, x + expected.width, y + expected.height)) == expected

    def test_the_screen_shows_what_a_sample_draws_without_a_window(self):
        for backend in BACKENDS:
            with self.subTest(backend=backend):
                sample = [BUILD / "bin/frisket-panorama", "--backend", backend, "--size", "960x540"]
                run(*sample, "--out", self.folder / "expected.png")
                expected, shot = load(self.folder / "expected.png"), SHOTS / f"{backend}.png"
                self.assertTrue(wait_for(lambda: not self.screen_shows(expected, shot)), "the last window stayed")
                window = subprocess.Popen(sample, cwd=self.folder)
                try:
                    self.assertTrue(wait_for(lambda: self.screen_shows(expected, shot)), f"see {shot}")
                finally:
                    stop(window)

    def test_the_conformance_suites_window_cases_pass(self):
        for backend in BACKENDS:
            with self.subTest(backend=backend):
                report = run(BUILD / "bin/frisket-conformance", "--backend", backend, "--filter", "window/")
                print(report, end="")
                self.assertRegex(report, r"\A[^\n]*\n\d\d+ passed, 0 failed, 0 skipped\n\Z")


if __name__ == "__main__":
    unittest.main()
