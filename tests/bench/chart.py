"""A bar chart, as SVG, of how many times as fast as Qt each backend draws each scene."""

import math
from pathlib import Path
from xml.etree import ElementTree

COLOURS = ("#2f6fde", "#ff8a4a", "#34a880")
LEFT, WIDTH, TOP, BAR, GAP = 130, 560, 62, 11, 9


def save(file: Path, title: str, speedups: dict[str, dict[str, float]]) -> None:
    """`speedups` is by scene, and then by backend."""
    backends = list(next(iter(speedups.values())))
    most = math.ceil(max(ratio for ratios in speedups.values() for ratio in ratios.values()))
    step = BAR * len(backends) + GAP
    bottom = TOP + step * len(speedups)
    svg = ElementTree.Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif",
                                      "font-size": "12", "width": str(LEFT + WIDTH + 50), "height": str(bottom + 28)})

    def add(tag: str, text: str | None = None, **attributes: float | str) -> None:
        values = {name.replace("_", "-"): f"{value:.4g}" if isinstance(value, float) else str(value)
                  for name, value in attributes.items()}
        ElementTree.SubElement(svg, tag, values).text = text

    add("rect", width="100%", height="100%", fill="#fff")
    add("text", title, x=LEFT, y=22, font_size=14, font_weight="bold")
    for number, backend in enumerate(backends):
        add("rect", x=LEFT + 90 * number, y=34, width=BAR, height=BAR, fill=COLOURS[number % len(COLOURS)])
        add("text", backend, x=LEFT + 90 * number + 16, y=44)
    for tick in sorted({1, *range(0, most + 1, 1 + most // 16)}):
        x = LEFT + WIDTH * tick / most
        add("line", x1=x, x2=x, y1=TOP - GAP, y2=bottom, stroke="#444" if tick == 1 else "#e2e4e9")
        add("text", "Qt" if tick == 1 else f"{tick}×", x=x, y=bottom + 16, text_anchor="middle", fill="#555")
    for row, (scene, ratios) in enumerate(speedups.items()):
        add("text", scene, x=LEFT - 8, y=TOP + step * row + (step - GAP) / 2 + 4, text_anchor="end")
        for number, ratio in enumerate(ratios.values()):
            y, length = TOP + step * row + BAR * number, WIDTH * ratio / most
            add("rect", x=LEFT, y=y, width=length, height=BAR - 1, fill=COLOURS[number % len(COLOURS)])
            add("text", f"{ratio:.1f}", x=LEFT + length + 4, y=y + BAR - 2, font_size=10)
    ElementTree.indent(svg, "")
    ElementTree.ElementTree(svg).write(file, encoding="unicode")
