"""What the tests of frisket-svg share."""
import io
from pathlib import Path

from PIL import Image
from programs import ProgramTest
from svg_files import as_bytes

PROGRAM = "bin/frisket-svg"
RED, LIME, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 0, 0)


def picture_bytes(color, kind="PNG"):
    data = io.BytesIO()
    Image.new("RGB", (4, 4), color).save(data, kind)
    return data.getvalue()


class SvgTest(ProgramTest):
    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
        return name

    def picture(self, name):
        with Image.open(self.folder / name) as image:
            return image.convert("RGBA")

    def convert(self, files, *options, backend="gl", status=0):
        """Writes and converts files, given by name. Gives their pictures by name, and the messages."""
        names = [self.write(name, content) for name, content in files.items()]
        done = self.run_program(PROGRAM, *names, "--out-dir", "out", "--backend", backend, *options, status=status)
        outputs = {name: Path("out", Path(name).stem + ".png") for name in names}
        return {name: self.picture(out) for name, out in outputs.items() if (self.folder / out).exists()}, done.stderr

    def pick(self, content, point="5,5", **options):
        return self.run_program(PROGRAM, self.write("in.svg", content), f"--pick={point}", **options)
