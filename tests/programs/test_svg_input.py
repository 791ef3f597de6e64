"""What frisket-svg makes of files as people have them, of broken ones, and of those that ask for too much."""
import gzip
import os
import socket
import unittest

from programs import cap_resources
from svg_files import DOT, LARGE, NAMESPACES, PAST_LIMITS, data_url, svg
from svg_program import CLEAR, LIME, PROGRAM, SvgTest, picture_bytes

BODY = """
<style>
.é { fill: lime }
</style>
<circle id="café" class="é" cx="9" cy="9" r="8"/>
<text y="40" font-size="20">née</text>
<path d="M20 50
h50 v9z" stroke="red"/>
"""
CLEAN = svg(BODY)
SQUARE = '<rect id="it" width="50" height="50" fill="lime" {}/>'


def declared(encoding, text=CLEAN):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{text}'.encode(encoding)


class Saved(SvgTest):
    def test_every_form_draws_as_the_clean_one(self):
        illustrator = ('<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns_ai "urn:illustrator">'
                       '<!ENTITY ns_svg "http://www.w3.org/2000/svg"><!ENTITY green "lime">]>'
                       '<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" width="100" height="100"><switch>'
                       '<foreignObject requiredExtensions="&ns_ai;"><i:pgfRef/></foreignObject>'
                       f'<g i:extraneous="self">{BODY.replace("lime", "&green;")}</g></switch><i:pgf>eJz</i:pgf></svg>')
        inkscape = svg(f'<s:namedview><rect width="99" height="99"/></s:namedview><g k:transform="scale(2)">{BODY}</g>',
                       'xmlns:s="urn:sodipodi" xmlns:k="urn:inkscape" width="100" height="100"')
        prefixed = CLEAN.replace("</", "</s:").replace("\n<", "\n<s:").replace("<s:/", "</").replace(
            "<svg xmlns=", "<s:svg xmlns:s=")
        pictures, messages = self.convert({
            "clean.svg": CLEAN, "bom.svg": CLEAN.encode("utf-8-sig"), "crlf.svg": CLEAN.replace("\n", "\r\n"),
            "cr.svg": CLEAN.replace("\n", "\r"), "utf16.svg": declared("UTF-16"), "utf16be.svg": declared("UTF-16BE"),
            "unmarked16.svg": CLEAN.encode("utf-16"), "latin1.svg": declared("ISO-8859-1"),
            "windows.svg": declared("windows-1252"), "zipped.svgz": gzip.compress(CLEAN.encode()),
            "members.svg": gzip.compress(CLEAN.encode()[:99]) + gzip.compress(CLEAN.encode()[99:]),
            "illustrator.svg": illustrator, "inkscape.svg": inkscape, "prefixed.svg": prefixed,
            "bare.svg": CLEAN.replace(NAMESPACES, ""),
            "cdata.svg": CLEAN.replace("<style>", "<style><![CDATA[").replace("</style>", "]]></style>")})
        self.assertEqual(messages, "")
        self.assertEqual(pictures["clean.svg"].getpixel((9, 9)), LIME)
        for name, picture in pictures.items():
            self.assertEqual(picture.tobytes(), pictures["clean.svg"].tobytes(), name)

    def test_ids_come_out_in_utf8(self):
        self.assertEqual(self.pick(declared("ISO-8859-1"), "9,9").stdout, "café\n")

    def test_an_entity_can_style_every_element_of_a_large_file(self):
        prolog = f'<!DOCTYPE svg [<!ENTITY st "{"fill:red;" * 12}">]>'
        self.assertEqual(self.pick(svg('<g style="&st;"/>' * 100000 + SQUARE.format(""), prolog=prolog)).stdout, "it\n")


class Broken(SvgTest):
    def test_errors_give_their_place(self):
        for content, message in [
                ("<svg>\n\n  <g a=1/></svg>", "in.svg:3:8: malformed XML"),
                ("<svg>\r\n<g>\r\n</svg>", "in.svg:3:3: malformed XML: mismatched tag"),
                ("<svg>\n<g>", "in.svg:2:4: malformed XML: the file ends inside <g>"),
                (b"<svg>\n<g id='\xe9'/></svg>", "in.svg:2:8: malformed XML"),
                ("<svg>&nope;</svg>", "in.svg:1:6: malformed XML: undefined entity"),
                ("", "in.svg:1:1: malformed XML"),
                ("<html/>", "the root <html> is not <svg>"),
                (gzip.compress(CLEAN.encode())[:-20], "in.svg: the gzip data is damaged or cut short")]:
            with self.subTest(message):
                self.assert_one_message(self.pick(content, status=1), message)

    def test_what_is_left_out_is_reported_once_by_name_and_line(self):
        lines = ['<foreignObject/><defs><meshgradient/></defs><video display="none"/>', "<foreignObject/>",
                 '<filter id="f"><feTurbulence/></filter>', SQUARE.format('filter="url(#f)"') * 2,
                 '<text writing-mode="tb">a<textPath>b</textPath></text>', "<g><animate/></g>",
                 "<style>\n@import 'x.css';\na:nth-child(2) { fill: red }</style>",
                 '<path d="M0 0L" stroke-linejoin="arcs"/>', f'<image href="{data_url(picture_bytes("red", "GIF"))}"/>']
        done = self.pick(svg("\n".join(lines)))
        self.assertEqual(done.stdout, "it\n")
        wanted = {(1, "<foreignObject>"), (3, "<feTurbulence>"), (5, "writing-mode"), (5, "<textPath>"),
                  (6, "<animate>"), (8, "@import"), (9, "nth-child"), (10, "arcs"), (10, "bad path data"),
                  (11, "not a PNG or JPEG")}
        found = [next(((line, name) for line, name in wanted if f"in.svg:{line}: " in text and name in text), text)
                 for text in done.stderr.splitlines()]
        self.assertCountEqual(found, wanted)

    def test_cycles_end(self):
        cover = '<rect width="99" height="99" {}/>'
        cycles = {
            "use": '<g id="a"><use href="#b"/></g><g id="b"><use href="#a"/></g><use id="c" href="#c"/>{}',
            "ancestor": '<use href="#x"/><defs><g id="g"><g id="x"><use href="#g"/></g></g></defs>{}',
            "clip": f'<clipPath id="a" clip-path="url(#a)">{cover.format("""clip-path="url(#a)" """)}</clipPath>'
                    '<g clip-path="url(#a)">{}</g>',
            "mask": f'<mask id="a"><g fill="white" mask="url(#a)">{cover.format("")}</g></mask>'
                    f'<g mask="url(#a)">{{}}</g>',
            "gradient": '<linearGradient id="a" href="#b"/><radialGradient id="b" href="#a"/>'
                        + cover.format('fill="url(#a)"') + "{}",
            "inherited pattern": f'<g fill="url(#a)"><pattern id="a" width="1" height="1">{DOT}</pattern>{DOT}</g>{{}}',
            "inherited marker": '<g marker-end="url(#a)"><marker id="a"><path d="M0 0h1"/></marker>'
                                '<path d="M0 0h1"/></g>{}',
            "image": '<image href="image.svg"/>{}'}
        pictures, _ = self.convert({f"{name}.svg": svg(body.format(SQUARE.format("")))
                                    for name, body in cycles.items()})
        self.assertEqual({name: picture.getpixel((25, 25)) for name, picture in pictures.items()},
                         {f"{name}.svg": LIME for name in cycles})


class Confined(SvgTest):
    def test_images_load_only_from_the_documents_folder(self):
        for name in ["doc/a b.png", "doc/sub/in.png", "secret.png", "doc2/near.png"]:
            self.write(name, picture_bytes("lime"))
        self.write("doc/linking.svg", svg('<image href="a b.png" width="99"/>'))
        (self.folder / "doc/inner.png").symlink_to("sub/in.png")
        (self.folder / "doc/outer.png").symlink_to("../secret.png")
        (self.folder / "doc/up").symlink_to("..")
        os.mkfifo(self.folder / "doc/pipe.png")
        allowed = ["a b.png", "a%20b.png", "./sub/../sub/in.png", "inner.png", f"file://{self.folder}/doc/sub/in.png"]
        refused = ["../secret.png", "sub/../../secret.png", "%2e%2e%2fsecret.png", "outer.png", "up/secret.png",
                   "../doc2/near.png", f"{self.folder}/secret.png", f"file://{self.folder}/secret.png", "pipe.png",
                   "missing.png", "linking.svg"]
        pictures, messages = self.convert({f"doc/{i}.svg": svg(f'<image href="{url}" width="99"/>')
                                           for i, url in enumerate(allowed + refused)})
        for i, url in enumerate(allowed + refused):
            self.assertEqual(pictures[f"doc/{i}.svg"].getpixel((9, 9)), LIME if url in allowed else CLEAR, url)
            self.assertEqual(f"doc/{i}.svg:1: an image is left out" in messages, url in refused, url)

    def test_nothing_is_fetched(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            url = f"http://127.0.0.1:{server.getsockname()[1]}/a"
            prolog = f'<?xml-stylesheet href="{url}"?><!DOCTYPE svg SYSTEM "{url}" [<!ENTITY e SYSTEM "{url}">]>'
            done = self.pick(svg(f'<style>@import url({url});</style><image href="{url}"/><use href="{url}#a"/>&e;',
                                 prolog=prolog))
            self.assertIn("nothing is fetched", done.stderr)
            server.setblocking(False)
            self.assertRaises(BlockingIOError, server.accept)

    def test_no_external_entity_is_read(self):
        self.write("part.xml", SQUARE.format(""))
        self.write("part.dtd", f"<!ENTITY e '{SQUARE.format('')}'>")
        for doctype in ['[<!ENTITY e SYSTEM "part.xml">]', 'SYSTEM "part.dtd"', '[<!ENTITY % p SYSTEM "part.dtd">%p;]']:
            done = self.pick(svg("&e;", prolog=f"<!DOCTYPE svg {doctype}>"))
            self.assertEqual(done.stdout, "")
            self.assert_one_message(done, "entity")


class Lines(SvgTest):
    def test_a_warning_has_its_line_in_every_form(self):
        text = svg('\n<!--\n-->&e;\n<g\n/><foreignObject/>', prolog='<!DOCTYPE svg [\n<!ENTITY e "<g/>\n<g/>">]>')
        for content in (text, text.replace("\n", "\r\n"), text.replace("\n", "\r"), text.encode("utf-16")):
            self.assert_one_message(self.pick(content), "in.svg:7: <foreignObject>")


class Limits(SvgTest):
    def test_files_past_a_limit_are_refused(self):
        for name, (words, make) in PAST_LIMITS.items():
            with self.subTest(name):
                self.assert_one_message(self.pick(make(), status=1, preexec_fn=cap_resources), "in.svg", "limit", words)

    def test_a_huge_file_is_refused(self):
        with open(self.folder / "huge.svg", "wb") as file:
            file.truncate(2**27 + 1)
        done = self.run_program(PROGRAM, "huge.svg", "--pick=0,0", status=1, preexec_fn=cap_resources)
        self.assert_one_message(done, "huge.svg", "limit")

    def test_a_huge_picture_is_refused_but_can_be_drawn_smaller(self):
        huge = {"huge.svg": svg('<rect width="100%" height="100%" fill="lime"/>', 'width="1e9" height="5e8"')}
        self.assertIn("give a smaller --width", self.convert(huge, status=1)[1])
        self.assertEqual(self.convert(huge, "--width", "20")[0]["huge.svg"].getcolors(), [(200, LIME)])

    def test_nesting_up_to_the_limit_loads(self):
        self.assertEqual(self.pick(svg("<g>" * 254 + SQUARE.format("") + "</g>" * 254)).stdout, "it\n")

    def test_large_files_load(self):
        for name, make in LARGE.items():
            with self.subTest(name):
                content = make(100000).replace("</svg>", SQUARE.format("") + "</svg>")
                done = self.pick(content, preexec_fn=cap_resources)
                self.assertEqual((done.stdout, done.stderr), ("it\n", ""))


if __name__ == "__main__":
    unittest.main()
