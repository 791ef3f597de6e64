"""The pages round the samples, and their server."""
import re
import ssl
import subprocess
import sys
import urllib.request

import numpy as np
from selenium.webdriver.common.by import By

from browser import ROOT, SampleTest


class Page(SampleTest):
    def assert_refused(self, *parts, **parameters):
        self.visit("sample.html", **parameters)
        self.settle("failed")
        for part in parts:
            self.assertIn(part, self.browser.find_element(By.ID, "message").text)


class Samples(Page):
    def test_the_gallery_runs_all_four(self):
        self.set_screen(1000, 1100)
        self.visit("index.html")
        self.wait_for("[0, 1, 2, 3].every(i => frames[i].document.body?.dataset.state == 'running')")
        picture = self.screenshot()
        for frame in self.browser.find_elements(By.TAG_NAME, "iframe"):
            x, y, width, height = (frame.rect[side] for side in ("x", "y", "width", "height"))
            self.assertGreater(np.asarray(picture.crop((x, y, x + width, y + height - 50))).std(axis=(0, 1)).min(), 20)
        self.assertEqual(self.complaints(), [])

    def test_bad_input_is_explained_as_text(self):
        (self.served / "notes.png").write_text("not a picture")
        self.assert_refused('no sample "<b>x</b>"', sample="<b>x</b>")
        self.assert_refused("--fov takes degrees", sample="panorama", fov=500)
        self.assert_refused("no option --colour", sample="triangle", colour="red")
        self.assert_refused("--out", sample="triangle", out="a.png")
        self.assert_refused("absent.png", "404", sample="clip", picture="absent.png")
        self.assert_refused("notes.png", "cannot read", sample="clip", picture="notes.png")
        self.assert_refused("Usage: frisket-clip", sample="clip", help="")

    def test_a_sample_starts_again_after_its_context_is_lost(self):
        self.play("triangle", (200, 120))
        before = self.screenshot()
        self.evaluate("(window.loser = document.querySelector('canvas').getContext('webgl2')"
                      ".getExtension('WEBGL_lose_context')).loseContext()")
        self.settle("lost")
        self.assertIn("GPU", self.message())
        self.evaluate("loser.restoreContext()")
        self.settle("running")
        self.assertEqual(self.screenshot().tobytes(), before.tobytes())

    def test_a_phone_that_needs_permission_is_asked_on_a_tap(self):
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=True)
        self.addCleanup(self.devtools, "Emulation.setTouchEmulationEnabled", enabled=False)
        stand_in = self.devtools("Page.addScriptToEvaluateOnNewDocument", source="""
            DeviceOrientationEvent.requestPermission = async () => {
                window.askedOnTap = navigator.userActivation.isActive;
                return "denied";
            };""")
        self.addCleanup(self.devtools, "Page.removeScriptToEvaluateOnNewDocument", **stand_in)
        self.play("panorama", (300, 200))
        self.assertIsNone(self.evaluate("window.askedOnTap"))
        button = self.evaluate("document.getElementById('motion').getBoundingClientRect().toJSON()")
        self.devtools("Input.dispatchTouchEvent", type="touchStart",
                      touchPoints=[{"x": button["x"] + 20, "y": button["y"] + 9}])
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.wait_for("document.getElementById('note').textContent.includes('refused')", 20)
        self.assertTrue(self.evaluate("askedOnTap"))

    def test_the_server_keeps_to_the_loopback_address_and_can_speak_https(self):
        self_signed = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self_signed.check_hostname, self_signed.verify_mode = False, ssl.CERT_NONE
        client = urllib.request.build_opener(urllib.request.ProxyHandler({}),
                                             urllib.request.HTTPSHandler(context=self_signed))
        for scheme, options in ("http", []), ("https", ["--https"]):
            command = [sys.executable, ROOT / "samples/web/serve.py", "--port", "0", "--site", self.served, *options]
            with self.subTest(scheme), subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                                        text=True) as server:
                try:
                    address, = re.findall(rf"{scheme}://127.0.0.1:\d+/", server.stdout.readline())
                    with client.open(address + "frisket-clip.wasm") as answer:
                        self.assertEqual(answer.headers["Content-Type"], "application/wasm")
                        self.assertEqual(answer.read(4), b"\0asm")
                finally:
                    server.terminate()


class WithNoWebGL(Page):
    flags = ["--disable-webgl"]

    def test_the_page_says_so(self):
        self.assert_refused("no WebGL2", sample="triangle")
