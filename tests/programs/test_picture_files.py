"""The codecs against Pillow, and how files are written."""
import os
import random
import resource
import struct
import subprocess
import unittest
import zlib

from PIL import Image, ImageChops, ImageOps

from programs import BUILD, ROOT, ProgramTest, cap_resources

CORPUS = ROOT.parent / "shared/data/images"
CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
DEPTHS = {0: (1, 2, 4, 8, 16), 2: (8, 16), 3: (1, 2, 4, 8), 4: (8, 16), 6: (8, 16)}
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def noise(mode, size=(45, 37)):
    return Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_file(width, height, depth, color_type, interlaced, rows, before=b"", after=b""):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, interlaced))
    return b"\x89PNG\r\n\x1a\n" + header + before + chunk(b"IDAT", zlib.compress(rows)) + after + chunk(b"IEND", b"")


def pack_rows(pixels, depth, interlaced):
    rows = b""
    for left, top, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in pixels[top::down]:
            bits = "".join(format(value, f"0{depth}b") for pixel in row[left::across] for value in pixel)
            bits += "0" * (-len(bits) % 8)
            rows += b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")
    return rows


def split_png(width, height, color_type, stream, before=b"", after=b""):
    """With the stream in chunks of many sizes, some of them empty."""
    start = png_file(width, height, 8, color_type, 0, b"", before).split(b"IDAT")[0][:-4]
    cuts = [0, 0, 1, 7, 7, len(stream) // 2 + 7, len(stream) + 7]
    return start + b"".join(chunk(b"IDAT", stream[a:b]) for a, b in zip(cuts, cuts[1:])) + after + chunk(b"IEND", b"")


def to_8_bits(value, depth):
    return value >> 8 if depth == 16 else value * 255 // (2 ** depth - 1)


class PictureFiles(ProgramTest):
    def convert(self, source, target="out.png", **options):
        return self.run_program("tests/bin/to_png", source, target, preexec_fn=cap_resources, **options)

    def decode(self, source):
        self.convert(source)
        with Image.open(self.folder / "out.png") as picture:
            self.assertEqual(picture.mode, "RGBA")
            return picture.copy()

    def assert_as_pillow(self, path, channels=4):
        with Image.open(path) as picture:
            if picture.mode.startswith("I"):  # Pillow would clamp 16-bit grey rather than scale it.
                picture = Image.frombytes("L", picture.size, bytes(value >> 8 for value in picture.getdata()))
            expected = ImageOps.exif_transpose(picture).convert("RGBA")
        actual = self.decode(path)
        self.assertEqual(actual.size, expected.size)
        self.assertEqual(ImageChops.difference(actual, expected).getextrema()[:channels], ((0, 0),) * channels)

    def test_every_kind_of_png(self):
        dice = random.Random(2)
        for color_type, depth, interlaced in [(t, d, i) for t in DEPTHS for d in DEPTHS[t] for i in (0, 1)]:
            pixels = [[[dice.getrandbits(depth) for _ in range(CHANNELS[color_type])] for _ in range(11)]
                      for _ in range(9)]
            key, palette = pixels[0][0], [dice.randbytes(4) for _ in range(2 ** min(depth, 8))]
            extra, expected = b"", b""
            if color_type == 3:
                extra = chunk(b"PLTE", b"".join(c[:3] for c in palette)) + chunk(b"tRNS", bytes(c[3] for c in palette))
            elif color_type in (0, 2):
                extra = chunk(b"tRNS", struct.pack(f">{len(key)}H", *key))
            for pixel in sum(pixels, []):
                values = [to_8_bits(value, depth) for value in pixel]
                alpha = values.pop() if color_type in (4, 6) else 0 if pixel == key else 255
                expected += palette[pixel[0]] if color_type == 3 else bytes((values * 3)[:3] + [alpha])
            with self.subTest(color_type=color_type, depth=depth, interlaced=interlaced):
                rows = pack_rows(pixels, depth, interlaced)
                (self.folder / "in").write_bytes(png_file(11, 9, depth, color_type, interlaced, rows, extra))
                self.assertEqual(self.decode("in").tobytes(), expected)

    def test_every_filter_on_every_kind_of_row(self):
        dice = random.Random(3)
        for color_type, (width, height) in [(t, size) for t in CHANNELS for size in ((1, 40), (2, 1), (37, 40))]:
            # Few values, and some at each end of the range, make for ties and carries.
            values, size = [0, 1, 2, 128, 255], width * CHANNELS[color_type]
            rows = b"".join(bytes([dice.randrange(5), *dice.choices(values, k=size)]) for _ in range(height))
            palette = (chunk(b"PLTE", dice.randbytes(768)) + chunk(b"tRNS", dice.randbytes(99))) * (color_type == 3)
            with self.subTest(color_type=color_type, width=width):
                data = split_png(width, height, color_type, zlib.compress(rows), palette, chunk(b"tEXt", b"a\0b"))
                (self.folder / "in").write_bytes(data)
                self.assert_as_pillow(self.folder / "in")

    def test_flaws_that_leave_the_pixels_whole_are_forgiven(self):
        black, red = bytes([0, 0, 0, 255]), bytes([255, 0, 0, 255])
        palette, stream = chunk(b"PLTE", red[:3]), zlib.compress(b"\0\0\7")
        for name, data in {"an index past the palette": split_png(2, 1, 3, stream, palette),
                           "a row too many": split_png(2, 1, 3, zlib.compress(b"\0\0\7" * 2), palette),
                           "a damaged remark": split_png(2, 1, 3, stream, palette, chunk(b"tEXt", b"a\0b")[:-1] + b"?"),
                           "bytes after the end": split_png(2, 1, 3, stream, palette) + b"more"}.items():
            with self.subTest(name):
                (self.folder / "in").write_bytes(data)
                self.assertEqual(self.decode("in").tobytes(), red + black)

    def test_ycck(self):
        for progressive in (False, True):
            noise("CMYK").save(self.folder / "inks.jpg", progressive=progressive)
            data = bytearray((self.folder / "inks.jpg").read_bytes())
            data[data.index(b"Adobe") + 11] = 2  # The marker's last byte says what the channels are.
            (self.folder / "ycck.jpg").write_bytes(data)
            self.assert_as_pillow(self.folder / "ycck.jpg")
            self.assertNotEqual(self.decode("ycck.jpg"), self.decode("inks.jpg"))

    def test_every_kind_of_jpeg_whatever_its_name(self):
        for mode in ("RGB", "L", "CMYK"):
            for progressive in (False, True):
                with self.subTest(mode=mode, progressive=progressive):
                    noise(mode).save(self.folder / "in.png", "JPEG", progressive=progressive)
                    self.assert_as_pillow(self.folder / "in.png")

    def test_every_orientation(self):
        for kind in ("JPEG", "PNG"):
            for orientation in range(10):
                with self.subTest(kind=kind, orientation=orientation):
                    exif = Image.Exif()
                    exif[0x0112] = orientation
                    exif.endian = "<>"[orientation % 2]
                    noise("RGB").save(self.folder / "in", kind, exif=exif)
                    self.assert_as_pillow(self.folder / "in")

    def test_orientation_after_the_pixels_counts_and_a_broken_one_does_not(self):
        exif = b"MM\0*" + struct.pack(">IHHHIHH", 8, 1, 0x0112, 3, 1, 6, 0)
        as_long = b"MM\0*" + struct.pack(">IHHHIII", 8, 1, 0x0112, 4, 1, 6, 0)
        for block, size in [(exif, (1, 2)), (as_long, (1, 2)), (exif + bytes(100_000), (1, 2)),
                            (exif[:17], (2, 1)), (exif[:4] + b"\xff" * 4, (2, 1))]:
            (self.folder / "in").write_bytes(png_file(2, 1, 8, 0, 0, b"\0ab", after=chunk(b"eXIf", block)))
            self.assertEqual(self.decode("in").size, size)

    @unittest.skipUnless(CORPUS.exists(), "no corpus of pictures beside the project")
    def test_corpus(self):
        for path in sorted([*CORPUS.glob("*/*.png"), *CORPUS.glob("*/*.jpg")]):
            with self.subTest(path.name):
                if path.name.startswith("x"):
                    self.assert_one_message(self.convert(path, status=1), path.name, "PNG")
                else:  # Pillow misses the colour key of these two; test_every_kind_of_png covers it.
                    self.assert_as_pillow(path, 3 if path.stem in ("tbbn0g04", "tbwn0g16") else 4)

    def test_bad_files_get_one_message_with_the_name_and_cause(self):
        noise("RGB").save(self.folder / "whole.png")
        noise("RGB").save(self.folder / "whole.jpg")
        noise("RGB").save(self.folder / "scans.jpg", progressive=True)
        png, jpeg, scans = ((self.folder / name).read_bytes() for name in ("whole.png", "whole.jpg", "scans.jpg"))
        size_at, last_scan = jpeg.index(b"\xff\xc0") + 5, scans[scans.rindex(b"\xff\xda"):-2]
        cases = [
            (b"", "empty"), (b"<html>", "not a PNG or JPEG"), (png[:6], "cut short"), (png[:999], "cut short"),
            (png[:-1], "cut short"), (jpeg[:100], "cut short"), (jpeg[:-300], "cut short"),
            (scans[:-300], "cut short"), (jpeg[:-300] + b"\xff\xd9", "premature end"),
            (png[:20] + b"\1" + png[21:], "CRC"), (png.replace(b"\r\n", b"\n"), "ASCII conversion"),
            (png_file(20000, 20000, 8, 6, 0, b""), "too large"), (png_file(2 ** 31 - 1, 1, 1, 0, 0, b""), "too large"),
            (jpeg[:size_at] + b"\xf0\0\xf0\0" + jpeg[size_at + 4:], "too large"),
            (scans[:-2] + last_scan * 300 + b"\xff\xd9", "scans"),
            (png_file(2, 1, 8, 0, 0, b"\5ab"), "filter"), (png_file(2, 2, 8, 0, 0, b"\0ab"), "Not enough image data"),
            (png[:999] + bytes([png[999] ^ 1]) + png[1000:], "IDAT"),
        ]
        for data, cause in cases:
            with self.subTest(cause, size=len(data)):
                (self.folder / "bad.png").write_bytes(data)
                self.assert_one_message(self.convert("bad.png", status=1), "bad.png", cause)
        os.truncate(self.folder / "whole.png", 2 ** 33)
        for name, cause in [("gone.png", "No such file"), (".", "folder"), ("/dev/zero", "not a PNG or JPEG"),
                            ("whole.png", "too large")]:
            self.assert_one_message(self.convert(name, status=1), name, cause)
        self.assertFalse((self.folder / "out.png").exists())


class Saving(ProgramTest):
    def setUp(self):
        super().setUp()
        noise("RGBA").save(self.folder / "in.png")
        self.save("plain.png")
        self.expected = (self.folder / "plain.png").read_bytes()

    def save(self, target, **options):
        return self.run_program("tests/bin/to_png", "in.png", target, **options)

    def test_a_full_disk_leaves_the_old_file_and_no_litter(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        (self.folder / "old.png").write_text("precious")
        self.assert_one_message(self.save("old.png", status=1, preexec_fn=limit_file_size), "old.png", "too large")
        self.assertEqual((self.folder / "old.png").read_text(), "precious")
        self.assertEqual(sorted(os.listdir(self.folder)), ["in.png", "old.png", "plain.png"])

    def test_a_disk_that_fills_in_mid_file_does_too(self):
        (self.folder / "disk").mkdir()
        mounted = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
        mount = "mount -t tmpfs -o size=8k none disk; cd disk"
        if subprocess.run([*mounted, mount], cwd=self.folder, capture_output=True).returncode:
            self.skipTest("a small disk cannot be mounted here")
        script = f'{mount}; echo precious >old.png; "$0" ../in.png old.png || {{ cat old.png; ls -A; }}'
        done = subprocess.run([*mounted, script, BUILD / "tests/bin/to_png"], cwd=self.folder, capture_output=True,
                              text=True)
        self.assertEqual(done.stdout, "precious\nold.png\n")
        self.assert_one_message(done, "old.png", "No space left")

    def test_unwritable_places_are_named(self):
        (self.folder / "loop").symlink_to("loop")
        for name, cause in [("no/such.png", "No such file"), (".", "folder"), ("loop", "symbolic links")]:
            self.assert_one_message(self.save(name, status=1), name, cause)

    def test_permissions_are_kept_or_follow_the_umask(self):
        (self.folder / "old.png").touch(0o600)
        for name, mode in [("old.png", 0o600), ("new.png", 0o640)]:
            self.save(name, umask=0o027)
            self.assertEqual((self.folder / name).stat().st_mode & 0o777, mode)

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_the_owner_is_kept(self):
        os.chown(self.folder / "plain.png", 1234, 5678)
        self.save("plain.png")
        status = (self.folder / "plain.png").stat()
        self.assertEqual((status.st_uid, status.st_gid), (1234, 5678))

    def test_a_link_is_written_through(self):
        (self.folder / "inner").mkdir()
        (self.folder / "inner/link.png").symlink_to("../target.png")
        for _ in ("dangling", "existing"):
            self.save("inner/link.png")
            self.assertTrue((self.folder / "inner/link.png").is_symlink())
            self.assertEqual((self.folder / "target.png").read_bytes(), self.expected)
            (self.folder / "target.png").write_text("old")

    def test_a_fifo_is_written_to(self):
        os.mkfifo(self.folder / "fifo")
        with open(os.open(self.folder / "fifo", os.O_RDONLY | os.O_NONBLOCK), "rb") as fifo:
            self.save("fifo")
            self.assertEqual(fifo.read(), self.expected)

    def test_standard_streams_work_as_pipes_and_as_files(self):
        done = self.run_program("tests/bin/to_png", "/dev/stdin", "/dev/stdout", input=self.expected, encoding=None)
        self.assertEqual(done.stdout, self.expected)
        with open(self.folder / "log", "a+b", buffering=0) as log:
            log.write(b"earlier")
            self.save("/dev/stdout", stdout=log)
            log.seek(0)
            self.assertEqual(log.read(), b"earlier" + self.expected)


if __name__ == "__main__":
    unittest.main()
