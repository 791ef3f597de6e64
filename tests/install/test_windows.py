"""Cross-compiles with mingw-w64, static and as DLLs, and runs the result under Wine. It needs a display."""
import functools
import os
import re
import shutil
import unittest

from kit import ALL_RIGHT, BORROWED_SHADERC, HERE, ROOT, ScratchTest, attempt, build, build_frisket, \
    declared_functions, run

TOOLS = "x86_64-w64-mingw32-"
CROSS = f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/mingw-w64.cmake"
WINE = {"WINEPREFIX": str(ROOT / "build-check/wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "LC_ALL": "C.UTF-8", "LIBGL_ALWAYS_SOFTWARE": "1", "FRISKET_BACKEND": "vulkan"}


class Windows(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (ROOT / "build-check").mkdir(exist_ok=True)
        cls.addClassCleanup(attempt, "wineserver", "--kill", **WINE)

    @classmethod
    @functools.cache
    def install(cls, preset, *options):
        run("cmake", "--install", build_frisket(preset, "--preset", preset, *options), "--prefix", cls.folder / preset)
        return cls.folder / preset

    def static(self):
        return self.install("windows", "-DFRISKET_CONFORMANCE=OFF")

    def dlls(self):
        return self.install("windows-dll")

    def wine(self, *command, cwd=None):
        return run("wine", *command, cwd=cwd, **WINE)

    def compile(self, prefix, name, *arguments):
        """Into bin/, where Windows looks for the DLLs."""
        flags = run("pkg-config", "--cflags", "--libs", prefix / "lib/pkgconfig/frisket.pc").split()
        run(TOOLS + "gcc", "-std=c11", "-Wall", "-Werror", "-o", prefix / "bin" / name, *arguments, *flags)
        return prefix / "bin" / name

    def wgl_plugin(self):
        return self.compile(self.dlls(), "wgl.dll", "-shared", HERE / "windows/wgl.c", "-lopengl32", "-lgdi32")

    def assert_conforms(self, device, *options):
        lines = self.wine(self.dlls() / "bin/frisket-conformance.exe", "--adapter", "llvmpipe", *options).splitlines()
        print(f"{lines[0]}\n{lines[-1]}")
        passed, failed, skipped = map(int, re.findall(r"\d+", lines[-1]))
        self.assertRegex(lines[0], device)
        self.assertEqual(failed, 0)
        self.assertGreater(passed, max(300, 10 * skipped))

    def test_vulkan_passes_the_conformance_suite(self):
        self.assert_conforms("^vulkan on llvmpipe", "--backend", "vulkan")

    def test_gl_passes_the_conformance_suite_in_an_adopted_wgl_context(self):
        self.assert_conforms("^wgl on llvmpipe.*OpenGL", "--plugin", self.wgl_plugin(), "--backend", "wgl")

    def test_a_program_draws_through_the_dlls_on_vulkan_and_on_gl(self):
        program = self.compile(self.dlls(), "outside.exe", HERE / "outside/main.c")
        self.assertEqual(self.wine(program), ALL_RIGHT)
        self.assertEqual(self.wine(program, self.wgl_plugin()), ALL_RIGHT)

    def test_a_static_program_builds_with_find_package_and_needs_no_dll(self):
        folder = build(HERE / "outside", self.folder / "outside", CROSS, BORROWED_SHADERC, "-DLANGUAGE=C",
                       f"-Dfrisket_DIR={self.static()}/lib/cmake/frisket")
        self.assertEqual(self.wine(folder / "outside.exe"), ALL_RIGHT)

    def test_the_dlls_export_the_public_functions_and_nothing_else(self):
        tables = run(TOOLS + "objdump", "-p", *self.dlls().glob("bin/libfrisket*.dll"))
        self.assertEqual(set(re.findall(r"^\t\[ *\d+\] (\w+)$", tables, re.MULTILINE)), declared_functions(self.dlls()))

    def test_files_have_utf8_names_and_are_replaced_whole(self):
        work, long_name = self.folder / "files", f"{0:0200}/{0:0100}"
        before = {"папка/絵🎨.txt": b"a\r\n\x1az", "папка2/a.txt": b"", "held.txt": b"old", long_name: b""}
        for name, content in before.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_bytes(content)
        plugin = build(ROOT / "samples/plugin", self.folder / "plugin", CROSS,
                       f"-DFRISKET_INCLUDE_DIR={self.static()}/include") / "trace.dll"
        copy = shutil.copy(plugin, work / "папка/追跡.dll")

        self.wine(self.compile(self.static(), "files.exe", f"-I{ROOT}/renderer", HERE / "windows/files.c",
                               ROOT / "renderer/svg/read/system_windows.c"), cwd=work)
        os.remove(copy)
        self.assertEqual({str(file.relative_to(work)): file.read_bytes() for file in work.rglob("*") if file.is_file()},
                         {**before, "папка/新しい.txt": b"second\n", long_name: b"long"})


if __name__ == "__main__":
    unittest.main()
