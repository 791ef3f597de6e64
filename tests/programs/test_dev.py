"""./dev, in a tree of its own, where the programs that it calls only say that they were called."""
import os
import shutil
import unittest

from programs import ROOT, ProgramTest

SAYS = 'echo "${0##*/} $*"'


class Dev(ProgramTest):
    def setUp(self):
        super().setUp()
        self.script("tree/build/bin/frisket-clip", 'echo "clip in $PWD:" "$@"')
        self.script("tree/build/bin/frisket-info", SAYS)
        shutil.copy(ROOT / "dev", self.folder / "tree")
        (self.folder / "tree/packages.txt").write_text("# build comment\n\nbuild one two\ntest two three\nlint four\n")
        for name in ("apt-get", "cmake", "ctest"):
            self.script(f"tools/{name}", SAYS)
        self.script("tools/sudo", 'echo "by sudo" && exec "$@"')
        self.script("tools/dpkg-query", r"printf 'installed one\nconfig-files two\n'")

    def script(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)

    def dev(self, *arguments, status=0):
        path = f"{self.folder}/tools:{os.environ['PATH']}"
        return self.run_program(self.folder / "tree/dev", *arguments, status=status, env={"PATH": path})

    def test_names_the_missing_packages_and_then_installs_only_those(self):
        text = self.dev("test").stdout
        self.assertRegex(text, r"(?s)\AInstalling the missing packages: three two\n.*recommends three two\n.*ctest")
        self.assertEqual("by sudo" in text, os.geteuid() != 0)

    def test_leaves_apt_alone_when_nothing_is_missing(self):
        self.script("tools/dpkg-query", r"printf 'installed %s\n' one two three")
        self.assertNotIn("apt-get", self.dev("test").stdout)

    def test_runs_a_sample_in_the_callers_folder_with_its_output_alone_on_stdout(self):
        here = self.folder.resolve()
        self.assertEqual(self.dev("run").stdout, f"clip in {here}:\n")
        self.assertEqual(self.dev("run", "a photo.jpg", "--stats").stdout, f"clip in {here}: a photo.jpg --stats\n")
        self.assertEqual(self.dev("run", "info", "--formats").stdout, "frisket-info --formats\n")

    def test_lists_the_samples_for_an_unknown_one(self):
        self.assertIn("no sample is called cilp; try clip info", self.dev("run", "cilp", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
