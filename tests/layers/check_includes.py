"""Checks that includes run one way: a folder may include only what lies further along its arrows."""
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ARROWS: dict[str, list[str]] = {
    "renderer/svg": ["renderer/scene", "renderer/codecs"],
    "renderer/scene": ["renderer/text", "renderer/effects"],
    "renderer/text": ["renderer/canvas", "renderer/codecs"],
    "renderer/effects": ["renderer/canvas", "device/compiler"],
    "renderer/canvas": ["renderer/gpu"],
    "renderer/gpu": ["renderer/clip", "device/common"],
    "renderer/clip": ["renderer/geometry"],
    "renderer/geometry": [],
    "renderer/codecs": [],
    "backends/gl": ["backends/src"],
    "backends/vulkan": ["backends/src"],
    "backends/null": ["backends/src"],
    "backends/glfw": ["backends/src"],
    "backends/src": ["backends/include", "device/common"],
    "backends/web": ["backends/include"],
    "backends/include": ["device/include"],
    "device/compiler": ["device/src"],
    "device/src": ["device/common"],
    "device/common": ["device/include"],
    "device/include": [],
}

# The renderer's public headers share a folder. Each belongs to the layer of its name, or this one, or else the canvas.
RENDERER_HEADERS = {"path": "renderer/geometry", "paint": "renderer/gpu", "scene_text": "renderer/scene",
                    "transition": "renderer/effects"}

# These say nothing of GPUs, and any layer may include them.
COMMON_HEADERS = {"frisket/base.h", "frisket/file.h"}

# Outside headers that only these layers may include.
RESERVED_HEADERS: dict[str, list[str]] = {
    r"(GL|GLES\d?|EGL|KHR|glad)/": ["backends/gl"],
    r"vulkan/|volk": ["backends/vulkan", "backends/glfw"],
    r"GLFW/": ["backends/glfw"],
    r"shaderc/|glslang/|spirv": ["device/compiler"],
    r"cairo|Qt|Q[A-Z]": [],
}

INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)[>"]')


def layer_of(path: str) -> str | None:
    if path.startswith("renderer/include/"):
        name = Path(path).stem
        return f"renderer/{name}" if f"renderer/{name}" in ARROWS else RENDERER_HEADERS.get(name, "renderer/canvas")
    return next((layer for layer in ARROWS if path.startswith(layer + "/")), None)


def reachable_from(layer: str) -> set[str]:
    return {layer}.union(*(reachable_from(further) for further in ARROWS[layer]))


def candidates(source: str, name: str, quoted: bool, files: list[str]) -> list[str]:
    """The project's files that an include could mean. There are none for an outside or a generated header."""
    beside = os.path.normpath(Path(source).parent / name)
    if quoted and beside in files:
        return [beside]
    if not quoted and "/" not in name:
        return []
    return [file for file in files if f"/{file}".endswith(f"/{name}")]


def is_allowed(layer: str, name: str, targets: list[str]) -> bool:
    if name in COMMON_HEADERS:
        return True
    if targets:
        return any(layer_of(target) in reachable_from(layer) for target in targets)
    return all(layer in owners for pattern, owners in RESERVED_HEADERS.items() if re.match(pattern, name))


def find_faults(root: Path) -> Iterator[str]:
    files = sorted(path.relative_to(root).as_posix()
                   for top in ("device", "backends", "renderer", "samples", "tests")
                   for path in (root / top).rglob("*.[ch]"))
    for source in files:
        if source.startswith(("samples/", "tests/")):
            continue
        layer = layer_of(source)
        if layer is None:
            yield f"{source}: its folder has no place among the arrows in {Path(__file__).name}"
            continue
        for number, line in enumerate((root / source).read_text(encoding="utf-8-sig").splitlines(), 1):
            found = INCLUDE.match(line)
            if found and not is_allowed(layer, found[2], candidates(source, found[2], found[1] == '"', files)):
                yield f"{source}:{number}: {layer} may not include {found[2]}"


def main() -> int:
    faults = list(find_faults(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[2]))
    print("\n".join(faults) or "Includes run one way.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
