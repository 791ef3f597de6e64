"""The manual's examples compile against the public headers alone, and what it names and links to exists."""
import os
import re
import subprocess
import unittest

from manual import examples
from programs import ROOT, ProgramTest

INCLUDES = [f"-I{ROOT / part}/include" for part in ("device", "backends", "renderer", "renderer/codecs")]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
HEADERS = "".join(file.read_text() for top in ("device", "backends", "renderer")
                  for file in ROOT.glob(f"{top}/**/include/frisket/*"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(ProgramTest):
    def test_c_examples(self):
        for page in ("canvas.md", "layers.md", "faults.md"):
            with self.subTest(page):
                self.assertTrue(examples(page, "c"))
                done = subprocess.run([os.environ.get("CC", "cc"), "-std=c11", "-pedantic", "-Wall", "-Werror",
                                       "-fsyntax-only", *INCLUDES, "-xc", "-"],
                                      input="".join(examples(page, "c")), capture_output=True, text=True)
                self.assertEqual(done.returncode, 0, done.stderr)

    def test_filter_example(self):
        (self.folder / "filter.glsl").write_text(examples("layers.md", "glsl")[0])
        self.run_program("bin/frisket-shaderc", *INCLUDES, "-o", "filter.pack", "filter.glsl")
        self.assertGreater((self.folder / "filter.pack").stat().st_size, 0)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in re.findall(r'(?:\]\(|<img src=")(?!https?:)([^\s)"]+)', page.read_text()):
                with self.subTest(page=page.name, link=link):
                    file, _, anchor = link.partition("#")
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_the_readme_lists_every_page_and_the_gallery_every_sample(self):
        for page in PAGES[1:]:
            self.assertTrue(f"(docs/{page.name})" in PAGES[0].read_text(), page.name)
        gallery = (ROOT / "docs/samples.md").read_text()
        for sample in {source.parent.name for source in ROOT.glob("samples/*/*.c")} - {"common"}:
            self.assertTrue(f"(../samples/{sample})" in gallery, sample)

    def test_every_name_is_in_a_public_header(self):
        known = set(re.findall(r"\w+", HEADERS + (ROOT / "docs/shaders.md").read_text()))
        for page in PAGES:
            # One that ends in an underscore stands for a family.
            self.assertEqual(set(re.findall(r"\b(?:fsk|FSK)_\w*[^\W_]\b", page.read_text())) - known, set(), page.name)


if __name__ == "__main__":
    unittest.main()
