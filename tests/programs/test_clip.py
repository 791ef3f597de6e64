"""The clip sample: its gallery, and the photos that it cuts out."""
import json
import random
import unittest

from PIL import Image, ImageChops, ImageDraw, ImageOps

from programs import BACKENDS, ProgramTest

BACKGROUND, CARD, GOLD = (20, 23, 31), (0x1E, 0x22, 0x33), (0xFF, 0xC1, 0x45)
QUARTERS = [(220, 30, 30), (30, 200, 60), (40, 60, 230), (240, 240, 240)]
EXIF_ORIENTATION = 0x112


def noise(mode, size):
    return Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))


def quartered_photo():
    photo = Image.new("RGB", (320, 480))
    for i, colour in enumerate(QUARTERS):
        ImageDraw.Draw(photo).rectangle((i % 2 * 160, i // 2 * 240, 320, 480), colour)
    return photo


def gallery_probes():
    """Places in the gallery's first frame, and their colours with that photo."""
    for i, colour in enumerate(QUARTERS):
        x, y = i % 2 * 2 - 1, i // 2 * 2 - 1
        yield (640 + 155 * x, 360 + 155 * y), colour  # just inside the circle
        yield (640 + 162 * x, 360 + 162 * y), BACKGROUND  # just outside it
        yield (1130 + 15 * x, 186 + 15 * y), colour  # under 14 nested clips
        yield (150 + 110 * x, 534 + 140 * y), colour  # round the holes
        yield (150 + 25 * x, 534 + 25 * y), CARD  # in the largest
    yield (150, 534), GOLD


def within(photo, *boxes):
    """The photo where an odd number of the boxes lie, and all zero wherever that leaves no alpha."""
    photo, mask = photo.convert("RGBA"), Image.new("1", photo.size)
    for box in boxes:
        one = Image.new("1", photo.size)
        one.paste(1, box)
        mask = ImageChops.logical_xor(mask, one)
    mask = ImageChops.logical_and(mask, photo.getchannel("A").point(lambda alpha: 255 * (alpha > 0), "1"))
    return Image.composite(photo, Image.new("RGBA", photo.size), mask)


class Clip(ProgramTest):
    def clip(self, *arguments, **options):
        return self.run_program("bin/frisket-clip", *arguments, "--out", "out.png", **options)

    def picture(self, name="out.png"):
        with Image.open(self.folder / name) as picture:
            return ImageOps.exif_transpose(picture).convert("RGBA")

    def assert_colour(self, picture, place, colour, tolerance=2):
        got = picture.getpixel(place)
        self.assertLessEqual(max(abs(a - b) for a, b in zip(got, (*colour, 255))), tolerance, (place, got))

    def assert_same(self, got, want):
        self.assertEqual(got.size, want.size)
        self.assertEqual(ImageChops.difference(got, want).getextrema(), ((0, 0),) * 4)

    def save_sideways(self, photo):
        exif = Image.Exif()
        exif[EXIF_ORIENTATION] = 6
        photo.rotate(90, expand=True).save(self.folder / "photo.jpg", exif=exif, quality=98, subsampling=0)


class Gallery(Clip):
    def test_shows_the_upright_photo_through_each_kind_of_clip(self):
        self.save_sideways(quartered_photo())
        for backend in BACKENDS:
            with self.subTest(backend):
                stats = json.loads(self.clip("photo.jpg", "--backend", backend, "--stats").stdout)
                self.assertGreater(stats["clip_stamps"], 1000)
                self.assertTrue(1 < stats["stencil_refs"] < 100 and stats["draws"] < 200, stats)
                picture = self.picture()
                self.assertEqual(picture.size, (1280, 720))
                for place, colour in gallery_probes():
                    self.assert_colour(picture, place, colour)

    def test_moves_and_has_a_picture_of_its_own(self):
        self.clip("--size", "320x180")
        first = self.picture()
        self.assertGreater(len(set(first.crop((130, 60, 190, 120)).getdata())), 500)
        self.clip("--size", "320x180", "--frames", "10")
        self.assertNotEqual(self.picture().tobytes(), first.tobytes())

    def test_show_stencil_covers_the_clips_and_not_the_background(self):
        Image.new("RGB", (8, 8)).save(self.folder / "black.png")
        self.clip("black.png", "--show-stencil")
        picture = self.picture()
        self.assertGreater(sum(picture.getpixel((640, 360))[:3]), 300)
        self.assert_colour(picture, (300, 10), BACKGROUND)


class CutOut(Clip):
    def test_is_exact_inside_and_empty_outside_by_either_rule(self):
        photo = noise("RGBA", (61, 47))
        photo.save(self.folder / "photo.png")
        outline = "M5 4 H50 V40 H5 Z m10 10 h12 v9 h-12 z"
        for backend in BACKENDS:
            for rule, holes in (([], []), (["--fill-rule", "evenodd"], [(15, 14, 27, 23)])):
                with self.subTest(backend=backend, rule=rule):
                    self.clip("photo.png", "--path", outline, *rule, "--backend", backend)
                    self.assert_same(self.picture(), within(photo, (5, 4, 50, 40), *holes))

    def test_is_upright_and_in_the_upright_photos_pixels(self):
        self.save_sideways(noise("RGB", (40, 64)))
        self.clip("photo.jpg", "--path", "M0 0 H30 V60 H0 Z")
        self.assert_same(self.picture(), within(self.picture("photo.jpg"), (0, 0, 30, 60)))

    def test_has_smooth_edges_in_the_photos_own_colour(self):
        Image.new("RGB", (40, 40), GOLD).save(self.folder / "photo.png")
        stats = json.loads(self.clip("photo.png", "--path", "M0 0 L40 40 H0 Z", "--stats").stdout)
        self.assertEqual((stats["stencil_refs"], stats["clip_stamps"]), (1, 1))
        picture = self.picture()
        for i in range(1, 39):
            self.assertIn([picture.getpixel((x, i)) for x in (i - 1, i, i + 1)],
                          [[(*GOLD, 255), (*GOLD, half), (0, 0, 0, 0)] for half in (127, 128)])

    def test_can_be_larger_than_any_texture(self):
        for backend, size in zip(BACKENDS, ((33000, 9), (9, 33000), (2100, 2060))):
            with self.subTest(backend):
                photo = noise("L", size)
                photo.save(self.folder / "photo.png", compress_level=0)
                right, bottom = size[0] - 1, size[1] - 2
                self.clip("photo.png", "--path", f"M1 1 H{right} V{bottom} H1 Z M3 3 h2 v2 h-2 Z",
                          "--fill-rule", "evenodd", "--backend", backend)
                self.assert_same(self.picture(), within(photo, (1, 1, right, bottom), (3, 3, 5, 5)))

    def test_fits_a_size_that_is_given(self):
        Image.new("RGB", (40, 40), GOLD).save(self.folder / "photo.png")
        self.clip("photo.png", "--path", "M0 0 H20 V40 H0 Z", "--size", "30x10")
        self.assert_same(self.picture(), within(Image.new("RGB", (30, 10), GOLD), (10, 0, 15, 10)))


class BadInput(Clip):
    def test_gets_one_message_and_leaves_the_output_alone(self):
        for kind in ("png", "jpg"):
            noise("RGB", (64, 64)).save(self.folder / f"whole.{kind}")
            (self.folder / f"short.{kind}").write_bytes((self.folder / f"whole.{kind}").read_bytes()[:1500])
        (self.folder / "words.png").write_text("no picture")
        (self.folder / "out.png").write_text("older")
        for arguments, status, *parts in (
                (["missing.jpg"], 1, "missing.jpg", "No such file"),
                (["short.png"], 1, "short.png", "cut short"),
                (["short.jpg"], 1, "short.jpg", "cut short"),
                (["words.png"], 1, "words.png", "PNG or JPEG"),
                (["whole.png", "--path", "M0 0 L10"], 1, "path data", "number"),
                (["whole.png", "--path", "M0 0 X10 10"], 1, "path data", "X"),
                (["whole.png", "--path", " "], 1, "path data", "empty"),
                (["whole.png", "--path", "M0 0 h9 v9", "--fill-rule", "odd"], 2, "nonzero or evenodd"),
                (["whole.png", "--fill-rule", "evenodd"], 2, "needs --path")):
            with self.subTest(arguments):
                self.assert_one_message(self.clip(*arguments, status=status), *parts)
                self.assertEqual((self.folder / "out.png").read_text(), "older")


if __name__ == "__main__":
    unittest.main()
