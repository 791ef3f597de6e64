"""Compares a sample with a model of its picture, which gives a point's colour from 0 to 1, or None for any."""
import math

from PIL import Image

from programs import BACKENDS, ProgramTest

TOLERANCE = 2.5 / 255  # Rounding in a texture, in its filter and in the target.


def mix(a, b, amount):
    return tuple(x + (y - x) * amount for x, y in zip(a, b))


def near(a, b):
    return all(abs(min(x, 1) - min(y, 1)) <= TOLERANCE for x, y in zip(a, b))


def place_probes(size, model, spacing):
    """Probes a grid, but not next to an edge, where rasterisers may differ."""
    probes = {}
    for x in range(2, size[0] - 2, spacing):
        for y in range(2, size[1] - 2, spacing):
            color = model(x + 0.5, y + 0.5)
            around = (model(x + 0.5 + dx, y + 0.5 + dy) for dx in (-0.7, 0, 0.7) for dy in (-0.7, 0, 0.7))
            if color and all(other and math.dist(color, other) < 0.04 for other in around):
                probes[x, y] = color
    return probes


def wrong_probes(picture, probes):
    return [(at, picture.getpixel(at), [round(255 * c) for c in color]) for at, color in probes.items()
            if not near([c / 255 for c in picture.getpixel(at)], [*color, 1])]


class PictureTest(ProgramTest):
    def check(self, name, size, model, spacing, *arguments, backends=BACKENDS, share=0.5):
        """Over `share` of the grid is judged."""
        probes = place_probes(size, model, spacing)
        self.assertGreater(len(probes), share * size[0] * size[1] / spacing ** 2)
        for backend in backends:
            with self.subTest(backend):
                done = self.run_program(f"bin/frisket-{name}", "--backend", backend, "--size", "%dx%d" % size,
                                        "--out", f"{backend}.png", *arguments)
                self.assertEqual(done.stdout + done.stderr, "")
                with Image.open(self.folder / f"{backend}.png") as picture:
                    wrong = wrong_probes(picture, probes)
                self.assertEqual(wrong[:5], [], f"{len(wrong)} of {len(probes)} probes are wrong")
