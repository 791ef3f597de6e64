"""The check of includes passes what runs along the arrows, and fails on what does not."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HEADERS = [
    "device/include/frisket/base.h", "device/include/frisket/device.h", "device/src/state.h",
    "backends/include/frisket/backends.h", "backends/src/builtin.h", "backends/gl/internal.h",
    "renderer/include/frisket/path.h", "renderer/include/frisket/canvas.h", "renderer/include/frisket/text.h",
    "renderer/geometry/box.h", "renderer/clip/waves.h", "renderer/gpu/atlas.h",
    "renderer/codecs/include/frisket/codecs.h", "samples/common/sample.h",
]


def check(source, include):
    with tempfile.TemporaryDirectory() as root:
        for name, text in [*((header, "") for header in HEADERS), (source, f"/* */\n#include {include}\n")]:
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        script = Path(__file__).with_name("check_includes.py")
        return subprocess.run([sys.executable, script, root], capture_output=True, text=True)


class CheckIncludes(unittest.TestCase):
    def test_passes_includes_along_the_arrows(self):
        for source, include in [
            ("renderer/canvas/a.c", '"geometry/box.h"'), ("renderer/canvas/a.c", "<frisket/device.h>"),
            ("renderer/clip/a.c", "<frisket/path.h>"), ("renderer/geometry/a.c", "<frisket/base.h>"),
            ("renderer/text/a.c", "<frisket/codecs.h>"), ("renderer/gpu/a.c", '"shapes.pack.h"'),
            ("backends/vulkan/a.c", '"builtin.h"'), ("backends/vulkan/a.c", "<volk.h>"),
        ]:
            with self.subTest(source=source, include=include):
                self.assertEqual(check(source, include).returncode, 0)

    def test_names_the_line_of_an_include_against_them(self):
        for source, include in [
            ("renderer/geometry/a.c", '"clip/waves.h"'), ("renderer/clip/a.c", '"../gpu/atlas.h"'),
            ("renderer/clip/a.c", "<frisket/device.h>"), ("renderer/gpu/a.c", "<frisket/canvas.h>"),
            ("renderer/canvas/a.c", "<frisket/text.h>"), ("renderer/canvas/a.c", "<frisket/codecs.h>"),
            ("renderer/include/frisket/path.h", "<frisket/canvas.h>"), ("renderer/gpu/a.c", "<frisket/backends.h>"),
            ("renderer/gpu/a.c", "<GL/gl.h>"), ("renderer/gpu/a.c", '"state.h"'), ("renderer/svg/a.c", "<cairo.h>"),
            ("device/src/a.c", "<vulkan/vulkan.h>"), ("device/src/a.c", '"sample.h"'),
            ("backends/vulkan/a.c", '"../gl/internal.h"'), ("backends/gl/a.c", '"../../device/src/state.h"'),
        ]:
            with self.subTest(source=source, include=include):
                done = check(source, include)
                self.assertEqual(done.returncode, 1)
                self.assertIn(f"{source}:2:", done.stdout)

    def test_refuses_a_folder_that_has_no_place(self):
        self.assertIn("renderer/extra/a.c: its folder", check("renderer/extra/a.c", "<math.h>").stdout)


if __name__ == "__main__":
    unittest.main()
