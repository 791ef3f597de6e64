"""frisket-shaderc: its files, options and exit statuses."""
import re
import unittest

from programs import ProgramTest, cap_resources

VERTEX = "#version 450\nvoid main() { gl_Position = vec4(0); }\n"
FRAGMENT = '#version 450\n#include "lib/tint.h"\nlayout(location = 0) out vec4 color;\nvoid main() { color = TINT; }\n'
FILES = {"a.vert": VERTEX, "a.frag": FRAGMENT, "lib/tint.h": '#include "my red.h"\n#define TINT \\\n  vec4(RED)\n',
         "lib/my red.h": "// Grüße\n#ifndef RED\n#define RED 0.25\n#endif"}


class Shaderc(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "lib").mkdir()
        self.write(FILES)

    def write(self, files, change=str.encode):
        for name, text in files.items():
            (self.folder / name).write_bytes(change(text))

    def shaderc(self, *arguments, **options):
        return self.run_program("bin/frisket-shaderc", *arguments, **options)

    def pack(self, *arguments):
        self.assertEqual(self.shaderc(*arguments, "-o", "out.pack").stderr, "")
        return (self.folder / "out.pack").read_bytes()

    def test_defines_reach_included_files(self):
        self.assertIn(b"vec4(0.25)", self.pack("a.vert", "a.frag"))
        self.assertIn(b"vec4(0.75)", self.pack("a.frag", "-DRED=0.75", "a.vert"))
        self.assertIn(b"vec4(1.0)", self.pack("-D", "RED", "a.vert", "a.frag"))

    def test_one_file_and_include_folders_give_the_same_pack(self):
        both = "#ifdef FSK_VERTEX\n" + VERTEX + "#endif\n#ifdef FSK_FRAGMENT\n" + FRAGMENT + "#endif\n"
        self.write({"BOTH.GLSL": both.replace("#version 450", "").replace('"lib/tint.h"', "<tint.h>")})
        self.assertEqual(self.pack("-I", "nowhere", "-I", "lib", "BOTH.GLSL"), self.pack("a.vert", "a.frag"))

    def test_byte_order_marks_and_line_ends_change_nothing(self):
        clean = self.pack("a.vert", "a.frag")
        for encoding, line_end in [("utf-8-sig", "\n"), ("utf-8-sig", "\r\n"), ("utf-8", "\r"), ("cp1252", "\r\n")]:
            with self.subTest(encoding=encoding, line_end=line_end):
                self.write(FILES, lambda text: text.replace("\n", line_end).encode(encoding))
                self.assertEqual(self.pack("a.vert", "a.frag"), clean)

    def test_languages_can_be_left_out(self):
        marks = {"spirv": b"\x03\x02\x23\x07", "glsl": b"#version 330", "glsl-es": b"#version 300 es"}
        for name in marks:
            pack = self.pack("--language", name, "a.vert", "a.frag")
            self.assertEqual({other: pack.count(mark) for other, mark in marks.items()},
                             {other: 2 * (other == name) for other in marks})
        self.assertEqual(self.pack(*(f"--language={name}" for name in marks), "a.vert", "a.frag"),
                         self.pack("a.vert", "a.frag"))
        self.assertIn("hlsl", self.shaderc("--language=hlsl", "a.vert", "a.frag", "-o", "out.pack", status=2).stderr)

    def test_a_header_holds_the_pack(self):
        self.shaderc("a.vert", "a.frag", "-o", "lib/my-sky.pack.h")
        start, numbers = (self.folder / "lib/my-sky.pack.h").read_text().split("{")
        self.assertIn("static const unsigned char my_sky_pack[]", start)
        self.assertEqual(bytes(map(int, re.findall(r"\d+", numbers))), self.pack("a.vert", "a.frag"))

    def test_the_depfile_lists_every_file_read(self):
        self.pack("a.vert", "a.frag", "--depfile", "out.d")
        self.assertEqual((self.folder / "out.d").read_text(), "out.pack: a.vert a.frag lib/tint.h lib/my\\ red.h\n")

    def test_faults_in_included_files_name_them_and_keep_the_old_output(self):
        self.write({"out.pack": "precious"})
        cases = [
            ("\n\nfloat x = y;", "lib/my red.h:3: error"),
            ("#define RED 1\nlayout(set = 1, binding = 0) uniform sampler2D photo;", "lib/my red.h:2: error: `photo`"),
            ("#define RED f()\nfloat f() {\nreturn dFdxFine(gl_FragCoord.x);\n}", "lib/my red.h:3: error: GLSL ES"),
            ('\n#include "gone.h"', "lib/my red.h:2: error: '#include' : lib/gone.h: cannot read"),
            ('#include "my red.h"\n#include "my red.h"', "include itself"),
            ("x\0", "not GLSL text"),
            (" " * 2 ** 21, "too large"),
        ]
        for text, message in cases:
            with self.subTest(message):
                self.write({"lib/my red.h": text})
                done = self.shaderc("a.vert", "a.frag", "-o", "out.pack", status=1, preexec_fn=cap_resources)
                self.assertIn(message, done.stderr)
                self.assertEqual((self.folder / "out.pack").read_text(), "precious")

    def test_a_missing_source_is_named(self):
        self.assert_one_message(self.shaderc("gone.comp", "-o", "out", status=1), "gone.comp", "No such file")

    def test_wrong_usage(self):
        for arguments in ["", "a.vert a.frag", "a.vert -o x", "a.vert a.vert a.frag -o x", "a.txt -o x", "--what",
                          "a.vert a.frag b.comp -o x", "a.vert a.frag -o", "a.vert a.frag -o a.frag"]:
            with self.subTest(arguments):
                self.assert_one_message(self.shaderc(*arguments.split(), status=2))
        self.assertIn("--depfile", self.shaderc("--help").stdout)


if __name__ == "__main__":
    unittest.main()
