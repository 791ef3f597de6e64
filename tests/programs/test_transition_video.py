"""frisket-transition with raw video, in files and pipes, and between ffmpeg's decoders and its encoder."""
import os
import re
import resource
import subprocess
import unittest

import numpy as np
from PIL import Image

from programs import BACKENDS, BUILD, ROOT, ProgramTest, environment

PROGRAM = "bin/frisket-transition"
SHAPE = (6, 10, 4)
RAW = ["--raw", "10x6", "--frames", "5"]


def faded(first, second):
    share = np.linspace(0, 1, len(first)).reshape(-1, 1, 1, 1)
    return first * (1 - share) + second * share


class Streams(ProgramTest):
    def setUp(self):
        super().setUp()
        self.a, self.b = self.clip("a", 12), self.clip("b", 9)

    def clip(self, name, count, opaque=True):
        frames = np.random.default_rng(list(name.encode())).integers(0, 256, (count, *SHAPE), dtype=np.uint8)
        frames[..., 3] |= 255 if opaque else 128
        (self.folder / name).write_bytes(frames.tobytes())
        return frames

    def join(self, *arguments, **options):
        done = self.run_program(PROGRAM, *RAW, *arguments, "--out", "-", encoding=None, **options)
        self.messages = done.stderr.decode()
        return np.frombuffer(done.stdout, np.uint8).reshape(-1, *SHAPE).astype(int)

    def assert_frames(self, got, before, first, second, after):
        """What is outside the transition must be untouched."""
        self.assertEqual(len(got), len(before) + len(first) + len(after))
        self.assertTrue((got[:len(before)] == before).all() and (got[len(got) - len(after):] == after).all())
        self.assertLessEqual(abs(got[len(before):len(got) - len(after)] - faded(first, second)).max(), 1)

    def test_the_end_of_one_clip_overlaps_the_start_of_the_other(self):
        for backend in BACKENDS:
            joined = self.join("a", "b", "--backend", backend)
            self.assert_frames(joined, self.a[:7], self.a[7:], self.b[:5], self.b[5:])
            self.assertEqual(self.messages, "")

    def test_with_a_start_the_rest_of_the_first_clip_is_dropped_even_if_it_is_endless(self):
        self.assert_frames(self.join("a", "b", "--start", "2"), self.a[:2], self.a[2:7], self.b[:5], self.b[5:])
        black = np.full((5, *SHAPE), (0, 0, 0, 255))
        self.assert_frames(self.join("/dev/zero", "b", "--start", "0"), black[:0], black, self.b[:5], self.b[5:])

    def test_pipes_give_what_files_do(self):
        for name in "from", "out":
            os.mkfifo(self.folder / name)
        with subprocess.Popen("dd if=a of=from bs=7 status=none & cat out >joined", shell=True, cwd=self.folder):
            self.run_program(PROGRAM, "from", "-", *RAW, "--out", "out", encoding=None, input=self.b.tobytes())
        self.run_program(PROGRAM, "a", "b", *RAW, "--out", "a")
        self.assertEqual((self.folder / "joined").read_bytes(), (self.folder / "a").read_bytes())
        self.assertEqual((self.folder / "a").stat().st_size, 16 * np.prod(SHAPE))

    def test_a_short_clip_holds_its_last_frame_and_says_so(self):
        c, d = self.clip("c", 3), self.clip("d", 1)
        self.assert_frames(self.join("c", "d"), c[:0], c[[0, 1, 2, 2, 2]], d[[0] * 5], d[:0])
        self.assertRegex(self.messages, "c has 3 frames.* 2 more\n.*d has 1 frames.* 4 more\n")

    def test_a_picture_can_stand_for_a_clip_and_frames_can_be_pictures(self):
        Image.fromarray(self.a[0]).save(self.folder / "title.png")
        self.assert_frames(self.join("title.png", "b", "--start", "3"), self.a[[0] * 3], self.a[[0] * 5], self.b[:5],
                           self.b[5:])
        self.run_program(PROGRAM, "a", "b", *RAW, "--out", "%d.png")
        with Image.open(self.folder / "15.png") as last:
            self.assertEqual(last.convert("RGBA").tobytes(), self.b[-1].tobytes())

    def test_clips_of_other_sizes_are_fitted(self):
        wide = np.pad(self.b, ((0, 0), (0, 0), (3, 3), (0, 0)), mode="edge")
        (self.folder / "wide").write_bytes(wide.tobytes())
        self.assert_frames(self.join("a", "wide", "--raw", "10x6,16x6"), self.a[:7], self.a[7:], self.b[:5], self.b[5:])

    def test_alpha_is_straight_in_and_out_and_goes_over_black_by_default(self):
        c = self.clip("c", 5, opaque=False)
        over_black = np.concatenate([c[..., :3] * (c[..., 3:] / 255), np.full_like(c[..., 3:], 255)], 3)
        self.assertLessEqual(abs(self.join("c", "c") - over_black).max(), 1)
        kept = self.join("c", "c", "--background", "none")
        self.assertTrue((kept[[0, -1]] == c[[0, -1]]).all())
        self.assertLessEqual(abs(kept - c).max(), 1)

    def test_bad_input_has_one_message_and_leaves_the_output(self):
        (self.folder / "odd").write_bytes(bytes(250))
        (self.folder / "empty").write_bytes(b"")
        (self.folder / "out").write_text("old")
        cases = [(1, ["odd", "b"], "odd: it ends 10 bytes into a frame"), (1, ["a", "empty"], "empty: there are no"),
                 (1, ["a", "-"], "standard input: it ends 1 bytes into"), (1, ["a", "none"], "none: cannot read"),
                 (1, [".", "b"], ".: cannot read"), (1, ["a", "b", "--start", "13"], "a: it has only 12 frames"),
                 (2, ["-", "-"], "only one"), (2, ["a", "b", "--raw", "10"], "such as 1280x720"),
                 (2, ["a", "b", "--progress", "1"], "--progress"), (2, ["a", "b", "--frames", "99999999"], "--start")]
        for status, arguments, message in cases:
            with self.subTest(arguments):
                done = self.run_program(PROGRAM, *RAW, *arguments, "--out", "out", "--backend", "null", status=status,
                                        input="x" * (240 * 20 + 1))
                self.assert_one_message(done, message)
        done = self.run_program(PROGRAM, "a", "b", *RAW, "--out", "out", "--backend", "null", status=1,
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assert_one_message(done, "out: cannot write")
        self.assertEqual([path.read_text() for path in self.folder.glob("out*")], ["old"])

    def test_a_closed_pipe_ends_the_run(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        done = self.run_program(PROGRAM, "a", "/dev/zero", *RAW, "--out", "-", stdout=writing, status=1)
        self.assert_one_message(done, "standard output: its reader closed it")


class Ffmpeg(ProgramTest):
    def ffmpeg(self, *arguments):
        return subprocess.check_output(["ffmpeg", "-nostdin", "-v", "error", *arguments], cwd=self.folder)

    def test_the_manuals_command_joins_two_clips(self):
        [command] = re.findall(r"```bash\n(.*?)```", (ROOT / "docs/transitions.md").read_text(), re.DOTALL)
        self.ffmpeg("-f", "lavfi", "-i", "color=red:640x360:25:1.2", "first.mp4")
        self.ffmpeg("-f", "lavfi", "-i", "color=blue:320x180:30:1.2", "second.mp4")
        subprocess.run(["bash", "-eo", "pipefail", "-c", command], cwd=self.folder, check=True,
                       stdin=subprocess.DEVNULL, env=environment(PATH=f"{BUILD / 'bin'}:{os.environ['PATH']}"))

        frames = self.ffmpeg("-i", "joined.mp4", "-s", "128x72", "-f", "rawvideo", "-pix_fmt", "rgb24", "-")
        rows = np.frombuffer(frames, np.uint8).reshape(-1, 72, 128, 3)[:, 36].astype(int)
        self.assertEqual(len(rows), 36 + 36 - 30)
        progress = np.clip((np.arange(len(rows)) - 6) / 29, 0, 1)[:, None]
        share = np.clip((progress * 1.1 - (np.arange(128) + 0.5) / 128) / 0.1, 0, 1)[..., None]
        wiped = (255, 0, 0) * (1 - share) + (0, 0, 255) * share
        self.assertLess(abs(rows - wiped).mean((1, 2)).max(), 3)


if __name__ == "__main__":
    unittest.main()
