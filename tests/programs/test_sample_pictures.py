"""Each sample on each backend, against a model of its picture. A model gives a point's colour, from 0 to 1."""
import math
import unittest

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageStat

from probes import PictureTest, mix
from programs import BACKENDS

BACKGROUND = (0.08, 0.09, 0.12)
CELL = 614  # Gives panels of 512 pixels: one for each texel.


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def unit(vector):
    return tuple(x / math.hypot(*vector) for x in vector)


def in_panels(columns, cell, panel_model):
    """`panel_model` takes the panel's index and a point from 0 to 1, from the top left."""
    def model(x, y):
        u, v = ((along % cell - cell // 12) / (cell - 2 * (cell // 12)) for along in (x, y))
        return panel_model(int(y // cell * columns + x // cell), u, v) if 0 < u < 1 and 0 < v < 1 else BACKGROUND
    return model


def triangle(x, y):
    units = 7 * math.tan(math.radians(45 / 2)) / 120
    x, y = (x - 200) * units, (120 - y) * units
    inside = abs(y) < 1 and (abs(x - 1.5) < 1 or abs(x + 1.5) < (1 - y) / 2)
    return (inside,) * 3


def letter(x, y):
    ink = (x == 2 and 1 <= y <= 6) or (y == 1 and 2 <= x <= 5) or (y == 3 and 2 <= x <= 4)
    return tuple(c / 255 for c in ((255, 250, 235) if ink else (30 + 30 * x, 40 + 16 * y, 200 - 16 * x)))


def glow(x, y):
    ring = 0.5 + 0.5 * math.cos(0.4 * math.hypot(x - 31.5, y - 31.5))
    return (int(255 * ring) / 255, int(220 * ring) / 255, 60 / 255)


def bilinear(texel, side, u, v):
    (x, across), (y, down) = (divmod(min(max(t * side - 0.5, 0), side - 1), 1) for t in (u, v))
    return mix(*(mix(texel(x, row), texel(x + 1, row), across) for row in (y, y + 1)), down)


def texture(panel, u, v):
    if panel == 1:
        return bilinear(letter, 8, u, v)
    if panel == 2:  # Near the horizon only the last mip level is read. Lower down the level is the driver's choice.
        return [sum(letter(x, y)[c] for x in range(8) for y in range(8)) / 64 for c in range(3)] if v < 0.08 else None
    wrap = {4: lambda i: min(max(i, 0), 7), 5: lambda i: i % 8, 6: lambda i: min(i % 16, 15 - i % 16)}.get(panel)
    if wrap:
        return letter(*(wrap(math.floor(8 * (0.5 + 2.5 * (t - 0.5)))) for t in (u, v)))
    nearest = letter(int(8 * u), int(8 * (1 - v if panel == 3 else v)))
    return mix(nearest, bilinear(glow, 64, u, v), 0.5) if panel == 7 else nearest


def stencil(panel, u, v):
    x, y = 2 * u - 1, 1 - 2 * v
    warm, cool = mix((1, 0.85, 0.2), (0.95, 0.15, 0.45), v), mix((0.3, 0.95, 0.85), (0.25, 0.3, 0.95), v)
    if panel == 0:
        angle = abs((math.atan2(x, y) + math.pi / 5) % (2 * math.pi / 5) - math.pi / 5)  # From the nearest tip.
        edge = math.sin(math.pi / 5) / (math.sin(angle) / 0.475 + math.sin(math.pi / 5 - angle) / 0.95)
        return warm if math.hypot(x, y) < edge else BACKGROUND
    left, right = math.hypot(x + 0.3, y - 0.15) < 0.65, math.hypot(x - 0.3, y + 0.15) < 0.65
    if not left and not right:
        return BACKGROUND
    if panel == 4:
        return cool if x > -0.35 and y < 0.5 else warm
    if panel == 5:
        return cool if right else warm
    return warm if (True, left and right, left != right)[panel - 1] else (0.15, 0.17, 0.22)


def cubes(time, inside_out):
    """Casts a ray at the boxes."""
    angle = 0.6 + 0.2 * time
    eye = (16 * math.sin(angle), 11, 16 * math.cos(angle))
    ahead, right = unit((-eye[0], -12, -eye[2])), (math.cos(angle), 0, -math.sin(angle))
    up = [right[i - 2] * ahead[i - 1] - right[i - 1] * ahead[i - 2] for i in range(3)]
    waves = {(x, z): math.cos(0.9 * math.hypot(x, z) - 2 * time) for x in range(-5, 6) for z in range(-5, 6)}
    step, light = math.tan(math.radians(35 / 2)) / 135, unit((1, 3, 2))

    def model(x, y):
        ray = [a + step * ((x - 240) * r + (135 - y) * u) for a, r, u in zip(ahead, right, up)]
        hits = [(math.inf, BACKGROUND)]
        for (column, row), wave in waves.items():
            if abs((column - eye[0]) * ray[2] - (row - eye[2]) * ray[0]) > 0.6 * math.hypot(ray[0], ray[2]):
                continue
            spans = [sorted((c + side - e) / d for side in (-0.4, 0.4))
                     for c, e, d in zip((column, 0.8 * wave, row), eye, ray)]
            enter, leave = max((s[0], i) for i, s in enumerate(spans)), min((s[1], i) for i, s in enumerate(spans))
            if enter[0] < leave[0]:
                distance, axis = leave if inside_out else enter
                shade = 0.6 + 0.5 * math.copysign(light[axis], ray[axis] if inside_out else -ray[axis])
                hits.append((distance, [shade * c for c in (0.6 + 0.4 * wave, 0.6, 0.6 - 0.4 * wave)]))
        return min(hits)[1]
    return model


def offscreen(time):
    spheres = [((0.2, 0.6, 1), 0.36, 0.38, 0.28), ((1, 0.3, 0.4), 0.68, 0.7, 0.22),
               ((1, 0.8, 0.2), 0.5 + 0.27 * math.cos(time), 0.5 - 0.27 * math.cos(time), 0.13)]

    def model(panel, u, v):
        if panel == 2 and max(abs(u - 0.5), abs(v - 0.5)) > 0.475:
            return model(0, 0.5, 0.5)
        paint, normal = (0.2, 0.22, 0.3), (0, 0, 1)
        for color, x, y, radius in spheres:
            rim = math.hypot(u - x, v - y) / radius
            if rim < 1:
                paint, normal = color, ((u - x) / radius, (y - v) / radius, math.sqrt(1 - rim * rim))
        stored = [round(127.5 + 127.5 * n) / 255 for n in normal]
        light = max(dot(unit([2 * n - 1 for n in stored]), unit((-1, 2, 2))), 0)
        lit = [c * (0.25 + 0.75 * light) + 0.4 * light ** 40 for c in paint]
        return (paint, stored, lit)[panel]
    return model


def julia():
    def escape(x, y):
        z, steps = 3.2 * complex((x + 0.5) / 512 - 0.5, (y + 0.5) / 512 - 0.5), 0
        while steps < 48 and abs(z) < 2:
            z, steps = z * z + complex(-0.8, 0.2), steps + 1
        return steps
    field = [escape(x, y) for y in range(512) for x in range(512)]
    heights = [math.log2(field.count(steps) + 1) / 17 for steps in range(48)]

    def palette(steps):
        t = math.sqrt(steps / 48)
        wave = [0.6 + 0.4 * math.cos(2 * math.pi * (t + phase)) for phase in (0.1, 0.25, 0.45)]
        return mix((0.1, 0.14, 0.4), wave, t * t)

    def model(panel, u, v):
        if panel == 0:
            return palette(field[int(512 * v) * 512 + int(512 * u)])
        bar, across = divmod(48 * u, 1)
        return palette(bar) if across < 0.8 and 1 - v < heights[int(bar)] else BACKGROUND
    return model


def embed(x, y):
    """The program's backdrop, then Frisket's triangle with its red corner up, then the program's band."""
    x, y = (x - 240) / 135, (135 - y) / 135
    turns = (math.radians(120 * corner) for corner in range(3))
    weights = tuple((1 + 2 * (x * math.sin(turn) + y * math.cos(turn)) / 0.8) / 3 for turn in turns)
    color = weights if min(weights) > 0 else (0.2, 0.2, 0.4)
    return mix(color, (1, 1, 1), 0.6) if -0.6 < y < -0.2 else color


class Pictures(PictureTest):
    def test_triangle(self):
        self.check("triangle", (400, 240), triangle, 5)

    def test_texture(self):
        self.check("texture", (960, 480), in_panels(4, 240, texture), 9)

    def test_stencil(self):
        self.check("stencil", (540, 360), in_panels(3, 180, stencil), 5)

    def test_cube_half_a_second_in(self):
        self.check("cube", (480, 270), cubes(0.5, False), 13, "--frames", "31")

    def test_cube_with_front_faces_culled(self):
        self.check("cube", (480, 270), cubes(0, True), 13, "--cull-front")

    def test_cube_edges_are_multisampled(self):
        self.run_program("bin/frisket-cube", "--size", "480x270", "--out", "cube.png")
        with Image.open(self.folder / "cube.png") as picture:
            flat_colors = 1 + 3 * len({x * x + z * z for x in range(6) for z in range(6)})
            self.assertGreater(len(set(picture.getdata())), 4 * flat_colors)

    def test_offscreen_reads_back_the_sphere_that_has_reached_the_centre(self):
        self.check("offscreen", (3 * CELL, CELL), in_panels(3, CELL, offscreen(0)), 14)
        self.check("offscreen", (3 * CELL, CELL), in_panels(3, CELL, offscreen(1.25)), 14, "--frames", "76")

    def test_embed_lies_between_the_programs_own_drawing(self):
        self.check("embed", (480, 270), embed, 5, backends=["gl", "gles"])

    def test_embed_refuses_a_backend_that_is_not_gl(self):
        self.assert_one_message(self.run_program("bin/frisket-embed", "--backend", "vulkan", status=1), "gl or gles")

    def test_text_has_the_headline_that_pillow_draws_and_is_the_same_on_every_backend(self):
        font = "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"
        large = Image.new("L", (8 * 960, 8 * 120))
        for word, x in (("Painted", 36), ("Clipped", 660)):
            ImageDraw.Draw(large).text((8 * x, 8 * 88), word, 255, ImageFont.truetype(font, 8 * 56), "ls")
        cover = large.reduce(8)
        pictures = []
        for backend in BACKENDS:
            self.run_program("bin/frisket-text", "--backend", backend, "--font", font, "--out", "text.png")
            with Image.open(self.folder / "text.png") as opened:
                pictures.append(opened.convert("RGB"))
            self.assertLess(max(ImageStat.Stat(ImageChops.difference(pictures[0], pictures[-1])).mean), 0.1)

        # Amber and rose are both full red, and the clip's three colours are all far from the background.
        for x in [*range(330), *range(640, 960)]:
            for y in range(120):
                color, share = [c / 255 for c in pictures[0].getpixel((x, y))], cover.getpixel((x, y)) / 255
                if x < 330:
                    self.assertAlmostEqual(color[0], BACKGROUND[0] + (1 - BACKGROUND[0]) * share, delta=0.25)
                elif share in (0, 1):
                    self.assertEqual(math.dist(color, BACKGROUND) > 0.4, share == 1, (x, y))

    def test_text_names_a_file_that_is_no_font(self):
        (self.folder / "notes.ttf").write_text("not a font")
        done = self.run_program("bin/frisket-text", "--font", "notes.ttf", "--out", "a.png", status=1)
        self.assert_one_message(done, "notes.ttf", "not a TrueType")

    def test_compute(self):
        self.check("compute", (2 * CELL, CELL), in_panels(2, CELL, julia()), 7)

    def test_compute_is_refused_clearly_on_gl_3_3(self):
        old = {"GALLIUM_DRIVER": "softpipe", "LIBGL_ALWAYS_SOFTWARE": "1"}
        done = self.run_program("bin/frisket-compute", "--backend", "gl", "--out", "a.png", status=1, env=old)
        self.assert_one_message(done, "no compute programs")


if __name__ == "__main__":
    unittest.main()
