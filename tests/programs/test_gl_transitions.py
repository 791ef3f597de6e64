"""Every effect of the gl-transitions collection, which `./dev effects` fetches, on every backend."""
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from programs import BACKENDS, BUILD, ROOT, ProgramTest, environment

PACKAGE = ROOT / "build-npm" / "node_modules" / "gl-transitions"
EFFECTS = sorted(PACKAGE.glob("transitions/*.glsl"))
WIDTH, HEIGHT = 83, 56
PROGRESS = np.arange(9).reshape(9, 1, 1, 1) / 8
Y, X = np.mgrid[:HEIGHT, :WIDTH]
U, V = ((X + 0.5) / WIDTH)[..., None], (1 - (Y + 0.5) / HEIGHT)[..., None]


def opaque(*channels):
    return np.dstack([*channels, np.full_like(X, 255)]).astype(np.uint8).astype(int)


FROM = opaque(3 * X, 4 * Y, 128 + 100 * np.sin(X / 5) * np.sin(Y / 4))
TO = opaque(250 - 4 * Y, 128 + 100 * np.cos((X + Y) / 6), 250 - 3 * X)
LUMA = opaque(X + 3 * Y, Y, X)

# This one dithers its blur by a hash of the turned uv. The angle comes from a cubic with constant terms, which Mesa's
# GLSL compiler regroups and its SPIR-V compiler does not, so the hash's input can differ in its last bit.
HASHES_A_CUBIC = "tangentMotionBlur"
REMEDIES = {"no hash": ("rand(_st)", "0.5"), "no cubic": ("KeySpline(animationTime, .68,.01,.17,.98)", "animationTime")}


def mix(a, b, share):
    return a + (b - a) * share


def smoothstep(low, high, value):
    t = np.clip((value - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


class Pictures(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            for name, pixels in ("from", FROM), ("to", TO), ("luma", LUMA):
                Image.fromarray(pixels.astype(np.uint8)).save(folder / f"{name}.png")
            for name, (old, new) in REMEDIES.items():
                text = (PACKAGE / "transitions" / f"{HASHES_A_CUBIC}.glsl").read_text()
                (folder / f"{name}.glsl").write_text(text.replace(old, new))
            effects = [*EFFECTS, *folder.glob("*.glsl")]
            cls.frames = {}
            for backend in BACKENDS:
                subprocess.run([BUILD / "tests/bin/effect_strips", "from.png", "to.png", "luma.png", ".", *effects],
                               cwd=folder, env=environment(FRISKET_BACKEND=backend), check=True)
                for number, effect in enumerate(effects):
                    with Image.open(folder / f"{number}.png") as strip:
                        frames = np.array(np.hsplit(np.asarray(strip.convert("RGBA")).astype(int), len(PROGRESS)))
                    cls.frames.setdefault(effect.stem, {})[backend] = frames

    def test_the_whole_collection_is_there(self):
        self.assertEqual(json.loads((PACKAGE / "package.json").read_text())["version"], "1.71.0")
        self.assertEqual(len(EFFECTS), 125)

    def test_each_ends_exactly_on_the_pictures_and_does_something_between(self):
        for name, backends in self.frames.items():
            for backend, frames in backends.items():
                with self.subTest(name, backend=backend):
                    self.assertTrue((frames[0] == FROM).all() and (frames[-1] == TO).all())
                    self.assertTrue((frames[..., :3] <= frames[..., 3:]).all())
                    self.assertTrue(any(frame[..., :3].std() > 20 and abs(frame - FROM).mean() > 1
                                        and abs(frame - TO).mean() > 1 for frame in frames))

    def test_the_backends_agree(self):
        for name, backends in self.frames.items():
            for backend in ["gles"] if name == HASHES_A_CUBIC else ["gles", "vulkan"]:
                with self.subTest(name, backend=backend):
                    self.assertLessEqual(abs(backends[backend] - backends["gl"]).max(), 1)

    def test_some_match_their_arithmetic(self):
        radius = np.sqrt(2) * np.hypot(U - 0.5, V - 0.5)
        black = np.array([0, 0, 0, 255])
        expected = {
            "fade": mix(FROM, TO, PROGRESS),
            "wipeUp": mix(FROM, TO, V <= PROGRESS),
            "wipeDown": mix(FROM, TO, 1 - V <= PROGRESS),
            "luma": mix(FROM, TO, LUMA[..., :1] / 255 < PROGRESS),
            "circleopen": mix(FROM, TO, 1 - smoothstep(-0.3, 0, radius - PROGRESS * 1.3)),
            "fadecolor": mix(mix(black, FROM, smoothstep(0.6, 0, PROGRESS)),
                             mix(black, TO, smoothstep(0.4, 1, PROGRESS)), PROGRESS),
            "Directional": np.array([np.vstack([TO[HEIGHT - rows:], FROM[:HEIGHT - rows]])
                                     for rows in range(0, HEIGHT + 1, HEIGHT // 8)]),
        }
        for name, frames in expected.items():
            for backend in BACKENDS:
                with self.subTest(name, backend=backend):
                    self.assertLessEqual(abs(self.frames[name][backend] - frames).max(), 1)


def declared(text):
    """What an effect declares, by one pattern for the two forms that the collection has, and Python's own numbers."""
    pattern = r"^\s*uniform +(\w+) +(\w+) *(?:/\* *=(.*?)\*/ *;|;[ \t]*(?://\s*=([^;\n]*))?)"
    for kind, name, inner, after in re.findall(pattern, text, re.MULTILINE):
        yield kind, name, numbers(inner or after, int(kind[-1]) if "vec" in kind else 1)


def numbers(text, count=1):
    parts = re.sub(r"\w+\(|\)", "", text).replace("true", "1").replace("false", "0").split(",") if text else []
    return [np.float32(part) for part in parts] * (count if len(parts) == 1 else 1)


class Parameters(ProgramTest):
    def test_each_default_is_the_one_in_the_glsl(self):
        count = 0
        for effect in (effect for effect in EFFECTS if "uniform" in effect.read_text()):
            lines = self.run_program("bin/frisket-transition", "--list", "--effect", effect).stdout.splitlines()
            listed = [(*line.split()[:2], numbers(line.partition(" = ")[2])) for line in lines]
            self.assertEqual(listed, list(declared(effect.read_text())), effect.name)
            count += len(listed)
        uniforms = sum(len(re.findall(r"^\s*uniform\b", effect.read_text(), re.MULTILINE)) for effect in EFFECTS)
        self.assertEqual(count, uniforms)


if __name__ == "__main__":
    if not PACKAGE.is_dir():
        print("The collection is not there: run ./dev effects")
        sys.exit(77)
    unittest.main()
