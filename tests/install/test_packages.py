"""CPack's .deb and tarball work once the source and the build that they came from are gone."""
import re
import shutil
import unittest

from PIL import Image

from kit import ALL_RIGHT, BORROWED_SHADERC, HERE, QUICK, ROOT, ScratchTest, build, copy_sources, run

PICTURE = ROOT / "docs/images/clip.png"
NO_SAMPLES = {"conformance", "info", "shaderc"}


class Packages(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        source = copy_sources(cls.folder / "source")
        built = build(source, source / "build-shared", "--preset", "shared", QUICK, BORROWED_SHADERC)
        run("cpack", "--config", built / "CPackConfig.cmake", "-B", cls.folder)
        cls.programs = {program.name for program in (built / "bin").iterdir()}
        shutil.rmtree(source)
        shutil.rmtree(cls.folder / "_CPack_Packages")
        [cls.deb], [cls.tarball] = cls.folder.glob("*.deb"), cls.folder.glob("*.tar.gz")

    def assert_works(self, prefix):
        self.assertEqual({program.name for program in (prefix / "bin").iterdir()}, self.programs)
        drawing = self.folder / "drawing.svg"
        drawing.write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><circle r="3"/></svg>')
        Image.open(PICTURE).resize((256, 128)).save(self.folder / "panorama.png")
        inputs = {"svg": [drawing], "panorama": [self.folder / "panorama.png"],
                  "transition": [PICTURE, self.folder / "panorama.png", "--effect", "wipe", "--progress", "0.5"]}
        for name in sorted({program.removeprefix("frisket-") for program in self.programs} - NO_SAMPLES):
            with self.subTest(sample=name):
                out = prefix / f"{name}.png"
                run(prefix / f"bin/frisket-{name}", *inputs.get(name, []), "--size", "320x240", "--out", out)
                with Image.open(out) as picture:
                    self.assertGreater(len(picture.getcolors(320 * 240)), 1)
        self.assertIn(" 0 failed", run(prefix / "bin/frisket-conformance", "--filter", "stencil/"))
        outside = build(HERE / "outside", prefix / "outside", f"-DCMAKE_PREFIX_PATH={prefix}", "-DLANGUAGE=C")
        self.assertEqual(run(outside / "outside"), ALL_RIGHT)

    def test_the_tarball_works_wherever_it_is_unpacked(self):
        run("tar", "-xf", self.tarball, cwd=self.folder)
        self.assert_works(self.folder / self.tarball.name.removesuffix(".tar.gz"))

    def test_the_deb_works(self):
        run("dpkg-deb", "--extract", self.deb, self.folder / "root")
        self.assert_works(self.folder / "root/usr")

    def test_the_deb_depends_on_what_is_linked_and_on_what_is_loaded(self):
        depends = set(re.split(r"[\s,|]+", run("dpkg-deb", "--field", self.deb, "Depends")))
        self.assertLessEqual({"libc6", "libharfbuzz0b", "libglfw3-dev", "libvulkan1", "vulkan-icd", "libegl1"}, depends)
        run("apt-get", "install", "--simulate", self.deb)


if __name__ == "__main__":
    unittest.main()
