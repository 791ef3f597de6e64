"""Pictures of SVG files: against librsvg, and against plainer files that the specification says are the same."""
import subprocess
import unittest
from statistics import NormalDist

from PIL import ImageChops, ImageFilter
from programs import BACKENDS
from svg_files import data_url, svg
from svg_program import PROGRAM, SvgTest, picture_bytes

STOPS = ('<stop stop-color="red"/><stop offset="60%" stop-color="blue" stop-opacity=".5"/>'
         '<stop offset="1" stop-color="gold"/>')
BOX = '<rect x="20" y="20" width="60" height="50" {}/>'
PAGE = '<rect width="100" height="100" fill="teal" {}/>'
STAR = "M50 8 75 88 10 38h80L25 88z"
ARROW = ('<marker id="m" viewBox="0 0 10 10" refX="5" refY="5" markerWidth="6" markerHeight="6" {}>'
         '<path d="M0 0l10 5L0 10" {}/></marker>')
INNER = svg('<circle cx="10" cy="5" r="7" fill="red"/>', 'viewBox="0 0 20 10"').encode()

LIKE_LIBRSVG = {
    "shapes": '<g fill="gold" stroke="navy" stroke-width="4"><rect x="5" y="5" width="40" height="20" rx="15"/>'
              '<ellipse cx="70" cy="20" rx="20" ry="10"/><polyline points="10 50 30 90 50 50" stroke-linejoin="round"/>'
              '<circle cx="75%" cy="70%" r="15%" stroke-dasharray="9 3" stroke-dashoffset="2" '
              'paint-order="stroke"/></g>',
    "linear": f'<linearGradient id="a" spreadMethod="reflect" x2=".5">{STOPS}</linearGradient>'
              '<linearGradient id="b" href="#a" gradientTransform="rotate(30)"/>' + BOX.format('fill="url(#b)"'),
    "radial": f'<radialGradient id="a" gradientUnits="userSpaceOnUse" fx="40" fr="5" r="40%">{STOPS}</radialGradient>'
              + BOX.format('fill="url(#a)" fill-opacity=".8"'),
    "pattern": '<pattern id="a" x="5" width="20" height="20" patternUnits="userSpaceOnUse" viewBox="0 0 2 2">'
               '<circle cx="1" cy="1" r="1.1" fill="red"/></pattern>' + BOX.format('fill="url(#a)"'),
    "clip by box": '<clipPath id="a" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".5"/></clipPath>'
                   + BOX.format('clip-path="url(#a)"') + '<rect width="20" height="30" clip-path="url(#a)"/>',
    "mask": f'<linearGradient id="g">{STOPS}</linearGradient><mask id="a" x=".2" width=".6">'
            + BOX.format('fill="url(#g)"') + "</mask>" + PAGE.format('mask="url(#a)"'),
    "markers": ARROW.format('orient="auto"', 'fill="context-stroke"')
               + '<path d="M15 80C9 9 50 9 50 50L70 20V70" fill="none" stroke="red" '
               'stroke-width="2" style="marker:url(#m)"/>',
    "viewports": '<symbol id="s" viewBox="0 0 10 10" preserveAspectRatio="xMaxYMax">'
                 '<circle cx="5" cy="5" r="5"/></symbol>'
                 '<use href="#s" x="5" y="5" width="50" height="30" fill="red"/>'
                 '<svg x="50" y="50" width="40" height="40" viewBox="0 0 2 1"><circle r="100%"/></svg>',
    "groups": '<g opacity=".5">' + BOX.format('fill="red"') + '<circle cx="70" cy="70" r="20"/></g>'
              '<circle cx="30" cy="30" r="25" fill="gold" style="mix-blend-mode:difference"/>',
    "images": f'<image x="5" y="5" width="40" height="20" href="{data_url(picture_bytes("red"))}"/>'
              f'<image x="50" y="5" width="40" height="20" preserveAspectRatio="none" '
              f'href="{data_url(picture_bytes("blue", "JPEG"), "image/jpeg")}"/>',
    "text": '<g font-family="DejaVu Sans" font-size="20"><text x="50" y="30" text-anchor="middle"> a  '
            '<tspan font-weight="bold" fill="red">H</tspan> <tspan dy="5">i</tspan> </text>'
            '<text x="95" y="70" style="font: 25px DejaVu Serif" text-anchor="end" letter-spacing="0">End</text></g>',
}

SHADOW = '<filter id="f" width="2" height="2">{}</filter>' + BOX.format('fill="teal" filter="url(#f)"')
RED_SHADOW = SHADOW.format('<feDropShadow dx="6" dy="8" flood-color="red" flood-opacity=".5"/>')
MOVED = '<feGaussianBlur stdDeviation="2" {}/><feOffset dx="6" dy="8" result="moved"/>'
LETTERS = '<text font-size="30" font-family="DejaVu Sans" {}>{}</text>'

ALIKE = {
    "clip union": (f'<clipPath id="a"><path d="{STAR}" clip-rule="evenodd"/><circle cx="50" cy="30" r="20"/></clipPath>'
                   + PAGE.format('clip-path="url(#a)"'),
                   f'<g fill="teal"><path d="{STAR}" fill-rule="evenodd"/><circle cx="50" cy="30" r="20"/></g>'),
    "sliced symbol": ('<symbol id="s" viewBox="1 1 2 2" preserveAspectRatio="xMinYMax slice">'
                      '<rect y="2" width="9" height="9"/></symbol><use href="#s" x="20" width="60" height="50"/>',
                      '<rect x="20" y="20" width="60" height="30"/>'),
    "closed marker": ('<marker id="m" orient="auto" overflow="visible"><path d="M0-3h30v6H0"/></marker>'
                      '<path d="M50 50h30v30H50z" fill="none" marker-start="url(#m)"/>',
                      '<path d="M0-3h30v6H0" transform="translate(50 50) rotate(-45)"/>'),
    "clip on clip": ('<clipPath id="a"><rect x="20" width="60" height="99"/></clipPath>'
                     '<clipPath id="b" clip-path="url(#a)" '
                     'transform="translate(9 20)"><rect width="99" height="50"/></clipPath>'
                     + PAGE.format('clip-path="url(#b)"'),
                     BOX.format('fill="teal"')),
    "css clips": (PAGE.format('clip-path="inset(20px 20% 30px)"'), BOX.format('fill="teal"')),
    "css circle": (BOX.format('clip-path="circle(at 25% center) fill-box"'),
                   '<circle cx="35" cy="45" r="15"/>'),
    "inkscape shadow": (SHADOW.format('<feFlood flood-color="red" flood-opacity=".5"/>'
                                      '<feComposite in2="SourceGraphic" operator="in"/>'
                                      + MOVED.format("") + '<feComposite in="SourceGraphic" in2="moved"/>'),
                        RED_SHADOW),
    "merged shadow": (SHADOW.format(MOVED.format('in="SourceAlpha"')
                                    + '<feColorMatrix values="0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 .5 0"/>'
                                    '<feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge>'), RED_SHADOW),
    "css shadow": (BOX.format('fill="teal" filter="drop-shadow(6px 8px 2px #ff000080)"'), RED_SHADOW),
    "svg image": (f'<image x="20" y="20" width="60" href="{data_url(INNER, "image/svg+xml")}"/>',
                  '<svg x="20" y="20" width="60" height="30"><circle cx="30" cy="15" r="21" fill="red"/></svg>'),
    "context gradient": (f'<linearGradient id="g">{STOPS}</linearGradient>'
                         '<defs><rect id="r" x="10" y="10" width="30" height="25" '
                         'transform="scale(2)" fill="context-fill"/></defs><use href="#r" fill="url(#g)"/>',
                         f'<linearGradient id="g">{STOPS}</linearGradient>' + BOX.format('fill="url(#g)"')),
    "marker on an arc": ('<marker id="m" overflow="visible"><circle r="5"/></marker>'
                         '<path d="M10 50a20 20 0 1 1 40 0h30" fill="none" marker-mid="url(#m)"/>',
                         '<circle cx="50" cy="50" r="5"/>'),
    "path length": ('<path d="M0 50h100" stroke="red" stroke-width="9" pathLength="10" stroke-dasharray="2 1"/>',
                    '<path d="M0 50h20m10 0h20m10 0h20m10 0h10" stroke="red" stroke-width="9"/>'),
    "placed letters": (LETTERS.format('x="10 50" y="40" dy="0 30" rotate="0 90"', "AB"),
                       LETTERS.format('x="10" y="40"', "A")
                       + LETTERS.format('transform="translate(50 70) rotate(90)"', "B")),
    "overhanging letter": ('<filter id="f" x="0" width="1"><feOffset/></filter>'
                           + LETTERS.format('x="30" y="40" font-style="italic" filter="url(#f)"', "jf"),
                           LETTERS.format('x="30" y="40" font-style="italic"', "jf")),
    # Text is measured only where a clip, say, might need its box.
    **{f"anchor at the {anchor}": (LETTERS.format(place, "Fit"),
                                   LETTERS.format(f'{place} clip-path="inset(-50%)"', "Fit"))
       for anchor in ("start", "middle", "end")
       for place in [f'x="50" y="40" dx="3" text-anchor="{anchor}" dominant-baseline="central"']},
    "text clip": ('<clipPath id="c">' + LETTERS.format('x="10" y="40"', "Clip") + "</clipPath>"
                  + PAGE.format('clip-path="url(#c)"'),
                  LETTERS.format('x="10" y="40" fill="teal"', "Clip")),
}


def largest_difference(first, second):
    """Of premultiplied channels, over 5 by 5 pixels. An edge of full contrast that is a pixel off gives 51."""
    channels = zip(first.convert("RGBa").split(), second.convert("RGBa").split())
    return max(ImageChops.difference(*(channel.filter(ImageFilter.BoxBlur(2)) for channel in pair)).getextrema()[1]
               for pair in channels)


def spread(pixel, start, end, deviation):
    """The alpha at a pixel of an opaque band that is blurred."""
    gaussian = NormalDist(pixel + 0.5, deviation)
    return 255 * (gaussian.cdf(end) - gaussian.cdf(start))


class Pictures(SvgTest):
    def assert_alike(self, name, got, wanted):
        with self.subTest(name):
            self.assertIsNotNone(wanted.getbbox())
            self.assertLess(largest_difference(got, wanted), 26)

    def test_agree_with_librsvg_on_every_backend(self):
        files = {f"{name}.svg": svg(body) for name, body in LIKE_LIBRSVG.items()}
        drawn = {backend: self.convert(files, "--width", "200", backend=backend) for backend in BACKENDS}
        for name in files:
            subprocess.run(["rsvg-convert", name, "-w", "200", "-o", "wanted.png"], cwd=self.folder, check=True)
            for backend, (pictures, messages) in drawn.items():
                self.assertEqual(messages, "")
                self.assert_alike(f"{name} on {backend}", pictures[name], self.picture("wanted.png"))

    def test_agree_with_plainer_files(self):
        files = {f"{name} {i}.svg": svg(body) for name, pair in ALIKE.items() for i, body in enumerate(pair)}
        pictures, messages = self.convert(files, "--width", "200")
        self.assertEqual(messages, "")
        for name in ALIKE:
            self.assert_alike(name, pictures[f"{name} 0.svg"], pictures[f"{name} 1.svg"])

    def test_blurs_and_shadows_are_gaussians_within_the_filter_region(self):
        blur = '<filter id="f" x="0" width="2" y="-1" height="3"><feGaussianBlur stdDeviation="4 1"/></filter>'
        pictures, _ = self.convert({"blur.svg": svg(blur + BOX.format('filter="url(#f)"')),
                                    "shadow.svg": svg(RED_SHADOW)})
        for at in range(10, 100):
            across = spread(at, 20, 80, 4) if at >= 20 else 0
            self.assertAlmostEqual(pictures["blur.svg"].getpixel((at, 45))[3], across, delta=4)
            self.assertAlmostEqual(pictures["blur.svg"].getpixel((50, at))[3], spread(at, 20, 70, 1), delta=4)
            down = 255 if 20 <= at < 70 else spread(at, 28, 78, 2) / 2
            self.assertAlmostEqual(pictures["shadow.svg"].getpixel((50, at))[3], down, delta=4)

    def test_survive_being_saved_and_read_again(self):
        bodies = LIKE_LIBRSVG | {name: pair[0] for name, pair in ALIKE.items()}
        files = {f"{name}.svg": svg(body) for name, body in bodies.items()}
        for name, content in list(files.items()):
            self.run_program(PROGRAM, self.write(name, content), "--out", "saved.svg")
            files[f"saved {name}"] = (self.folder / "saved.svg").read_bytes()
        pictures, messages = self.convert(files, "--width", "200")
        self.assertEqual(messages, "")
        for name in bodies:
            self.assert_alike(name, pictures[f"saved {name}.svg"], pictures[f"{name}.svg"])


if __name__ == "__main__":
    unittest.main()
