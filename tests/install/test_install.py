"""Installs the build, moves it, and uses it as an outside project would."""
import re
import shlex
import unittest

from PIL import Image

from kit import ALL_RIGHT, BUILD, HERE, ROOT, ScratchTest, build, declared_functions, run

STRICT = ["-pedantic-errors", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Wundef", "-Werror"]

# A use of each macro that is more than a value.
MACRO_USES = {
    "FSK_BEGIN_DECLS": "FSK_BEGIN_DECLS FSK_END_DECLS",
    "FSK_END_DECLS": "",
    "FSK_API": "FSK_API void exported(void);",
    "FSK_PRINTF": "void print(const char *format, ...) FSK_PRINTF(1);",
    "FSK_DATA": "size_t size(void) { float numbers[2] = {0}; return FSK_DATA(numbers).size; }",
}


def built_with(name):
    """A program must be built as the library was: with the same sanitizers, for one."""
    return re.findall(rf"^{name}:\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)[0]


def has(part):
    return built_with(f"FRISKET_{part}") not in ("OFF", "FALSE", "False", "NO", "0")


class Installed(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run("cmake", "--install", BUILD, "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")
        cls.libraries = cls.prefix / built_with("CMAKE_INSTALL_LIBDIR")
        cls.headers = sorted((cls.prefix / "include/frisket").glob("*.h"))

    def pkg_config(self, *options):
        return shlex.split(run("pkg-config", *options, "frisket", PKG_CONFIG_PATH=str(self.libraries / "pkgconfig")))

    def compile(self, *arguments, standard="c11"):
        """gcc and clang both take C++ as well, and these programs need none of its library."""
        run(built_with("CMAKE_C_COMPILER"), "-xc++" if "++" in standard else "-xc", f"-std={standard}",
            *shlex.split(built_with("CMAKE_C_FLAGS")), *self.pkg_config("--cflags"), *arguments)

    def program(self, name, *arguments, **options):
        self.compile("-Wall", "-Werror", *arguments, "-o", self.folder / name, "-xnone", *self.pkg_config("--libs"),
                     **options)
        return self.folder / name

    def source(self, name, text, headers=()):
        (self.folder / name).write_text("".join(f"#include <frisket/{header.name}>\n" for header in headers) + text)
        return self.folder / name

    @unittest.skipUnless(has("TEXT"), "it draws text")
    def test_the_benchmark_builds_with_pkg_config(self):
        sources = [ROOT / "tests/bench" / name for name in ("adapter_frisket.c", "main.c", "scenes.c")]
        program = self.program("bench", *sources, "-lpng", "-lm")
        self.assertIn('"frames":5', run(program, "--variant", "null", "--scene", "clip-paths", "--seconds", "0"))

    def test_a_program_builds_with_pkg_config(self):
        self.assertEqual(run(self.program("by_pkg_config", HERE / "outside/main.c")), ALL_RIGHT)

    def test_a_program_builds_with_find_package(self):
        compiler, flags = built_with("CMAKE_C_COMPILER"), built_with("CMAKE_C_FLAGS")
        borrowed = f"-DFRISKET_SHADERC={built_with('FRISKET_SHADERC')}"
        for language in ("C", "CXX"):
            with self.subTest(language=language):
                folder = build(HERE / "outside", self.folder / language, f"-DCMAKE_PREFIX_PATH={self.prefix}",
                               f"-DLANGUAGE={language}", *([] if has("COMPILER") else [borrowed]),
                               CC=compiler, CXX="clang++" if "clang" in compiler else "c++", CFLAGS=flags,
                               CXXFLAGS=flags)
                self.assertEqual(run(folder / "outside"), ALL_RIGHT)

    def test_the_readme_program_draws_a_clipped_star(self):
        source = self.source("star.c", re.findall(r"```c\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[0])
        run(self.program("star", source), cwd=self.folder)
        with Image.open(self.folder / "star.png") as star:
            middle, tip, beside_tip = (star.getpixel(place) for place in ((128, 136), (128, 40), (100, 70)))
        self.assertEqual((middle, tip, beside_tip[3]), ((0xFF, 0xD1, 0x66, 255), (0xFF, 0x6B, 0x4A, 255), 0))

    def test_each_header_compiles_alone_as_c_and_as_cxx(self):
        sources = [self.source(f"only_{header.stem}.c", "", [header, header]) for header in self.headers]
        for standard in ("c11", "c++17"):
            self.compile("-fsyntax-only", *STRICT, *sources, standard=standard)

    def test_every_macro_can_be_used_from_cxx(self):
        text = "".join(header.read_text() for header in self.headers)
        names = set(re.findall(r"^#define (?!FRISKET_\w+_H$)(\w+)", text, re.MULTILINE))
        self.assertEqual({name for name in names if not name.startswith("FSK_")}, set())
        uses = "\n".join(MACRO_USES.get(name, f"auto use_{name} = {name};") for name in sorted(names))
        self.compile("-fsyntax-only", *STRICT, self.source("macros.c", uses, self.headers), standard="c++17")

    def test_every_public_function_links_from_cxx(self):
        functions = ", ".join(f"(fsk_proc){name}" for name in declared_functions(self.prefix))
        source = self.source("everything.c", f"fsk_proc all[] = {{{functions}}};\nint main() {{}}\n", self.headers)
        run(self.program("everything", source, standard="c++17"))

    def test_the_libraries_are_those_asked_for_and_define_only_their_own_names(self):
        shared, static = list(self.libraries.glob("*.so")), list(self.libraries.glob("*.a"))
        optional = {part.lower() for part in ("GLFW", "COMPILER", "CODECS", "TEXT", "SVG", "EFFECTS") if has(part)}
        self.assertEqual({library.stem.removeprefix("libfrisket_") for library in shared or static},
                         {"device", "backends", "renderer", *optional})
        listing = run("nm", "--defined-only", "--dynamic" if shared else "--extern-only", *shared, *static)
        names = set(re.findall(r"^\w+ \w (?!__odr_asan)(.*)", listing, re.MULTILINE))
        self.assertEqual({name for name in names if shared or not name.startswith("fski_")},
                         declared_functions(self.prefix))

    def test_every_program_starts(self):
        programs = sorted((self.prefix / "bin").iterdir())
        self.assertEqual(self.prefix / "bin/frisket-shaderc" in programs, has("COMPILER"))
        for program in programs:
            with self.subTest(program=program.name):
                self.assertIn(program.name, run(program, "--help"))

    def test_nothing_refers_to_the_source_or_the_build(self):
        files = [*self.libraries.glob("cmake/frisket/*"), *self.libraries.glob("pkgconfig/*")]
        self.assertGreater(len(files), 3)
        for file in files:
            for folder in (ROOT, BUILD):
                self.assertNotIn(f"{folder}/", file.read_text(), file)


if __name__ == "__main__":
    unittest.main()
