"""The program in docs/browser.md, built by the commands there. It is also what shows that the scene draws."""
import os
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from browser import ROOT, BrowserTest


def example(language):
    page = (ROOT / "docs/browser.md").read_text()
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)[-1]


class Manual(BrowserTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.served = Path(scratch.name)
        super().setUpClass()

    def test_the_program_builds_and_draws_its_scene(self):
        for name, language in ("main.c", "c"), ("index.html", "html"), ("CMakeLists.txt", "cmake"):
            (self.served / name).write_text(example(language))
        done = subprocess.run(["bash", "-ec", example("sh")], cwd=self.served, env={**os.environ, "FRISKET": str(ROOT)},
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(done.returncode, 0, done.stdout)

        # The test hands out the frames, so that it knows how far the stripes have turned.
        self.devtools("Page.addScriptToEvaluateOnNewDocument", source="""
            const realRequest = requestAnimationFrame;
            window.requestAnimationFrame = draw => window.playing ? realRequest(draw) : window.nextFrame = draw;""")
        self.set_screen(300, 200, 2)
        self.visit("index.html")
        self.wait_for("!!window.nextFrame")
        self.browser.execute_script("for (let i = 0; i < 50; i++) nextFrame(0); window.playing = true;")
        picture = np.asarray(self.screenshot()).astype(float)

        y, x = np.indices((400, 600)) + 0.5 - np.array([200, 300])[:, None, None]
        inside, along = 160 - np.hypot(x, y), x * np.cos(0.5) + y * np.sin(0.5)
        coverage = np.clip(inside + 0.5, 0, 1)[..., None]
        want = coverage * np.where(along[..., None] < 0, (255, 0, 0), (0, 0, 255)) + (1 - coverage) * 255
        error = np.abs(picture - want).max(axis=-1)
        self.assertEqual(error[(abs(along) > 1) & (abs(inside) > 1)].max(), 0)
        self.assertLess(error[abs(along) > 1].max(), 24)  # The distance to an edge gives its coverage only roughly.
        self.assertEqual(self.complaints(), [])
