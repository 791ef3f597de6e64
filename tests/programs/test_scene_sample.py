"""The scene sample, worked with real mouse events."""
import json
import unittest
from xml.etree import ElementTree

from PIL import ImageGrab

from programs import BACKENDS, ProgramTest
from windows import WindowTest

NIGHT, CARD, WHITE = (0x14, 0x17, 0x1F), (0x1E, 0x22, 0x2D), (255, 255, 255)
SVG = "{http://www.w3.org/2000/svg}"


class WithoutAWindow(ProgramTest):
    def test_a_frame_with_no_change_draws_nothing(self):
        draws = [json.loads(self.run_program("bin/frisket-scene", "--out", "a.png", "--frames", frames,
                                             "--stats").stdout)["draws"] for frames in "12"]
        self.assertGreater(draws[0], 0)
        self.assertEqual(draws[1], 0)

    def test_the_drawing_is_saved_without_the_editors_own_nodes(self):
        self.run_program("bin/frisket-scene", "--out", "a.png", "--svg", "a.svg")
        document = ElementTree.parse(self.folder / "a.svg")
        self.assertEqual(len(document.findall(f".//{SVG}g[@clip-path]")), 2)
        self.assertEqual(len(document.findall(f".//{SVG}g[@mask]")), 1)
        self.assertNotIn("Wheel", (self.folder / "a.svg").read_text())

    def test_a_file_that_cannot_be_written_fails_the_run(self):
        done = self.run_program("bin/frisket-scene", "--out", "a.png", "--svg", "no/a.svg", status=1)
        self.assert_one_message(done, "no/a.svg")


class Editing(WindowTest):
    SCREEN = "1000x600x24"

    def open_editor(self, *arguments, backend="gl"):
        self.xdotool("mousemove", "990", "590")
        self.sample, self.window = self.open_window("scene", "--backend", backend, *arguments)
        self.wait_for_screen_to_show("scene", "--backend", backend)
        return self.screen()

    def close_editor(self):
        self.xdotool("key", "Escape")
        self.assertEqual(self.sample.wait(60), 0)
        return self.sample.stdout.read()

    def screen(self):
        return ImageGrab.grab((0, 0, 960, 540), xdisplay=self.display)

    def wait_for_pixel(self, point, colour):
        self.wait_until(lambda: max(abs(a - b) for a, b in zip(self.screen().getpixel(point), colour)) <= 2)

    def mouse(self, commands):
        self.xdotool(*commands.split())

    def drag(self, start, end, button=1):
        self.mouse("mousemove %d %d mousedown %d mousemove %d %d mouseup %d" % (*start, button, *end, button))

    def saved_places(self):
        path = self.folder / "scene.svg"
        path.unlink(missing_ok=True)
        self.xdotool("key", "s")
        self.wait_until(path.exists)
        return {element.get("id"): element.get("transform") for element in ElementTree.parse(path).iter()}

    def test_hovering_highlights_and_dragging_moves_a_shape(self):
        for backend in BACKENDS:
            with self.subTest(backend):
                before = self.open_editor(backend=backend)
                self.mouse("mousemove 360 460")
                self.wait_for_pixel((360, 436), WHITE)
                self.drag((360, 460), (100, 450))
                self.wait_for_pixel((100, 450), before.getpixel((360, 460)))
                self.wait_for_pixel((360, 460), NIGHT)

                # Back where it was, the partial redraws have left no trace.
                self.drag((100, 450), (360, 460))
                self.mouse("mousemove 990 590")
                self.wait_for_screen_to_show("scene", "--backend", backend)
                self.assertEqual(self.close_editor(), "")

    def test_a_clip_is_dragged_by_its_outline_and_decides_what_is_picked(self):
        before = self.open_editor()
        self.drag((168, 112), (168, 172))
        self.wait_for_pixel((168, 140), CARD)
        self.drag((792, 250), (795, 254))  # Through the star, to the ball.
        self.drag((200, 200), (190, 220))
        places = self.saved_places()
        self.assertEqual([places[name] for name in ("porthole", "ball", "sun", "sheet")],
                         ["translate(0 60)", "translate(3 4)", "translate(-10 20)", None])

        self.drag((168, 140), (168, 150))  # The sky is clipped away there, so this pans.
        self.wait_for_pixel((240, 470), before.getpixel((240, 460)))
        self.assertIsNone(self.saved_places()["sky"])

    def test_the_view_zooms_about_the_pointer_and_pans(self):
        before = self.open_editor()
        self.mouse("mousemove 240 460 click 4")
        self.wait_for_pixel((430, 460), before.getpixel((392, 460)))
        self.drag((240, 460), (290, 435))
        self.assertEqual(self.saved_places()["circle"], "translate(280 440)")
        self.drag((290, 435), (240, 460))
        self.drag((240, 460), (240, 160), button=2)
        self.wait_for_pixel((430, 160), before.getpixel((392, 460)))
        self.assertEqual(self.screen().crop((0, 508, 700, 540)).tobytes(), before.crop((0, 508, 700, 540)).tobytes())
        self.xdotool("key", "0", "mousemove", "990", "590")
        self.wait_for_screen_to_show("scene", "--backend", "gl")

    def test_only_what_is_redrawn_flashes_and_then_the_flash_goes(self):
        before = self.open_editor()
        self.xdotool("key", "d")

        def flashes_beside_the_circle():
            self.drag((240, 460), (241, 460))
            self.drag((241, 460), (240, 460))
            screen = self.screen()
            self.assertEqual(screen.crop((0, 0, 960, 400)).tobytes(), before.crop((0, 0, 960, 400)).tobytes())
            return screen.getpixel((216, 436))[0] > NIGHT[0] + 30
        self.wait_until(flashes_beside_the_circle)
        self.mouse("mousemove 990 590")
        self.wait_for_screen_to_show("scene", "--backend", "gl")

    def test_it_sleeps_and_still_repaints_a_window_that_was_hidden(self):
        self.open_editor()
        self.wait_until_asleep(self.sample)
        self.xdotool("windowunmap", "--sync", self.window, "windowmap", "--sync", self.window)
        self.wait_for_screen_to_show("scene", "--backend", "gl")

    def test_a_failed_save_is_reported_and_the_editor_carries_on(self):
        self.open_editor("--svg", "no/a.svg")
        self.xdotool("key", "s")
        self.assertIn("no/a.svg", self.sample.stdout.readline())
        self.assertEqual(self.close_editor(), "")


if __name__ == "__main__":
    unittest.main()
