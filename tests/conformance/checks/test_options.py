"""The options, exit statuses and reports of frisket-conformance, and what the null backend passes."""
import os
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from program import run, totals

SOUND = os.environ["FRISKET_SOUND_BACKEND"]
FAULTY = ("--plugin", os.environ["FRISKET_FAULTY"], "--backend", f"faulty:{SOUND}")


class Options(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_list_needs_no_device_and_has_no_name_twice(self):
        names = run("--list", "--backend", "no-such-backend").stdout.splitlines()
        self.assertGreaterEqual(len(names), 300)
        self.assertEqual(len(names), len(set(names)))
        chosen = run("--list", "--filter", "bundle/", "--filter", "y-is-up").stdout.splitlines()
        self.assertEqual(chosen, [name for name in names if "bundle/" in name or "y-is-up" in name])

    def test_null_backend_passes_what_needs_no_pixels(self):
        done = run("--backend", "null")
        passed, failed, skipped = totals(done.stdout)
        self.assertEqual((done.returncode, failed), (0, 0), done.stdout)
        self.assertEqual(passed + skipped, len(run("--list").stdout.splitlines()))
        self.assertIn("skip convention/y-is-up:", done.stdout)
        self.assertNotIn("skip misuse/handle/", done.stdout)

    def test_wrong_usage(self):
        for arguments in (["--frobnicate"], ["stray"], ["--seed", "-1"], ["--seed", "4294967296"], ["--backend"],
                          ["--filter", "stencil/", "--filter", "stnecil/"]):
            with self.subTest(arguments):
                done = run(*arguments)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(arguments[-1], done.stderr)

    def test_what_cannot_start_or_be_written_is_named(self):
        missing = str(self.folder / "no" / "such")
        for option, value in (("--backend", "no-such-backend"), ("--plugin", missing), ("--junit", missing),
                              ("--report", missing), ("--adapter", "no such adapter")):
            with self.subTest(option):
                done = run("--backend", SOUND, "--filter", "device/limits", option, value)
                self.assertEqual(done.returncode, 1)
                self.assertIn(value, done.stderr)

    def test_a_file_in_the_way_of_the_report_is_found_before_any_case_runs(self):
        (self.folder / "taken").touch()
        done = run("--backend", SOUND, "--report", self.folder / "taken")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("taken", done.stderr)

    def test_validation_can_be_required(self):
        done = run("--backend", "null", "--require-validation")
        self.assertEqual(done.returncode, 1)
        self.assertIn("validation is not running", done.stderr)

    def test_reports_show_a_failure(self):
        done = run(*FAULTY, "--filter", "y-is-up", "--filter", "buffer/reads-a-range",
                   "--filter", "stencil/read-mask/00", "--junit", self.folder / "junit.xml",
                   "--report", self.folder / "page", FRISKET_FAULT="flips-y")
        self.assertEqual(totals(done.stdout), (1, 2, 0))
        suite = ElementTree.parse(self.folder / "junit.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "skipped")], ["3", "2", "0"])
        self.assertIn("pixels differ", suite.find("testcase[@name='convention/y-is-up']/failure").get("message"))

        page = (self.folder / "page" / "index.html").read_text()
        red, clear, black = (255, 0, 0, 255), (0, 0, 0, 0), (0, 0, 0, 255)
        for view, corners in {"expected": [red, clear, clear], "actual": [clear, red, clear],
                              "difference": [red, red, black]}.items():
            self.assertIn(f'src="0-{view}.png"', page)
            with Image.open(self.folder / "page" / f"0-{view}.png") as picture:
                self.assertEqual([picture.convert("RGBA").getpixel(at) for at in ((0, 0), (0, 15), (15, 0))], corners)

    def test_a_drivers_words_stay_text(self):
        run(*FAULTY, "--filter", "bundle/may-be-empty", "--junit", self.folder / "junit.xml", "--report", self.folder,
            FRISKET_FAULT="warns")
        failure = ElementTree.parse(self.folder / "junit.xml").find(".//failure")
        self.assertIn('<b>"objects"</b> & warns', failure.get("message"))
        self.assertNotIn("<b>", (self.folder / "index.html").read_text())

    def test_seed_chooses_the_sequences(self):
        def picture(seed):
            done = run("--backend", SOUND, "--filter", "differential/0", "--seed", seed, "--report", self.folder)
            self.assertEqual(done.returncode, 0, done.stdout)
            return (self.folder / "0-expected.png").read_bytes()
        self.assertEqual(picture("7"), picture("7"))
        self.assertNotEqual(picture("7"), picture("8"))

    @unittest.skipUnless(os.environ.get("FRISKET_HAS_BOTH") == "1", "needs the GL and Vulkan backends")
    def test_auto_falls_back_to_gl_and_says_why(self):
        nothing = str(self.folder / "no-driver.json")
        hidden = {"VK_ICD_FILENAMES": nothing, "VK_DRIVER_FILES": nothing}
        done = run("--backend", "auto", "--filter", "convention/y-is-up", **hidden)
        self.assertEqual(totals(done.stdout), (1, 0, 0))
        self.assertRegex(done.stdout, r"\Agl on .*\nPassed over:\nvulkan: .*driver")
        named = run("--backend", "vulkan", **hidden)
        self.assertEqual((named.returncode, named.stdout), (1, ""))
        self.assertRegex(named.stderr, "vulkan.*driver")


if __name__ == "__main__":
    unittest.main()
