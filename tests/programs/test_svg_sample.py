"""The options of frisket-svg, and its window."""
import os
import pty
import subprocess
import unittest

from programs import BUILD, environment
from svg_files import svg
from svg_program import CLEAR, LIME, PROGRAM, RED, SvgTest

DRAWING = svg('<clipPath id="c"><rect width="30" height="20"/></clipPath>'
              '<defs><rect id="part" width="5" height="5"/></defs>'
              '<g id="left"><rect width="20" height="20" fill="red"/></g>'
              '<rect id="top" x="10" width="30" height="10" fill="lime" clip-path="url(#c)"/>'
              '<use id="copy" href="#part" x="35" y="15"/>', 'width="40" height="20"')

# Each click prints a line, which is read before the next step.
STEER = """
mkfifo ids
"$1" in.svg --size 400x200 --backend gl > ids &
exec < ids
window=$(xdotool search --sync --onlyvisible --name '^svg$')
step() { xdotool "$@" && read -r -t "${wait:-20}" id && echo "$id"; }
until wait=1 step mousemove --window "$window" 50 50 click 1; do kill -0 $! || exit; done
step mousedown 1 mousemove --window "$window" 250 50 mouseup 1 mousemove --window "$window" 350 50 click 1
step mousemove --window "$window" 210 50 click --repeat 8 --delay 1 4 mousemove --window "$window" 350 50 click 1
xdotool key Escape
wait $!
"""


class Sample(SvgTest):
    def setUp(self):
        super().setUp()
        self.write("in.svg", DRAWING)

    def test_a_picture_has_the_files_size_or_the_width_given(self):
        for options, scale in [([], 1), (["--width", "120"], 3)]:
            self.run_program(PROGRAM, "in.svg", "--out", "out.png", *options)
            picture = self.picture("out.png")
            self.assertEqual(picture.size, (40 * scale, 20 * scale))
            self.assertEqual([picture.getpixel((x * scale, 5 * scale)) for x in (5, 25, 35)], [RED, LIME, CLEAR])

    def test_a_size_that_is_not_whole_leaves_no_clear_edge(self):
        pictures, _ = self.convert(
            {"a.svg": svg('<rect width="100%" height="100%" fill="red"/>', 'width="9.3" height="4.6"')})
        self.assertEqual(pictures["a.svg"].getcolors(), [(10 * 5, RED)])

    def test_pick_prints_the_top_id_within_clips(self):
        for point, output in [("5,5", "left\n"), ("15,5", "top\n"), ("35,5", ""), ("37.5,17", "copy\n")]:
            self.assertEqual(self.pick(DRAWING, point).stdout, output, point)
        self.assertEqual(self.run_program(PROGRAM, "in.svg", "--pick", "50,50", "--width", "400").stdout, "left\n")

    def test_saving_keeps_the_ids(self):
        self.run_program(PROGRAM, "in.svg", "--out", "again.svg")
        self.assertEqual(self.run_program(PROGRAM, "again.svg", "--pick", "15,5").stdout, "top\n")

    def test_saving_embeds_what_svg_cannot_express(self):
        self.run_program(PROGRAM, self.write("face.svg", svg('<text y="50">&#x1F600;</text>')), "--out", "again.svg")
        self.assertIn("data:image/png", (self.folder / "again.svg").read_text())

    def test_a_failure_leaves_the_output_as_it_was(self):
        for name in ["old.png", "old.svg"]:
            self.write(name, "old")
            done = self.run_program(PROGRAM, self.write("bad.svg", "<svg"), "--out", name, status=1)
            self.assert_one_message(done, "bad.svg:1:1")
            self.assertEqual((self.folder / name).read_text(), "old")

    def test_a_batch_goes_on_past_a_bad_file(self):
        pictures, messages = self.convert({"a.svg": DRAWING, "b.svg": "<svg", "c.d.svg": DRAWING}, status=1)
        self.assertEqual(list(pictures), ["a.svg", "c.d.svg"])
        self.assertRegex(messages, r"\Afrisket-svg: b\.svg:1:1: .*\n\Z")

    def test_a_batch_refuses_inputs_that_share_an_output(self):
        pictures, messages = self.convert({"a.svg": DRAWING, "b.svg": DRAWING, "sub/a.svgz": DRAWING}, status=1)
        self.assertEqual(pictures, {})
        self.assertIn("would both be saved as out/a.png", messages)

    def test_a_batch_shows_progress_on_a_terminal(self):
        reader, writer = pty.openpty()
        self.addCleanup(os.close, reader)
        self.run_program(PROGRAM, "in.svg", self.write("b.svg", DRAWING), "--out-dir", "new/out", stderr=writer)
        os.close(writer)
        self.assertRegex(os.read(reader, 4096).decode(), "1 of 2.*2 of 2")

    def test_wrong_usage(self):
        for arguments in [[], ["in.svg", "in.svg"], ["in.svg", "--width", "0"], ["in.svg", "--pick", "1"],
                          ["in.svg", "--pick", "1,2x"], ["in.svg", "--out", "a.png", "--out-dir", "d"],
                          ["in.svg", "--out", "a.png", "--size", "9x9", "--width", "9"]]:
            self.assert_one_message(self.run_program(PROGRAM, *arguments, status=2), "--help")

    def test_the_window_picks_pans_and_zooms(self):
        done = subprocess.run(["xvfb-run", "-a", "bash", "-c", STEER, "steer", BUILD / PROGRAM], cwd=self.folder,
                              env=environment(XDG_RUNTIME_DIR=str(self.folder)), capture_output=True, text=True,
                              timeout=120)
        self.assertEqual((done.returncode, done.stdout.split()), (0, ["left", "top", "left"]), done.stderr)


if __name__ == "__main__":
    unittest.main()
