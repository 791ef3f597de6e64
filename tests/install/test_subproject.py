"""An outside project fetches Frisket from a git URL, builds it within its own build, and draws."""
import unittest

from kit import ALL_RIGHT, BORROWED_SHADERC, HERE, PARTS, ScratchTest, build, copy_sources, run


class Subproject(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        repository = copy_sources(cls.folder / "repository")
        git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        run(*git, "init", "--initial-branch=main")
        run(*git, "add", ".")
        run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Everything")
        cls.url = f"-DURL={repository.as_uri()}"

    def test_in_a_cxx_project_with_every_default(self):
        folder = build(HERE / "outside", self.folder / "with space", self.url, "-DLANGUAGE=CXX")
        self.assertEqual(run(folder / "outside"), ALL_RIGHT)
        run("cmake", "--install", folder, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())

    def test_in_a_c_project_with_settings_of_its_own(self):
        folder = build(HERE / "outside", self.folder / "own", self.url, "-DLANGUAGE=C", "-GNinja Multi-Config",
                       "-DCMAKE_C_STANDARD=99", "-DCMAKE_UNITY_BUILD=ON", "-DBUILD_SHARED_LIBS=ON",
                       "-DCMAKE_C_FLAGS=-ffast-math -Wall -Werror", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                       BORROWED_SHADERC, *(f"-DFRISKET_{part}=OFF" for part in PARTS if part != "VULKAN"))
        self.assertEqual(run(folder / "Debug/outside"), ALL_RIGHT)
        self.assertRegex((folder / "compile_commands.json").read_text(), r"-ffast-math.*-fno-fast-math.*canvas/fill\.c")


if __name__ == "__main__":
    unittest.main()
