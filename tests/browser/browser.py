"""What the browser's tests share: a server on the loopback address, and headless Chromium."""
import functools
import http.server
import io
import os
import shutil
import sys
import tempfile
import threading
import unittest
from pathlib import Path
from urllib.parse import urlencode

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

ROOT = Path(__file__).resolve().parents[2]
WEB_BUILD = Path(os.environ.get("FRISKET_WEB_BUILD", ROOT / "build-web"))
sys.path.append(str(ROOT / "tests/programs"))  # For the desktop tests' models of the pictures.

FLAGS = ["--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--force-color-profile=srgb",
         "--hide-scrollbars", "--disable-dev-shm-usage", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-quic", "--no-proxy-server",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def find_program(name):
    path = os.environ.get(f"FRISKET_{name.upper()}") or shutil.which(name)
    if not path:
        raise FileNotFoundError(f"{name} is not on PATH; install it, or name it in FRISKET_{name.upper()}")
    return path


def start_chromium(*flags):
    options = webdriver.ChromeOptions()
    options.binary_location = find_program("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in [*FLAGS, *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    return webdriver.Chrome(service=Service(find_program("chromedriver")), options=options)


class BrowserTest(unittest.TestCase):
    """The tests of a class share one browser, and a server of `served`."""
    served = WEB_BUILD
    flags: list[str] = []

    @classmethod
    def setUpClass(cls):
        handler = functools.partial(QuietHandler, directory=cls.served)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.addClassCleanup(server.server_close)
        cls.addClassCleanup(server.shutdown)
        cls.origin = f"http://127.0.0.1:{server.server_port}"
        cls.browser = start_chromium(*cls.flags)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.browser.get("about:blank")

    def devtools(self, command, **parameters):
        return self.browser.execute_cdp_cmd(command, parameters)

    def evaluate(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def wait_for(self, expression, seconds=120):
        return WebDriverWait(self.browser, seconds, 0.1).until(lambda _: self.evaluate(expression), expression)

    def set_screen(self, width, height, ratio=1, angle=0):
        kind = {0: "portraitPrimary", 90: "landscapePrimary", 180: "portraitSecondary", 270: "landscapeSecondary"}
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=ratio,
                      mobile=False, screenOrientation={"type": kind[angle], "angle": angle})

    def visit(self, page, **parameters):
        self.browser.get_log("browser")
        self.browser.get(f"{self.origin}/{page}?{urlencode(parameters, doseq=True)}")

    def screenshot(self):
        """What is on the screen, once the frames that are due have been drawn."""
        self.browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
        return Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")

    def complaints(self):
        """The console's errors and warnings, but for advice on speed."""
        return [entry["message"] for entry in self.browser.get_log("browser")
                if entry["level"] in ("SEVERE", "WARNING") and "performance" not in entry["message"].lower()]


class SampleTest(BrowserTest):
    """Serves the site, with room beside it for the tests' pictures."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.served = Path(shutil.copytree(WEB_BUILD / "site", Path(scratch.name) / "site"))
        super().setUpClass()

    def save(self, name, picture, **options):
        picture.save(self.served / name, **options)
        return name

    def settle(self, *states):
        """Waits until the sample is in one of these states, and fails if it has failed instead."""
        self.wait_for(f"{[*states, 'failed']}.includes(document.body.dataset.state)")
        self.assertIn(self.evaluate("document.body.dataset.state"), states, self.message())

    def message(self):
        return self.evaluate("document.getElementById('message').textContent")

    def play(self, sample, size, ratio=1, angle=0, **parameters):
        """Leaves only the canvas on the screen."""
        self.set_screen(*size, ratio, angle)
        self.visit("sample.html", sample=sample, **parameters)
        self.settle("running", "finished")
        self.evaluate("document.querySelector('nav').style.opacity = 0")
