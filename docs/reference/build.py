"""Builds the reference of the public headers, and fails if a function has no comment in it.

Usage: build.py SOURCE_FOLDER OUTPUT_FOLDER
"""
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
FUNCTION = re.compile(r"^(?:FSK_API|static inline)[^(;]*\b(fsk_\w+)\(", re.MULTILINE)


def for_doxygen(header: str) -> str:
    """The headers are written to be read as they are. This adds Doxygen's markup."""
    # The first comment describes the file.
    text = re.sub(r"\A/\*(\n \*)?", "/** @file\n *", header)
    # Angle brackets would be taken for HTML. Without them a header's name is a link; any other name is code.
    text = re.sub(r"(?<!#include )<(\w+/[\w.]+)>", r"\1", text)
    text = re.sub(r"(?<= )<\w+>", r"`\g<0>`", text)
    # An indented paragraph that is no list keeps its layout.
    text = re.sub(r"(?<=\n \*\n) \*   \w.*\n(?: \*   .*\n)*", lambda table: table[0].replace(" *   ", " *     "), text)
    # A heading names what follows, up to the next.
    text, *sections = re.split(r"^/\* ---- (.*) ---- \*/$", text, flags=re.MULTILINE)
    for heading, body in zip(sections[::2], sections[1::2]):
        title, _, remark = heading.partition(". ")
        text += f"/** @name {title}\n{remark} */\n/** @{{ */{body}/** @}} */\n"
    # Any other comment on lines of its own is about the declaration below.
    return re.sub(r"^( *)/\* (?!clang-format|NOLINT|----)", r"\1/** ", text, flags=re.MULTILINE)


def find_libraries(root: Path) -> dict[str, list[Path]]:
    return {folder.parent.name: sorted(folder.glob("frisket/*.h")) for top in ("renderer", "backends", "device")
            for folder in (root / top / "include", *sorted((root / top).glob("*/include")))}


def front_page(libraries: dict[str, list[Path]]) -> str:
    page = "# Reference {#mainpage}\n\nStart with fsk_device_create() and frisket/canvas.h.\n\n"
    page += "| library | header | about |\n|---|---|---|\n"
    for name, headers in libraries.items():
        for header in headers:
            library = f"`frisket::{name}`" if header == headers[0] else "^"
            page += f"| {library} | frisket/{header.name} | @copybrief {header.name} |\n"
    return page


def described_functions(xml: Path) -> set[str]:
    return {member.findtext("name", "")
            for file in xml.glob("*_8h.xml")
            for member in ElementTree.parse(file).iterfind(".//memberdef[@kind='function']")
            if any(member.find(f"{part}description/para") is not None for part in ("brief", "detailed"))}


def build(root: Path, output: Path) -> str | None:
    libraries = find_libraries(root)
    headers = {header: header.read_text(encoding="utf-8") for group in libraries.values() for header in group}
    for made in ("frisket", "html", "xml"):
        shutil.rmtree(output / made, ignore_errors=True)
    (output / "frisket").mkdir(parents=True)
    for header, text in headers.items():
        (output / "frisket" / header.name).write_text(for_doxygen(text), encoding="utf-8")
    (output / "index.md").write_text(front_page(libraries))

    version = re.findall(r"project\(frisket VERSION (\S+)", (HERE.parents[1] / "CMakeLists.txt").read_text())[0]
    settings = f"{(HERE / 'Doxyfile').read_text()}PROJECT_NUMBER = {version}\n"
    if subprocess.run(["doxygen", "-"], input=settings, text=True, cwd=output).returncode:
        return "Doxygen could not read the headers."

    described = described_functions(output / "xml")
    faults = [f"{header}: {name} has no comment in the reference"
              for header, text in headers.items() for name in FUNCTION.findall(text) if name not in described]
    if not faults:
        print(f"The reference, with {len(described)} functions: {output / 'html/index.html'}")
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(build(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()))
