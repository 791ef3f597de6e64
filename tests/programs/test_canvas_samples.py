"""The canvas's samples, against models worked out from their geometry. Text depends on the fonts, and is left out."""
import math
import unittest

from PIL import Image, ImageChops

from probes import PictureTest, mix


def rgb(value):
    return tuple((value >> shift & 255) / 255 for shift in (16, 8, 0))


NIGHT, CARD, RULE, WHITE = rgb(0x14171F), rgb(0x1E222D), rgb(0x2E3444), (1, 1, 1)
AMBER, ROSE, VIOLET, SKY, MINT = map(rgb, (0xFFB454, 0xFF6B8B, 0x9D7BFF, 0x5CC8FF, 0x4FE0B0))


def outside(x, y, left, top, width, height, radius=0):
    """The distance beyond a rounded rectangle; negative within it."""
    u, v = abs(x - left - width / 2) - width / 2 + radius, abs(y - top - height / 2) - height / 2 + radius
    return math.hypot(max(u, 0), max(v, 0)) + min(max(u, v), 0) - radius


def winding(x, y, points):
    return sum((1 if y1 > y0 else -1) for (x0, y0), (x1, y1) in zip(points, points[1:] + points[:1])
               if (y0 <= y) != (y1 <= y) and x0 + (y - y0) * (x1 - x0) / (y1 - y0) > x)


def from_line(x, y, points):
    def from_segment(a, b):
        along = ((complex(x, y) - a) / (b - a)).real
        return abs(complex(x, y) - a - min(max(along, 0), 1) * (b - a))
    return min(from_segment(complex(*a), complex(*b)) for a, b in zip(points, points[1:]))


def ramp(t, *stops):
    t = min(max(t, stops[0][0]), stops[-1][0])
    return next(mix(c0, c1, (t - t0) / (t1 - t0)) for (t0, c0), (t1, c1) in zip(stops, stops[1:]) if t <= t1)


def on_cards(cards, elsewhere):
    """`cards` maps a column, row and span to a model of that card's picture."""
    def model(x, y):
        for (column, row, span), card in cards.items():
            u, v = x - 16 - 236 * column, y - 60 - 240 * row
            if outside(u, v, 0, 0, 236 * span - 16, 224, 12) < 0:
                return card(u, v) if v < 180 else None
        return elsewhere(x, y)
    return model


def doubled(model):
    return lambda x, y: model(x / 2, y / 2)


# ---- shapes ----

def fills(x, y):
    star = [(30 * math.sin(0.8 * math.pi * i), -30 * math.cos(0.8 * math.pi * i)) for i in range(5)]
    if outside(x, y, 17, 100, 56, 52) < 0:
        return ROSE if math.hypot(x - 45, y - 128) < 12 else None
    shapes = [(outside(x, y, 20, 28, 50, 50, 12) < 0, SKY), (math.hypot(x - 110, y - 53) < 26, MINT),
              (math.hypot((x - 175) / 28, (y - 53) / 18) < 1, VIOLET), (winding(x - 110, y - 128, star), AMBER),
              (winding(x - 175, y - 128, star) % 2, AMBER)]
    return next((color for inside, color in shapes if inside), CARD)


def strokes(x, y):
    """Each segment of a zigzag runs 40 units along (0.8, -0.6) or (0.8, 0.6)."""
    row, y = divmod(y - 16, 48)
    if not 0 <= row < 3:
        return None
    points = [(30 + 32 * i, 12 if i % 2 else 36) for i in range(6)]
    distance = from_line(x, y, points)
    if distance < 1.5:
        return None
    inside = distance < 8
    if row != 1:
        cap = 8 if row == 2 else 0
        across = min(max(int((x - 30) // 32), 0), 4)
        slope = 0.6 if across % 2 else -0.6
        inside = abs((y - points[across][1]) * 0.8 - (x - points[across][0]) * slope) < 8
        inside &= -cap < (x - 30) * 0.8 - (y - 36) * 0.6 and (x - 190) * 0.8 - (y - 12) * 0.6 < cap
        inside &= row == 0 or not 46 < x < 174 or abs(y - 24) < 12 + 8 * 0.8
    return mix(CARD, (AMBER, ROSE, SKY)[int(row)], 0.8) if inside else CARD


KNOT = [(21 * (math.sin(t) + 2 * math.sin(2 * t)), 21 * (math.cos(t) - 2 * math.cos(2 * t)))
        for t in (2 * math.pi * i / 240 for i in range(241))]


def dashes(x, y):
    """The trefoil has three equal lobes, so the long dash, from 5% to 45% of it, covers about those points."""
    x, y = x - 110, y - 92
    if math.hypot(x, y) > 70:
        return None if math.hypot(x, y) < 79 else CARD
    if from_line(x, y, KNOT[22:92]) < 3.5:
        return MINT
    return CARD if from_line(x, y, KNOT[::3]) > 8 else None


def gradients(x, y):
    if outside(x, y, 30, 18, 68, 68, 16) < 0:
        return ramp((x - 30 + y - 18) / 136, (0, AMBER), (0.5, ROSE), (1, VIOLET))
    if math.hypot(x - 156, y - 52) < 35:  # The circle at t has its centre at (144, 38) + t (12, 14), and radius 36 t.
        u, v, a = x - 144, y - 38, 36 ** 2 - 12 ** 2 - 14 ** 2
        b = 12 * u + 14 * v
        return ramp((math.sqrt(b * b + a * (u * u + v * v)) - b) / a, (0, WHITE), (0.35, SKY), (1, rgb(0x23308F)))
    if abs(math.hypot(x - 64, y - 132) - 27) < 8:
        turn = math.atan2(y - 132, x - 64) / (2 * math.pi) % 1
        return ramp(5 * turn, *enumerate((AMBER, ROSE, VIOLET, SKY, MINT, AMBER)))
    if outside(x, y, 122, 98, 68, 68, 16) < 0:
        return mix(rgb(0x1B5E8C), MINT, abs(math.hypot(x - 122, y - 166) / 12 % 2 - 1))
    return CARD


def patterns(x, y):
    if y > 84:
        return None
    if outside(x, y, 14, 16, 192, 64, 8) > 0:
        return CARD
    u, v = abs((x - 14) % 32 - 16), abs((y - 16) % 32 - 16)
    depth = 16 - max(math.hypot(u, v), math.hypot(16 - u, 16 - v))
    return None if abs(depth) < 1 else AMBER if depth > 0 else rgb(0x4634A0)


def blend(mode, under, over):
    """W3C Compositing and Blending, sections 10.1 and 10.2."""
    def hard_light(b, s):
        return 2 * b * s if s <= 0.5 else 1 - 2 * (1 - b) * (1 - s)

    def soft_light(b, s):
        lifted = math.sqrt(b) if b > 0.25 else ((16 * b - 12) * b + 4) * b
        return b - (1 - 2 * s) * b * (1 - b) if s <= 0.5 else b + (2 * s - 1) * (lifted - b)

    def luminosity(c):
        return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]

    def lit(c, like):
        level = luminosity(like)
        offsets = [v - luminosity(c) for v in c]
        shrink = min(1, level / -min(offsets), (1 - level) / max(offsets))
        return [level + shrink * offset for offset in offsets]

    def saturated(c, like):
        return [(v - min(c)) * (max(like) - min(like)) / (max(c) - min(c)) for v in c]

    separable = [lambda b, s: s, lambda b, s: b * s, lambda b, s: b + s - b * s, lambda b, s: hard_light(s, b), min,
                 max, lambda b, s: min(1, b / (1 - s)) if s < 1 else 1, lambda b, s: 1 - min(1, (1 - b) / s),
                 hard_light, soft_light, lambda b, s: abs(b - s), lambda b, s: b + s - 2 * b * s]
    if mode < 12:
        return [separable[mode](b, s) for b, s in zip(under, over)]
    return (lit(saturated(over, under), under), lit(saturated(under, over), under), lit(over, under),
            lit(under, over))[mode - 12]


def blend_modes(x, y):
    (column, x), (row, y) = divmod(x - 15, 54), divmod(y - 16, 80)
    if y > 56:
        return None
    if not (0 <= column < 8 and 0 <= row < 2) or outside(x, y, 0, 0, 48, 54, 8) > 0:
        return CARD
    under = mix(rgb(0x9BE8FF), rgb(0x3B2A9E), y / 54)
    return blend(int(8 * row + column), under, rgb(0xFF8A3D)) if math.hypot(x - 24, y - 27) < 19 else under


def shadows(x, y):
    """Away from its corners, a box's shadow is a product of error functions."""
    if outside(x, y, 14, 16, 192, 80, 8) > 0:
        return None
    color = rgb(0xE9ECF3)
    for left, lift in ((28, 1), (88, 4), (148, 7)):
        distance = outside(x, y, left, 31, 44, 44, 10)
        if distance < 0:
            return WHITE
        if distance < 3 * lift + 1 and (lift == 1 or min(abs(x - left - 22), abs(y - 53 - lift)) > 5):
            return None
        across, down = ((math.erf(t / lift / 2 ** 0.5) - math.erf((t - 44) / lift / 2 ** 0.5)) / 2
                        for t in (x - left, y - 31 - lift))
        color = mix(color, rgb(0x1A2550), 0.45 * across * down)
    return color


shapes = on_cards({(0, 0, 1): fills, (1, 0, 1): strokes, (2, 0, 1): dashes, (3, 0, 1): gradients, (0, 1, 1): patterns,
                   (1, 1, 2): blend_modes, (3, 1, 1): shadows}, lambda x, y: NIGHT if y > 50 or x > 600 else None)


# ---- layers ----

def cube(x, y, time):
    """Casts a ray at the cube, in its own space. False for a miss."""
    def turned(v):
        pitch, yaw = 0.55 + 0.2 * math.sin(time), 0.7 + 0.6 * time
        yz = complex(v[1], v[2]) * complex(math.cos(pitch), -math.sin(pitch))
        zx = complex(yz.imag, v[0]) * complex(math.cos(yaw), -math.sin(yaw))
        return zx.imag, yz.real, zx.real
    step = math.tan(math.radians(20)) / 220
    eye, ray = turned((0, 0, 8)), turned((x * step, -y * step, -1))
    spans = [sorted((side - e) / d for side in (-1, 1)) for e, d in zip(eye, ray)]
    distance, axis = max((span[0], i) for i, span in enumerate(spans))
    if distance > min(span[1] for span in spans):
        return False
    u, v = (eye[i % 3] + distance * ray[i % 3] for i in (axis + 1, axis + 2))
    paint = ((1, 0.42, 0.55), (1, 0.71, 0.33), (0.36, 0.78, 1))[axis]
    return [c * (0.8 + 0.1 * (u + v)) for c in paint] if max(abs(u), abs(v)) < 0.9 else None


def star_and_motes(time, motes_time):
    star = [(r * math.sin(0.2 * math.pi * i), -r * math.cos(0.2 * math.pi * i)) for i, r in enumerate([200, 104] * 5)]
    near = {}
    for i in range(5000):
        distance, angle = 11 * math.sqrt(i), math.pi * (3 - math.sqrt(5)) * i + 0.03 * motes_time
        x, y = 244 + distance * math.cos(angle), 276 + distance * math.sin(angle)
        rise = min(max((y - 10) / 140, 0), 1)
        color = mix(NIGHT, (SKY, VIOLET, ROSE)[i % 3], 0.4 * rise * rise * (3 - 2 * rise))
        for cell in {((x + dx) // 10, (y + dy) // 10) for dx in (-5, 5) for dy in (-5, 5)}:
            near.setdefault(cell, []).append((x, y, 2.5 + 1.5 * math.sin(distance / 40 - motes_time), color))

    def model(x, y):
        u, v = x - 244, y - 276
        if y < 52 or outside(u, v, -130, 200, 260, 48) < 1 or from_line(u, v, star + star[:1]) < 2.5:
            return None
        if winding(u, v, star):
            hit = cube(u, v, time)
            return mix(rgb(0x5A3FD0), rgb(0x1D1850), math.hypot(u, v) / 200) if hit is False else hit
        return next((color for cx, cy, radius, color in near.get((x // 10, y // 10), [])
                     if math.hypot(x - cx, y - cy) < radius), NIGHT)
    return model


def layers(time, motes_time):
    def sunset(x, y):
        hills = [(0, 110), (0, 78), (40, 52), (62, 74), (74, 66), (112, 98), (140, 98), (178, 70), (220, 92),
                 (220, 110)]
        if winding(x, y, hills):
            return rgb(0x241A5C)
        return rgb(0xFFE3A3) if math.hypot(x - 120, y - 68) < 24 else mix(rgb(0x3B2A9E), ROSE, (y - 16) / 86)

    def water(x, y):
        depth = y - 102
        if outside(x, y, 14, 16, 192, 152, 8) > 0:
            return CARD
        if depth < 0:
            return sunset(x, y)
        x += 0.14 * depth * math.sin(8 * math.sqrt(depth) - 3 * time)
        around = {sunset(x + dx, 102 - depth + dy)[2] // 0.03 for dx in (-1, 1) for dy in (-1, 1)}
        return [c * k for c, k in zip(sunset(x, 102 - depth), (0.85, 0.7, 0.8))] if len(around) == 1 else None

    def filters(x, y):
        if y < 103:
            return None
        u, v = x - (64 if x < 110 else 156), y - 134
        for cx, cy, color in ((14, 11, SKY), (-14, 11, ROSE), (0, -11, AMBER)):
            if math.hypot(u - cx, v - cy) < 19:
                return [0.3 * color[0] + 0.6 * color[1] + 0.1 * color[2]] * 3 if x < 110 else mix(CARD, color, 0.5)
        return CARD

    def mask(x, y):
        bar = (x - 14) // 8
        reach = 46 + 30 * math.sin(0.7 * bar + 2 * time)
        if not 0 <= bar < 24 or outside(x, y, 15 + 8 * bar, 92 - reach, 6, 2 * reach, 3) > 0:
            return CARD
        shown = min(max((1 - math.hypot((x - 110) / 100, (y - 92) / 76)) / 0.7, 0), 1)
        return mix(CARD, ramp(x, (30, MINT), (190, VIOLET)), shown)

    def gear(x, y):
        radius, u, v = math.hypot(x - 110, y - 92), x / 28, y / 28
        if not 24 < radius < 55:
            return CARD if radius < 20 or radius > 76 else None
        wave = math.sin(u + math.sin(v + time)) + math.sin(v + math.sin(u - time))
        return [mean + swing * math.cos(1.5 * wave + phase)
                for mean, swing, phase in ((0.65, 0.35, 0), (0.62, 0.25, 2.2), (0.8, 0.2, 3.6))]

    return on_cards({(2, 0, 1): water, (3, 0, 1): filters, (2, 1, 1): mask, (3, 1, 1): gear},
                    star_and_motes(time, motes_time))


# ---- dashboard ----

def reading(channel, at):
    return 0.5 + sum(size * math.sin(rate * at + 1.7 * channel * (i + 1))
                     for i, (size, rate) in enumerate(((0.26, 0.21), (0.15, 0.57), (0.07, 1.63))))


def dashboard(time):
    def traffic(x, y):
        if y % 40 < 2 or 330 < x < 508:  # The rules; the cursor and its card.
            return None
        color, at = CARD, time - 60 + x / 10.4
        for channel, paint in ((1, VIOLET), (0, SKY)):
            below = y - 160 * (1 - reading(channel, at))
            if abs(below) < 8:
                return None
            color = mix(color, paint, 0.35 * (1 - y / 160)) if below > 0 else color
        return color

    def ring(x, y):
        percent = 50 * math.atan2(-x, y) / math.pi + 50
        if abs(math.hypot(x, y) - 66) > 8:
            return CARD if math.hypot(x, y) > 52 else None
        return next((color for start, end, color in ((0, 42, SKY), (42, 70, VIOLET), (70, 89, MINT), (89, 100, AMBER))
                     if start + 2.4 < percent < end - 2.4), None)

    def table(x, y):
        if outside(x, y, 0, 0, 656, 164, 10) > 0:
            return CARD
        row, y = divmod(y + round(412 * (0.5 - 0.5 * math.cos(0.3 * time))), 36)
        load = reading(10 + row, time)
        if outside(x, y, 290, 15, 130 * load, 6, 3) < 0:
            return AMBER if load > 0.62 else MINT
        if outside(x, y, 290, 15, 130, 6, 3) < 0:
            return RULE
        return (NIGHT if row % 2 else rgb(0x191C26)) if 252 < x < 456 or (abs(y - 18) > 13 and x < 640) else None

    def bars(x, y):
        hour = x * 12 // 266
        share = (160 - y) / (160 * (0.3 + 0.7 * reading(7, 2 * hour)))
        if abs(x - round(266 * (hour + 0.5) / 12)) > 7 or share > 1.03:
            return CARD if y % 40 > 2 else None
        return MINT if share < 0.71 else AMBER if 0.75 < share < 0.91 else None

    def model(x, y):
        for panel, *rect in ((traffic, 266, 238, 624, 160), (table, 234, 522, 656, 164), (bars, 980, 506, 266, 160)):
            if outside(x, y, *rect) < 0:
                return panel(x - rect[0], y - rect[1])
        if outside(x, y, 234, 686, 656, 16) < 0:  # Where the table's last row would spill.
            return CARD
        if outside(x, y, 930, 236, 180, 190) < 0:
            return ring(x - 1020, y - 324)
        if x < 200:
            return CARD if 340 < y < 620 and x > 16 else None
        cards = [(216 + 266 * i, 72, 250, 96) for i in range(4)]
        cards += [(left, top, width, 252) for left, width in ((216, 692), (924, 340)) for top in (184, 452)]
        return NIGHT if (y > 56 or 400 < x < 980) and all(outside(x, y, *card, 12) > 0 for card in cards) else None
    return model


class CanvasSamples(PictureTest):
    def test_shapes(self):
        self.check("shapes", (960, 540), shapes, 7)

    def test_shapes_at_twice_the_scale_and_centred(self):
        self.check("shapes", (2020, 1080), doubled(lambda x, y: shapes(x - 25, y)), 15, backends=["vulkan"])

    def test_layers(self):
        self.check("layers", (960, 540), layers(0, 0), 7)

    def test_layers_at_twice_the_scale_once_they_have_moved(self):
        self.check("layers", (1920, 1080), doubled(layers(11 / 60, 9 / 60)), 15, "--frames", "12", backends=["gl"])

    def test_the_background_moves_in_every_third_frame_unless_the_cache_is_off(self):
        def corner(frames, *options):
            self.run_program("bin/frisket-layers", "--frames", str(frames), "--out", "a.png", *options)
            with Image.open(self.folder / "a.png") as picture:
                return picture.convert("RGB").crop((0, 400, 100, 540))
        first = corner(1)
        moved = [bool(ImageChops.difference(first, later).getbbox())
                 for later in (corner(3), corner(4), corner(2, "--no-cache"))]
        self.assertEqual(moved, [False, True, True])

    def test_dashboard_once_it_has_scrolled(self):
        self.check("dashboard", (1280, 720), dashboard(0.5), 7, "--frames", "31", share=0.35)

    def test_any_size_can_be_drawn(self):
        for name in ("shapes", "layers", "dashboard"):
            for size in ("1x1", "333x77"):
                self.run_program(f"bin/frisket-{name}", "--size", size, "--frames", "2", "--out", "a.png")
                with Image.open(self.folder / "a.png") as picture:
                    self.assertEqual(picture.getchannel("A").getextrema(), (255, 255))


if __name__ == "__main__":
    unittest.main()
