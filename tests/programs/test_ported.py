"""The program in "Moving from NanoVG", built from the page itself, draws what NanoVG's formulas say."""
import math
import unittest

from PIL import ImageGrab

from windows import WindowTest

BACKDROP, WHITE, BLACK, CORAL = (102, 153, 204), (255, 255, 255), (0, 0, 0), (0xFF, 0x6B, 0x4A)


def mix(under, over, amount):
    return [a + (b - a) * amount for a, b in zip(under, over)]


def box_gradient(outside, feather):
    """From 0 for the inner colour to 1 for the outer, this far outside the box."""
    return min(max(0.5 + outside / feather, 0), 1)


class Ported(WindowTest):
    def screen(self):
        return ImageGrab.grab(xdisplay=self.display)

    def test_it_draws_over_its_own_gl_and_follows_a_resize(self):
        program, window = self.open_window("Ported", program="tests/bin/ported")
        self.xdotool("windowsize", window, "520", "300")
        self.wait_until(lambda: [self.screen().getpixel(at) for at in ((515, 295), (50, 50))] == [BACKDROP, WHITE])
        screen = self.screen()

        def assert_pixel(x, y, colour, tolerance):
            got = screen.getpixel((x, y))
            self.assertLessEqual(max(abs(a - b) for a, b in zip(got, colour)), tolerance, (x, y, got, colour))

        # A Gaussian strays from a straight ramp by up to 6% of the step.
        for y in range(200, 240):
            assert_pixel(240, y, mix(BACKDROP, BLACK, 0.5 * (1 - box_gradient(y + 0.5 - 208, 30))), 0.06 * 102 + 1)
        for y in range(148, 162):
            assert_pixel(370, y, mix(WHITE, BLACK, 0.06 + 0.34 * box_gradient(150 - y - 0.5, 8)), 0.06 * 87 + 1)
        for x in range(80, 320, 10):
            assert_pixel(x, 162, mix(mix(WHITE, BLACK, 0.06), CORAL, (x + 0.5 - 70) / 260), 2)
        assert_pixel(77, 73, (255, 209, 102), 1)
        assert_pixel(114, 110, (157, 123, 255), 1)
        for degrees, colour in (-80, CORAL), (0, CORAL), (170, CORAL), (225, WHITE):
            angle = math.radians(degrees)
            assert_pixel(int(392 + 22 * math.cos(angle)), int(92 + 22 * math.sin(angle)), colour, 1)

        # DejaVu Sans: an ascent of 1901, a descent of 483 and capitals of 1493, in an em of 2048.
        baseline = 92 + 24 * (1901 / (1901 + 483) - 0.5)
        _, top, _, bottom = screen.crop((144, 60, 160, 124)).convert("L").point(lambda grey: grey < 144).getbbox()
        self.assertAlmostEqual(60 + bottom, baseline, delta=1)
        self.assertAlmostEqual(60 + top, baseline - 24 * 1493 / 2048, delta=1)
        self.assertLess(screen.crop((330, 60, 344, 124)).convert("L").getextrema()[0], 100)
        self.assertEqual(screen.crop((344, 60, 364, 124)).getcolors(), [(20 * 64, WHITE)])

        self.xdotool("key", "Escape")
        self.assertEqual((program.wait(60), program.stdout.read()), (0, ""))


if __name__ == "__main__":
    unittest.main()
