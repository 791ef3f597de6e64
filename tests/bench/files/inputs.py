"""Photos, charts and icons for the benchmark of files. The SVG keeps to what Qt reads: it has no clips."""

import math
import random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

COLORS = ["#ffb454", "#ff6b8b", "#9d7bff", "#5cc8ff", "#4fe0b0"]


def photo(width: int, height: int) -> Image.Image:
    """Detail at every scale, less of the finer, and mostly in brightness; and a sensor's grain."""
    dice = random.Random(width)

    def layer(mode: str, cell: int) -> Image.Image:
        size = (width // cell + 2, height // cell + 2)
        cells = Image.frombytes(mode, size, dice.randbytes(size[0] * size[1] * len(mode)))
        return cells.resize((width, height), Image.Resampling.BICUBIC).convert("RGB")

    picture = layer("RGB", width // 4)
    for mode, cell, weight in [("L", 64, 0.3), ("RGB", 32, 0.1), ("L", 12, 0.15), ("L", 3, 0.08), ("RGB", 1, 0.015)]:
        picture = Image.blend(picture, layer(mode, cell), weight)
    return picture


def series(count: int, width: float, height: float, seed: int) -> list[tuple[float, float]]:
    dice = random.Random(seed)
    return [(width * i / count, height * (0.5 + 0.3 * math.sin(9 * i / count + seed) + dice.uniform(-0.03, 0.03)))
            for i in range(count)]


def chart(width: int, height: int) -> Image.Image:
    """Flat colours, with smooth edges."""
    picture = Image.new("RGB", (2 * width, 2 * height), "white")
    pen = ImageDraw.Draw(picture)
    for x, y in series(40, 2 * width, 2 * height, 0):
        pen.rectangle((x, y, x + width / 25, 2 * height), "#dde3ee")
        pen.text((x, 9), f"{y:.1f}", "black")
    for seed, color in enumerate(COLORS):
        pen.line(series(200, 2 * width, 2 * height, seed), color, 5)
    return picture.reduce(2).convert("RGBA")


def icon(side: int) -> Image.Image:
    """A shaded disc with a soft shadow, on transparency."""
    disc = Image.new("L", (4 * side, 4 * side))
    ImageDraw.Draw(disc).ellipse((side / 2, side / 2, 3.5 * side, 3.5 * side), 255)
    disc = disc.reduce(4)
    ramp = Image.linear_gradient("L").resize(disc.size)
    shadow = disc.filter(ImageFilter.GaussianBlur(side / 20))
    bands = [ImageChops.multiply(band, disc) for band in (ramp, ramp.rotate(90), disc)]
    return Image.merge("RGBA", [*bands, ImageChops.lighter(disc, shadow)])


def svg(side: int, body: str) -> str:
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" viewBox="0 0 {side} {side}" '
            f'font-family="DejaVu Sans">\n{body}</svg>\n')


def svg_icon() -> str:
    return svg(24, '<linearGradient id="g" x2="0" y2="1"><stop stop-color="#5cc8ff"/><stop offset="1" '
               'stop-color="#9d7bff"/></linearGradient>\n<rect x="1" y="1" width="22" height="22" rx="5" '
               'fill="url(#g)"/>\n<path d="M12 5a5 5 0 0 0-5 5c0 3.5-1 4.5-2 6h14c-1-1.5-2-2.5-2-6a5 5 0 0 0-5-5z" '
               'style="fill:#fff;fill-opacity:.9"/>\n<path d="M10 18a2 2 0 0 0 4 0" fill="none" stroke="#fff" '
               'stroke-linecap="round"/>\n')


def svg_labels(count: int) -> str:
    across = math.ceil(math.sqrt(count / 3))
    step = 1000 / across
    return "".join(f'<text x="{i % across * step + 2:.2f}" y="{(i // across + 0.8) * step / 3:.2f}" '
                   f'font-size="{min(step / 4, 14):.0f}">{i * 37 % 10007 / 10}</text>\n' for i in range(count))


def svg_chart(points: int) -> str:
    body = "".join(f'<line x1="0" x2="1000" y1="{y}.5" y2="{y}.5" stroke="#ccc"/>\n' for y in range(0, 1000, 50))
    for seed, color in enumerate(COLORS):
        line = series(points // len(COLORS), 1000, 1000, seed)
        body += (f'<path d="M{"L".join(f"{x:.3f} {y:.3f}" for x, y in line)}" '
                 f'style="fill:none;stroke:{color};stroke-width:1.5;stroke-linejoin:round"/>\n')
        body += "".join(f'<circle cx="{x:.3f}" cy="{y:.3f}" r="3" fill="{color}"/>\n' for x, y in line[::4])
    return svg(1000, body + svg_labels(24))


def svg_map(regions: int) -> str:
    dice = random.Random(regions)
    across = math.ceil(math.sqrt(regions))
    step, body = 1000 / across, ""
    for i in range(regions):
        turns = [(step * dice.uniform(0.45, 0.55), math.tau * k / 36) for k in range(37)]
        points = [f"{r * math.cos(angle):.2f},{r * math.sin(angle):.2f}" for r, angle in turns]
        x, y = (i % across + 0.5) * step, (i // across + 0.5) * step
        body += (f'<g id="r{i}" transform="translate({x:.1f} {y:.1f})">'
                 f'<path d="M{points[0]}C{" ".join(points[1:])}z" fill="{dice.choice(COLORS)}"/></g>\n')
    return svg(1000, body)
