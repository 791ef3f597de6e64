"""The panorama sample's pictures, against a projection that is worked out here."""
import unittest

import numpy as np
from PIL import Image, ImageGrab

from panoramas import bilinear, coded, face_directions, look_up_photo, photo_directions, rippled, view_directions
from programs import BACKENDS, ProgramTest
from windows import WindowTest

NORTH, SOUTH, DOWN, UP = (0, 90, 0, 0), (180, 90, 0, 0), (0, 0, 0, 0), (0, 180, 0, 0)
CORNER = (-45, 125.26, 0, 0)  # Of the cube.


def noise(width, height):
    return np.random.default_rng(1).integers(64, 192, (height, width), dtype=np.uint8)


class PanoramaTest(ProgramTest):
    def save(self, name, pixels):
        pixels = pixels if pixels.dtype == np.uint8 else np.rint(pixels).astype(np.uint8)
        Image.fromarray(pixels).save(self.folder / name, compress_level=0)
        return name

    def save_both_kinds(self, paint, width, side):
        return [self.save("photo.png", paint(photo_directions(width, width // 2))),
                self.save("strip.png", np.vstack([paint(face) for face in face_directions(side)]))]

    def view(self, files, orientation=NORTH, fov=70, size=(160, 100), backend="gl", dials=False):
        self.run_program("bin/frisket-panorama", *files, "--orientation", ",".join(map(str, orientation)),
                         "--fov", str(fov), "--size", "%dx%d" % size, "--backend", backend, "--out", "view.png",
                         *([] if dials else ["--no-dials"]))
        with Image.open(self.folder / "view.png") as picture:
            self.assertEqual(picture.getchannel("A").getextrema(), (255, 255))
            return np.asarray(picture.convert("RGB")).astype(float)

    def assert_close(self, got, want, tolerance):
        self.assertLessEqual(np.abs(got - want).max(), tolerance)

    def assert_shows(self, file, paint, tolerance, orientation, fov, size=(160, 100), backend="gl"):
        with self.subTest(file=file, orientation=orientation, fov=fov, backend=backend):
            self.assert_close(self.view([file], orientation, fov, size, backend),
                              paint(view_directions(orientation, fov, *size)), tolerance)


class Projection(PanoramaTest):
    def test_every_backend_looks_the_right_way(self):
        photo, strip = self.save_both_kinds(coded, 512, 128)
        for backend in BACKENDS:
            for orientation in NORTH, (90, 0, -90, 90), (30, 60, 20, 0):
                self.assert_shows(photo, coded, 2, orientation, 70, backend=backend)
            for orientation in (45, 125, 0, 20), (-135, 55, 0, 270):  # Between them, all six faces.
                self.assert_shows(strip, coded, 2, orientation, 120, backend=backend)

    def test_the_middle_of_the_photo_is_north_and_its_right_is_on_the_right(self):
        pixels = np.zeros((32, 64, 3))
        pixels[:16, 32:, 0] = pixels[16:, :32, 1] = 255
        self.run_program("bin/frisket-panorama", self.save("photo.png", pixels), "--out", "view.png")
        with Image.open(self.folder / "view.png") as picture:
            self.assertEqual([picture.getpixel(at)[:3] for at in ((530, 220), (430, 220), (430, 320))],
                             [(255, 0, 0), (0, 0, 0), (0, 255, 0)])

    def test_a_cube_is_the_same_however_it_is_given(self):
        faces = [rippled(face) for face in face_directions(32)]
        named = [self.save(f"sky_{name}.png", face) for name, face in zip("px nx py ny pz nz".split(), faces)]
        long = [self.save(f"{name}.png", face) for name, face in zip("posx negx POSY negy posz negz".split(), faces)]
        numbered = [self.save(f"{6 - index}.png", face) for index, face in enumerate(faces)]
        want = self.view([self.save("down.png", np.vstack(faces))], CORNER, 170)
        for files in [self.save("across.png", np.hstack(faces))], numbered, sorted(named), sorted(long):
            self.assert_close(self.view(files, CORNER, 170), want, 0)

    def test_transparency_is_kept_and_hidden_colours_do_not_bleed(self):
        pixels = np.full((256, 512, 4), (255, 0, 0, 0))
        pixels[::2] = 0, 0, 255, 255
        self.run_program("bin/frisket-panorama", self.save("a.png", pixels), "--size", "20x20", "--no-dials",
                         "--out", "view.png")
        with Image.open(self.folder / "view.png") as picture:
            self.assert_close(np.asarray(picture).astype(float), (0, 0, 255, 127.5), 1.5)


class Filtering(PanoramaTest):
    def test_zoomed_out_there_is_no_seam_and_no_pinch(self):
        """Sizes are odd, so that mipmaps which slipped would show. A pixel is a degree, and blurs a wave by up to 7."""
        photo, strip = self.save_both_kinds(rippled, 2002, 501)
        for backend in BACKENDS:
            for file, orientation in (photo, SOUTH), (photo, DOWN), (photo, (10, 170, 0, 30)), (strip, CORNER):
                self.assert_shows(file, rippled, 7, orientation, 70, (121, 81), backend)

    def test_zoomed_out_fine_detail_does_not_alias(self):
        def checks(directions):
            rows, columns = np.indices(directions.shape[:2])
            return 255.0 * ((rows + columns) % 2)

        def meridians(directions):
            """Sixteen texels wide: no mipmap that suits the rows has lost them, but near a pole a pixel has."""
            return 255.0 * (np.indices(directions.shape[:2])[1] // 16 % 2)
        photo, strip = self.save_both_kinds(checks, 1024, 256)
        for file, orientation in (photo, SOUTH), (photo, UP), (strip, CORNER):
            self.assert_shows(file, lambda rays: 127.5, 2, orientation, 90, (40, 30))
        near_the_pole = self.view([self.save("lines.png", meridians(photo_directions(2048, 1024)))], DOWN, 60, (41, 41))
        self.assert_close(near_the_pole[17:24, 17:24], 127.5, 16)

    def test_zoomed_in_no_edge_shows(self):
        """Texels are dozens of pixels across, so the picture may change only slowly from one pixel to the next."""
        photo, strip = self.save("photo.png", noise(64, 32)), self.save("strip.png", noise(16, 96))
        corners = [(alpha, beta, 0, 0) for alpha in (45, 135, 225, 315) for beta in (54.74, 125.26)]
        for file, orientation in [(photo, SOUTH), (photo, DOWN), (photo, UP)] + [(strip, at) for at in corners]:
            with self.subTest(file=file, orientation=orientation):
                picture = self.view([file], orientation, 2, (101, 101))
                self.assertGreater(np.ptp(picture), 4)
                self.assertLessEqual(max(np.abs(np.diff(picture, axis=axis)).max() for axis in (0, 1)), 3)

    def test_noise_round_a_pole_makes_no_starburst(self):
        picture = self.view([self.save("photo.png", noise(1024, 512))], DOWN, 6, (200, 200))[..., 0]
        y, x = np.indices(picture.shape) - 99.5
        down, across = np.gradient(picture)
        outward, around = ((across * a + down * b) / np.hypot(x, y) for a, b in ((x, y), (-y, x)))
        self.assertLess(around.std(), 1.5 * outward.std())


class Size(PanoramaTest):
    """Each view is a thin diagonal that is magnified throughout, and crosses over 2,048 rows and as many columns."""
    SIZE = (8, 4400)

    def test_a_photo_wider_than_the_largest_texture_keeps_every_texel(self):
        photo = np.tile(noise(2050, 1025), (8, 8))  # 16,400 wide. It takes two textures, and the view has both.
        self.assert_shows(self.save("photo.png", photo), lambda rays: look_up_photo(photo, rays)[..., None], 6,
                          (180, 80, 0, 45), 66, self.SIZE, "vulkan")

    def test_a_face_larger_than_a_page_keeps_every_texel(self):
        strip = noise(2100, 6 * 2100)

        def north_face(rays):
            east, north, up = np.moveaxis(rays, -1, 0)
            return bilinear(strip[4 * 2100:5 * 2100], 0.5 + east / north / 2, 0.5 - up / north / 2)[..., None]
        self.save("strip.png", strip)
        for backend in "gl", "gles":
            self.assert_shows("strip.png", north_face, 6, (0, 90, 0, 45), 109, self.SIZE, backend)

    def test_the_smallest_pictures_are_shown(self):
        for shape in (1, 2, 3), (6, 1, 3), (2, 5, 3):
            self.assert_shows(self.save("a.png", np.full(shape, 77)), lambda rays: 77, 0, CORNER, 170, (3, 2))


class Dials(PanoramaTest):
    COMPASS, LEVEL = (62, 418), (172, 418)

    def test_they_stay_in_their_corner_and_show_the_pose(self):
        photo = self.save("photo.png", np.zeros((4, 8)))
        y, x = np.indices((480, 480)) + 0.5
        for backend, (heading, pitch, roll) in zip(BACKENDS, ((0, 0, 0), (110, 30, 0), (-60, -20, 35))):
            with self.subTest(backend):
                picture = self.view([photo], (-heading, 90 + pitch, 0, roll), 70, (480, 480), backend, dials=True)
                self.assertEqual(picture[(y < 360) | (x > 230)].max(), 0)
                red, green, blue = np.moveaxis(picture, -1, 0)

                letter = (red > 2 * green) & (red > 150) & (abs(np.hypot(x - 62, y - 418) - 32) < 7)
                bearing = np.arctan2(x[letter].mean() - self.COMPASS[0], self.COMPASS[1] - y[letter].mean())
                self.assertAlmostEqual(np.degrees(bearing), -heading, delta=2)

                # The ball is 37 across from its centre, which stands for 90 degrees. It leans as the real horizon does.
                right, down = x - self.LEVEL[0], y - self.LEVEL[1]
                depth = down * np.cos(np.radians(roll)) + right * np.sin(np.radians(roll)) - 37 * pitch / 90
                clear = (abs(np.hypot(right, down) - 34) < 1.5) & (abs(depth) > 2) & (np.ptp(picture, axis=-1) > 20)
                self.assertGreater(clear.sum(), 400)
                self.assertTrue(((blue > red) == (depth < 0))[clear].all())

    def test_with_no_file_the_backends_paint_the_same_landscape(self):
        first, *others = [self.view([], CORNER, 140, backend=backend, dials=True) for backend in BACKENDS]
        self.assertGreater(first.std(), 20)
        for other in others:
            self.assertLess(np.abs(other - first).mean(), 0.5)


class BadInput(PanoramaTest):
    def refuse(self, status, arguments, *parts):
        self.assert_one_message(self.run_program("bin/frisket-panorama", *arguments, "--backend", "null",
                                                 "--out", "view.png", status=status), *parts)
        self.assertFalse((self.folder / "view.png").exists())

    def test_wrong_shapes(self):
        square, large, wide, cross = (self.save(f"{width}x{height}.png", noise(width, height))
                                      for width, height in ((8, 8), (9, 9), (50, 8), (40, 30)))
        for file in square, wide, cross:
            self.refuse(1, [file], f"{file} is {file[:-4]}", "2:1", "6:1")
        self.refuse(1, [square] * 5 + [wide], wide, "square")
        self.refuse(1, [square] * 3 + [large] * 3, large, square, "one size")
        self.refuse(1, [square] * 5 + ["missing.png"], "missing.png")
        self.refuse(2, [square] * 5, "six", "5")

    def test_wrong_options(self):
        for text in "", "1,2", "1,2,3,4,5", "1,2,3,", "1,nan,3", "1,2,1e99", "1;2;3":
            self.refuse(2, ["--orientation", text], "--orientation")
        for text in "0", "180", "-5", "nan", "60,2", "wide":
            self.refuse(2, ["--fov", text], "--fov", text)


class InAWindow(WindowTest, PanoramaTest):
    SIZE = (400, 300)

    def open_viewer(self, backend):
        self.arguments = (self.save("photo.png", rippled(photo_directions(1024, 512))), "--size", "400x300",
                          "--fov", "90", "--no-dials", "--backend", backend)
        self.sample, self.window = self.open_window("panorama", *self.arguments)
        self.wait_for_screen_to_show("panorama", *self.arguments)

    def work_and_see(self, commands, orientation, fov):
        self.xdotool(*commands.split())
        want = rippled(view_directions(orientation, fov, *self.SIZE))
        self.wait_until(lambda: np.abs(ImageGrab.grab((0, 0, *self.SIZE), xdisplay=self.display) - want).max() <= 4)

    def test_dragging_turns_and_the_wheel_zooms(self):
        """The focal length is 150 pixels, so that is also how far 45 degrees lie from the centre."""
        for backend in BACKENDS:
            with self.subTest(backend):
                self.open_viewer(backend)
                self.work_and_see("mousemove 350 150 mousedown 1 mousemove 200 150 mouseup 1", (-45, 90, 0, 0), 90)
                self.work_and_see("mousemove 200 0 mousedown 1 mousemove 200 150 mouseup 1", (-45, 135, 0, 0), 90)
                self.work_and_see("mousemove 200 140 mousedown 1 mousemove 200 590 mouseup 1", (-45, 180, 0, 0), 90)
                self.work_and_see("mousemove 9 9 click 4 click 4 click 4 click 5", (-45, 180, 0, 0),
                                  2 * np.degrees(np.arctan(1 / 1.15 ** 2)))
                self.xdotool("key", "Escape")
                self.assertEqual((self.sample.wait(60), self.sample.stdout.read()), (0, ""))

    def test_keys_and_resizing(self):
        self.open_viewer("gl")
        self.work_and_see("key Right key Down", (-15, 75, 0, 0), 90)
        self.work_and_see("key minus", (-15, 75, 0, 0), 2 * np.degrees(np.arctan(1.15)))
        self.xdotool("key", "0", "key", "d", "windowsize", self.window, "500", "280")
        self.wait_for_screen_to_show("panorama", "photo.png", "--size", "500x280", "--fov", "90", "--backend", "gl")

    def test_it_sleeps_and_still_repaints_a_window_that_was_hidden(self):
        self.open_viewer("vulkan")
        self.wait_until_asleep(self.sample)
        self.xdotool("windowunmap", "--sync", self.window, "windowmap", "--sync", self.window)
        self.wait_for_screen_to_show("panorama", *self.arguments)


if __name__ == "__main__":
    unittest.main()
