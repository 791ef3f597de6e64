"""Running a sample in a window, on an X server of the test's own."""
import subprocess
import time
from pathlib import Path

from PIL import Image, ImageGrab

from programs import BUILD, ProgramTest, environment


class WindowTest(ProgramTest):
    SCREEN = "800x600x24"

    def setUp(self):
        super().setUp()
        server = self.start(["Xvfb", "-displayfd", "1", "-screen", "0", self.SCREEN, "-nolisten", "tcp", "-noreset"],
                            stderr=subprocess.DEVNULL)
        self.display = ":" + server.stdout.readline().strip()
        self.env = environment(DISPLAY=self.display, XDG_RUNTIME_DIR=str(self.folder))

    def start(self, command, **options):
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=self.folder, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def xdotool(self, *arguments):
        return subprocess.check_output(["xdotool", *arguments], env=self.env, text=True, timeout=60).strip()

    def open_window(self, name, *arguments, program=None):
        command = [BUILD / (program or f"bin/frisket-{name}"), *arguments]
        sample = self.start(command, env=self.env, stderr=subprocess.STDOUT)
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", f"^{name}$")
        self.xdotool("windowmove", window, "0", "0", "windowfocus", "--sync", window)
        return sample, window

    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.02)

    def wait_until_asleep(self, process):
        def sleeps():
            status = Path(f"/proc/{process.pid}/status")
            counts = [line for line in status.read_text().splitlines() if "ctxt_switches" in line]
            time.sleep(0.3)
            return all(line in status.read_text() for line in counts) and "sleeping" in status.read_text()
        self.wait_until(sleeps)

    def wait_for_screen_to_show(self, name, *arguments):
        """The headless picture, which other tests check, is what the window must show."""
        self.run_program(f"bin/frisket-{name}", *arguments, "--out", "headless.png")
        with Image.open(self.folder / "headless.png") as picture:
            expected = picture.convert("RGB")
        deadline = time.monotonic() + 60
        while ImageGrab.grab((0, 0, *expected.size), xdisplay=self.display).tobytes() != expected.tobytes():
            self.assertLess(time.monotonic(), deadline, "the window never showed the picture")
            time.sleep(0.05)
