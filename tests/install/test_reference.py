"""The build of the reference notices a function with no comment."""
import shutil
import sys
import unittest

from kit import ROOT, ScratchTest, attempt


class Reference(ScratchTest):
    def test_neither_a_heading_nor_a_neighbour_stands_in_for_a_comment(self):
        include = shutil.copytree(ROOT / "device/include", self.folder / "device/include")
        (include / "frisket/new.h").write_text(
            "/* New things. */\n#include <frisket/base.h>\n\n/* ---- Things. They are new. ---- */\n\n"
            "FSK_API void fsk_first(void);\n/** Explained. */\nFSK_API void fsk_second(void);\n"
            "static inline void fsk_third(void) {}\n")
        done = attempt(sys.executable, ROOT / "docs/reference/build.py", self.folder, self.folder / "reference")
        self.assertEqual([line.split()[1] for line in done.stderr.splitlines()], ["fsk_first", "fsk_third"])
        self.assertEqual(done.returncode, 1)


if __name__ == "__main__":
    unittest.main()
