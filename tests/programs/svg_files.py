"""SVG files that are large, or past a limit, for the tests and for tests/bench/svg_loading.py."""
import base64
import gzip
import struct
import zlib
from collections.abc import Callable

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
DOT = '<rect width="1" height="1"/>'


def svg(body: str, root: str = 'width="100" height="100"', prolog: str = "") -> str:
    return f"{prolog}<svg {NAMESPACES} {root}>{body}</svg>"


def data_url(data: bytes, kind: str = "image/png") -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def repeat(count: int, pattern: str) -> str:
    """The pattern for each i, with the next number as j, and a place on a grid as x and y."""
    return "".join(pattern.format(i=i, j=i + 1, x=i % 100, y=i // 100 % 100) for i in range(count))


def styled(count: int, rule: str, element: str) -> str:
    return svg(f"<style>{repeat(count, rule + '{{fill:red}}')}</style>{repeat(count, element)}")


def blank(count: int) -> str:
    return " " * 20 * count


CELL = 'x="{x}" y="{y}" width="1" height="1"'

# Each gives a document of about that many elements, or twice as many.
LARGE: dict[str, Callable[[int], str]] = {
    "paths": lambda n: svg(repeat(n, '<path d="M{x} {y}h1c.5 .5 .5 1 -1 1z" style="fill:#{x:03};stroke:none"/>')),
    "ids and uses": lambda n: svg(repeat(n // 2, '<use href="#r{i}"/>')
                                  + repeat(n // 2, f'<rect id="r{{i}}" {CELL}/>')),
    "id rules": lambda n: styled(n, "#r{i}", f'<rect id="r{{i}}" {CELL}/>'),
    "class rules": lambda n: styled(n, "svg rect.all.c{i}", f'<rect class="all c{{i}}" {CELL}/>'),
    "descendant rules": lambda n: styled(n // 2, "#g{i} .all", f'<g id="g{{i}}"><rect class="all" {CELL}/></g>'),
    "gradients": lambda n: svg('<linearGradient id="g"><stop/><stop offset="1" stop-color="red"/></linearGradient>'
                               + repeat(n // 2, f'<linearGradient id="g{{i}}" href="#g"/>'
                                        f'<rect fill="url(#g{{i}})" {CELL}/>')),
    "clips": lambda n: svg(repeat(n // 3, f'<clipPath id="c{{i}}"><rect {CELL}/></clipPath>'
                                  '<circle r="200" clip-path="url(#c{i})"/>')),
    "one clip": lambda n: svg('<clipPath id="c"><circle r="90"/></clipPath>'
                              + repeat(n, f'<rect clip-path="url(#c)" {CELL}/>')),
    "markers": lambda n: svg(f'<marker id="m">{DOT}</marker>'
                             f'<polyline fill="none" marker-mid="url(#m)" points="{repeat(n, "{x},{y} ")}"/>'),
    "long attributes": lambda n: svg(
        f'<clipPath id="c" clipPathUnits="{blank(n)}">{DOT}</clipPath><marker id="m" overflow="visible">'
        f'<g systemLanguage="{blank(n)}"/><image href="{blank(n)}"/></marker>'
        + '<path d="M0 0h1" clip-path="url(#c)" marker-end="url(#m)"/>' * n),
    "labels": lambda n: svg(repeat(n, '<text x="{x}" y="{y}" font-size="1">{i}</text>')),
}


def entities(levels: int, fan: int, leaf: str, body: str) -> str:
    nested = repeat(levels, '<!ENTITY e{j} "' + "&e{i};" * fan + '">')
    return svg(body.format(f"&e{levels};"), prolog=f"<!DOCTYPE svg [<!ENTITY e0 '{leaf}'>{nested}]>")


def levels(count: int, tag: str, attributes: str, content: str, last: str) -> str:
    """Resources e0 to eN, each of which refers to the one before."""
    return svg(f'<defs><{tag} id="e0" {attributes}>{DOT}</{tag}>'
               + repeat(count, f'<{tag} id="e{{j}}" {attributes}>{content}</{tag}>') + "</defs>" + last.format(count))


def png_header(side: int) -> bytes:
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0),
              b"IDAT" + zlib.compress(bytes((side // 8 + 1) * side)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


def marked(vertices: int, number: str) -> str:
    return f'<path d="M0 0{"h1" * vertices}" marker-mid="url(#e{number})"/>'


COPIES = "elements copied"

# What the refusal says, and the file.
PAST_LIMITS: dict[str, tuple[str, Callable[[], str | bytes]]] = {
    "entities in text": ("bytes from entities", lambda: entities(12, 10, "ha", "<text>{}</text>")),
    "entities in an attribute": ("bytes from entities", lambda: entities(12, 10, "ha", '<g id="{}"/>')),
    "entities of elements": ("past the limit", lambda: entities(12, 10, "<g/>", "{}")),
    "a chain of entities": ("entities that refer", lambda: entities(50000, 1, "ha", "<text>{}</text>")),
    "default attributes": ("default attributes", lambda: svg(
        "<g/>" * 50000, prolog=f'<!DOCTYPE svg [<!ATTLIST g class CDATA "{"a" * 100000}">]>')),
    "gzip": ("bytes of XML", lambda: gzip.compress(b"<svg>") + gzip.compress(b" " * 2**22) * 1000),
    "elements": ("1048576 elements", lambda: svg("<g/>" * 2**20)),
    "nesting": ("levels of nested", lambda: svg("<g>" * 100000 + "</g>" * 100000)),
    "a chain of uses": ("levels of nested", lambda: levels(1000, "g", "", '<use href="#e{i}"/>', '<use href="#e{}"/>')),
    "a chain of gradients": ("levels of nested", lambda: svg(
        repeat(50000, '<linearGradient id="e{i}" href="#e{j}"/>'))),
    "uses": (COPIES, lambda: levels(60, "g", "", '<use href="#e{i}"/>' * 2, '<use href="#e{}"/>')),
    "uses of a long path": (COPIES, lambda: svg(f'<path id="p" d="M0 0{"h1" * 500000}"/>' + '<use href="#p"/>' * 5000)),
    "uses of text": (COPIES, lambda: svg(f'<g id="t">{"<text>a</text>" * 1000}</g>' + '<use href="#t"/>' * 1000)),
    "masks": (COPIES, lambda: levels(40, "mask", "", repeat(2, '<circle r="{j}" mask="url(#e{{i}})"/>'),
                                     '<circle r="9" mask="url(#e{})"/>')),
    "clips": (COPIES, lambda: levels(40, "clipPath", "", '<circle r="9" clip-path="url(#e{i})"/>' * 2,
                                     '<circle r="9" clip-path="url(#e{})"/>')),
    "patterns": (COPIES, lambda: levels(40, "pattern", 'width="1" height="1"',
                                        '<g fill="url(#e{i})">' + DOT * 2 + "</g>",
                                        '<circle r="9" fill="url(#e{})"/>')),
    "markers": (COPIES, lambda: levels(9, "marker", "", marked(10, "{i}"), marked(10, "{}"))),
    "markers at the ends": (COPIES, lambda: levels(
        40, "marker", "", '<path d="M0 0h1" marker-start="url(#e{i})" marker-end="url(#e{i})"/>',
        '<path d="M0 0h1" marker-end="url(#e{})"/>')),
    "an inherited transform": (COPIES, lambda: svg(
        f'<g transform="{blank(100000)}scale(2)">' + '<g transform="inherit"/>' * 50000 + "</g>")),
    "a long view box": (COPIES, lambda: svg(f'<pattern id="p" width="1" height="1" viewBox="{blank(100000)}0 0 1 1"/>'
                                            f'<g fill="url(#p)">{DOT * 100000}</g>')),
    "selectors": ("style sheets", lambda: styled(20000, '[a="{i}"]', "<g a=''/>")),
    "declarations": ("style sheets", lambda: styled(20000, "g", "<g/>")),
    "an image": ("pixels of images", lambda: svg(f'<image href="{data_url(png_header(16000))}"/>')),
    "text": ("bytes of text", lambda: svg(f"<text>{'a' * 9_000_000}</text>")),
    "turned characters": ("bytes of text", lambda: svg(f'<text rotate="1">{"a" * 4_000_000}</text>')),
    "nested positions": ("bytes of text", lambda: svg(
        "<text>" + '<tspan x="0">' * 250 + "a" * 4_000_000 + "</tspan>" * 250 + "</text>")),
    "fonts": ("fonts", lambda: svg(repeat(600, '<text font-weight="{j}">a</text>'))),
}


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content
