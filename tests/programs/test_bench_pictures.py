"""The benchmark's scenes on each backend, against Cairo's one picture of each."""
import re
import unittest

from PIL import Image, ImageChops, ImageStat

from programs import BACKENDS, ProgramTest

# The most that the mean error of red, green and blue may be, out of 255. Cairo snaps glyphs to pixels, so the two
# scenes with text are loose; tests/pictures holds text to Cairo's fill of the same outlines.
BOUNDS = {"shapes": 1.0, "sprites": 1.2, "paths": 1.0, "clip-avatars": 1.0, "clip-paths": 1.0, "clip-nested": 1.0,
          "strokes": 1.5, "dashboard": 5.5, "text": 23}

# The wide scenes that have no text are held to the nine's bound for the same kind of content.
WIDE_BOUNDS = {**dict.fromkeys(("scatter", "heat-map", "huge-shapes", "huge-gradients", "scribbles"), 1.0),
               **dict.fromkeys(("huge-images", "tiles"), 1.2),
               **dict.fromkeys(("candles", "network", "areas", "brush"), 1.5)}


class Scenes(ProgramTest):
    def draw(self, library, scene, variant=""):
        env = {"LSAN_OPTIONS": "detect_leaks=0"} if library == "cairo" else {}  # Its font caches outlive it.
        program = f"tests/bin/bench_{library}{'_wide' if scene in WIDE_BOUNDS else ''}"
        done = self.run_program(program, "--scene", scene, "--variant", variant, "--still", ".", env=env)
        with Image.open(self.folder / f"{scene}.{library}{variant and '-' + variant}.png") as picture:
            return picture.convert("RGB"), done.stderr

    def test_each_is_close_to_cairos_picture(self):
        for scene, bound in (BOUNDS | WIDE_BOUNDS).items():
            reference, _ = self.draw("cairo", scene)
            for backend in BACKENDS:
                with self.subTest(scene=scene, backend=backend):
                    picture, log = self.draw("frisket", scene, backend)
                    error = sum(ImageStat.Stat(ImageChops.difference(picture, reference)).mean) / 3
                    self.assertLessEqual(error, bound)
                    if scene == "clip-paths":
                        self.assertLess(int(re.findall(r"(\d+) draws", log)[0]), 100)


if __name__ == "__main__":
    unittest.main()
