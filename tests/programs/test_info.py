"""frisket-info, and with it the choice among the real backends."""
import unittest

from programs import BACKENDS, ProgramTest

NO_VULKAN = {"VK_ICD_FILENAMES": "missing.json", "VK_DRIVER_FILES": "missing.json"}


class Info(ProgramTest):
    def test_lists_every_backend_with_its_limits(self):
        sections = self.run_program("bin/frisket-info", "--formats").stdout.split("\n\n")
        described = {section.split("\n")[0]: section for section in sections}
        for backend in [*BACKENDS, "null"]:
            self.assertRegex(described[backend], r"(?s)adapter .*compute .*texture_size +\d+.*RGBA8 +sample filter")

    def test_without_vulkan_the_default_is_gl_and_says_why(self):
        text = self.run_program("bin/frisket-info", env=NO_VULKAN).stdout
        self.assertRegex(text, r"vulkan\n +unavailable")
        self.assertRegex(text, r"default: gl\n +passed over +vulkan: \w")

    def test_a_named_backend_that_cannot_start_is_an_error(self):
        done = self.run_program("bin/frisket-info", "--backend", "vulkan", status=1, env=NO_VULKAN)
        self.assert_one_message(done, '"vulkan" cannot start')

    def test_a_file_that_is_no_plug_in_is_named(self):
        (self.folder / "notes.so").write_text("text")
        self.assert_one_message(self.run_program("bin/frisket-info", "--plugin", "notes.so", status=1), "notes.so")

    def test_wrong_usage(self):
        for arguments in (["--backend"], ["--verbose"]):
            self.assert_one_message(self.run_program("bin/frisket-info", *arguments, status=2), arguments[0])


if __name__ == "__main__":
    unittest.main()
