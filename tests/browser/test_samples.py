"""What the samples put on the screen, against the models that the desktop's tests use, and arithmetic."""
import numpy as np
from PIL import Image
from selenium.common.exceptions import TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from browser import SampleTest
from panoramas import coded, face_directions, photo_directions, view_directions
from probes import place_probes, wrong_probes
from test_clip import EXIF_ORIENTATION, gallery_probes, noise, quartered_photo
from test_sample_pictures import triangle


def to_image(pixels):
    return Image.fromarray(np.rint(pixels).astype(np.uint8))


class ScreenTest(SampleTest):
    def tearDown(self):
        self.assertEqual(self.complaints(), [])
        super().tearDown()

    def assert_shows(self, want, tolerance):
        """Input and sensors arrive in their own time."""
        def error():
            return np.abs(np.asarray(self.screenshot()).astype(float) - np.asarray(want)).max()
        try:
            WebDriverWait(self.browser, 20, 0.1).until(lambda _: error() <= tolerance)
        except TimeoutException:
            self.fail(f"the screen is off by {error()}")

    def mouse(self, kind, x, y, **more):
        self.devtools("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def touch(self, kind, *places):
        self.devtools("Input.dispatchTouchEvent", type=kind,
                      touchPoints=[{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(places)])


class Triangle(ScreenTest):
    def test_it_follows_the_size_and_the_pixel_ratio(self):
        probes = place_probes((400, 240), triangle, 5)
        self.play("triangle", (123, 321))
        for ratio in 1, 2, 4:
            with self.subTest(ratio=ratio):
                self.set_screen(400 // ratio, 240 // ratio, ratio)
                self.wait_for("document.querySelector('canvas').width == 400")
                self.assertEqual(wrong_probes(self.screenshot().convert("RGBA"), probes)[:5], [])


class Clip(ScreenTest):
    def test_the_gallery_shows_an_upright_photo_through_each_kind_of_clip(self):
        exif = Image.Exif()
        exif[EXIF_ORIENTATION] = 6
        photo = self.save("photo.jpg", quartered_photo().rotate(90, expand=True), exif=exif, quality=98, subsampling=0)
        self.play("clip", (1280, 720), picture=photo, frames=1)
        picture = self.screenshot()
        for place, colour in gallery_probes():
            self.assertLessEqual(np.abs(np.subtract(picture.getpixel(place), colour)).max(), 2, place)

    def test_a_chosen_photo_is_exact_inside_a_path(self):
        photo = noise("RGB", (2100, 60))  # Wider than the tiles that the page reads it in.
        self.play("clip", photo.size, path="M5 4 H2090 V50 H5 Z")
        self.browser.find_element(By.CSS_SELECTOR, "input").send_keys(str(self.served / self.save("noise.png", photo)))
        want = Image.new("RGB", photo.size, (20, 23, 31))
        want.paste(photo.crop((5, 4, 2090, 50)), (5, 4))
        self.assert_shows(want, 0)


class Transition(ScreenTest):
    SIZE = (200, 100)

    def setUp(self):
        self.first = np.asarray(noise("RGB", self.SIZE)).astype(float)
        self.second = 255 - self.first[::-1, ::-1]
        self.files = [self.save("a.png", to_image(self.first)), self.save("b.png", to_image(self.second))]

    def test_the_ends_are_exact_and_a_fade_mixes(self):
        for effect, progress, tolerance in ("bounce", 0, 0), ("ripple", 1, 0), ("fade", 0.25, 1):
            with self.subTest(effect):
                self.play("transition", self.SIZE, picture=self.files, effect=effect, progress=progress)
                self.assert_shows(self.first + progress * (self.second - self.first), tolerance)

    def test_a_drag_moves_a_wipe(self):
        self.play("transition", self.SIZE, picture=self.files, effect="wipe", set="softness=0", duration=3600)
        self.mouse("mousePressed", 20, 10, button="left", buttons=1)
        self.mouse("mouseMoved", 150, 10, button="left", buttons=1)
        self.assert_shows(np.hstack([self.second[:, :150], self.first[:, 150:]]), 0)
        self.mouse("mouseReleased", 150, 10, button="left")

    def test_dropped_pictures_are_taken_in_the_order_of_their_names(self):
        self.play("transition", self.SIZE, progress=0)
        files = [str(self.served / name) for name in reversed(self.files)]
        for kind in "dragEnter", "dragOver", "drop":
            self.devtools("Input.dispatchDragEvent", type=kind, x=50, y=20,
                          data={"items": [], "files": files, "dragOperationsMask": 1})
        self.assert_shows(self.first, 0)


class Panorama(ScreenTest):
    """The focal length is 150 CSS pixels, so that is also how far 45 degrees lie from the centre."""

    def open_viewer(self, ratio=1, angle=0, pictures=None):
        self.ratio = ratio
        pictures = pictures or self.save("photo.png", to_image(coded(photo_directions(512, 256))))
        self.play("panorama", (400, 300), ratio, angle, picture=pictures, fov=90, **{"no-dials": ""})
        self.see((0, 90, 0, 0))

    def see(self, orientation, zoom=1):
        fov = 2 * np.degrees(np.arctan(1 / zoom))
        self.assert_shows(coded(view_directions(orientation, fov, 400 * self.ratio, 300 * self.ratio)), 2)

    def emulate_sensor(self, kind, orientation):
        """The sensor gives a quaternion, from which the browser works out its own angles."""
        (ca, cb, cg), (sa, sb, sg) = (turn(np.radians(orientation[:3]) / 2) for turn in (np.cos, np.sin))
        self.devtools("Emulation.setSensorOverrideReadings", type=kind, reading={"quaternion": {
            "x": sb * cg * ca - cb * sg * sa, "y": cb * sg * ca + sb * cg * sa,
            "z": cb * cg * sa + sb * sg * ca, "w": cb * cg * ca - sb * sg * sa}})

    def add_sensors(self, *kinds):
        for kind in kinds:
            self.devtools("Emulation.setSensorOverrideEnabled", enabled=True, type=kind)
            self.addCleanup(self.devtools, "Emulation.setSensorOverrideEnabled", enabled=False, type=kind)
            self.emulate_sensor(kind, (0, 90, 0, 0))

    def test_the_mouse_turns_it_and_the_wheel_zooms(self):
        self.open_viewer(pictures=[self.save(f"{i}.png", to_image(coded(face)))
                                   for i, face in enumerate(face_directions(128))])
        self.mouse("mousePressed", 350, 150, button="left", buttons=1)
        self.mouse("mouseMoved", 200, 150, button="left", buttons=1)
        self.mouse("mouseReleased", 200, 150, button="left")
        self.mouse("mouseMoved", 10, 10)
        self.see((-45, 90, 0, 0))
        self.mouse("mouseWheel", 10, 10, deltaX=0, deltaY=-300)
        self.see((-45, 90, 0, 0), 1.15 ** 3)
        self.browser.find_element(By.TAG_NAME, "canvas").send_keys("0")
        self.see((0, 90, 0, 0))

    def test_one_finger_turns_it_and_two_zoom(self):
        self.open_viewer(ratio=2)
        self.touch("touchStart", (200, 1))
        self.touch("touchMove", (200, 150))
        self.touch("touchEnd")
        looking_up = (0, 90 + np.degrees(np.arctan(149 / 150)), 0, 0)
        self.see(looking_up)

        self.touch("touchStart", (150, 100), (250, 100))
        self.touch("touchMove", (120, 100), (270, 100))
        self.touch("touchMove", (100, 110), (300, 110))
        self.touch("touchEnd")
        self.see(looking_up, 2)

    def test_it_follows_the_phone_and_the_screens_angle(self):
        self.add_sensors("relative-orientation")
        self.open_viewer()
        for orientation in (30, 60, 20, 0), (200, 120, -40, 0), (90, 10, -80, 90):
            with self.subTest(orientation):
                self.set_screen(400, 300, 1, orientation[3])
                self.emulate_sensor("relative-orientation", orientation)
                self.see(orientation)
        self.set_screen(400, 300, 1, 270)  # With no word from the sensor.
        self.see((90, 10, -80, 270))

    def test_absolute_orientations_are_preferred(self):
        self.add_sensors("relative-orientation", "absolute-orientation")
        self.open_viewer()
        self.evaluate("addEventListener('deviceorientation', event => { window.alpha = event.alpha; })")
        self.emulate_sensor("absolute-orientation", (120, 70, 0, 0))
        self.see((120, 70, 0, 0))
        self.emulate_sensor("relative-orientation", (10, 30, 0, 0))
        self.wait_for("Math.round(window.alpha) == 10")
        self.see((120, 70, 0, 0))
