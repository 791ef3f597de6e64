"""The examples in the canvas's manual compile, against the public headers alone."""
import os
import subprocess
import unittest

from manual import examples
from programs import ROOT, ProgramTest

INCLUDES = [f"-I{ROOT / part}/include" for part in ("device", "backends", "renderer", "renderer/codecs")]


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


if __name__ == "__main__":
    unittest.main()
