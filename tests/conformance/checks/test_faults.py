"""Each fault of the faulty plug-in fails the case named here, which passes when the plug-in has no fault."""
import os
import unittest

from program import run, totals

CAUGHT_BY = {
    "ignores-the-stencil-write-mask": "stencil/write-mask/0f",
    "reads-a-zero-mask-as-all": "stencil/read-mask/00",
    "swaps-stencil-faces": "stencil/compare/front/less-equal",
    "clamps-instead-of-wrapping": "stencil/op/front/increment-wrap/on-pass",
    "ignores-the-depth-fail-op": "stencil/op/back/invert/on-depth-fail",
    "ignores-the-channel-mask": "blend/write-mask/green",
    "blends-alpha-like-rgb": "blend/op/alpha/max",
    "shares-one-blend-state": "target/multiple/blend-states",
    "passes-equal-depth": "depth/test-without-write",
    "reverses-winding": "megastate/cull/back/ccw",
    "ignores-polygon-offset": "depth/polygon-offset/units",
    "reads-snorm-as-unorm": "vertex/format/snorm8x4",
    "drops-the-reference": "stencil/reference/outlives-pipelines",
    "drops-the-blend-constant": "blend/constant/changes-between-draws",
    "flips-the-scissor": "pass/scissor/from-the-top-left",
    "ignores-the-depth-range": "pass/viewport/depth-range",
    "drops-the-first-instance": "draw/indexed-16/first-instance",
    "drops-the-base-vertex": "draw/indexed-32/restart/before-the-base-vertex",
    "drops-dynamic-offsets": "binding/uniform-buffer/dynamic-offsets",
    "clears-a-kept-stencil": "pass/load/keep-color/clear-depth/keep-stencil",
    "never-clears-depth": "pass/clear/ignores-masks-and-scissor",
    "mirrors-as-repeat": "sampler/wrap/v/mirror",
    "ignores-max-lod": "sampler/level/max-lod/limits",
    "ignores-srgb": "format/rgba8-srgb/sample",
    "draws-into-the-first-layer": "target/cube-face/level-0",
    "ignores-the-restart-index": "draw/indexed-16/restart/splits-lines",
    "draws-nothing": "draw/topology/points",
    "garbles-results": "buffer/starts-as-zero/odd-size",
    "flips-y": "convention/y-is-up",
    "leaves-new-buffers-dirty": "buffer/starts-as-zero/odd-size",
    "misuses-the-driver": "pass/viewport/clips",
    "warns": "bundle/may-be-empty",
    "allocates-every-frame": "device/steady-frames-allocate-nothing",
}


def run_with(fault, *cases):
    filters = [word for case in cases for word in ("--filter", case)]
    backend = "faulty:" + os.environ["FRISKET_SOUND_BACKEND"]
    return run("--plugin", os.environ["FRISKET_FAULTY"], "--backend", backend, *filters, FRISKET_FAULT=fault)


class Faults(unittest.TestCase):
    def test_every_fault_has_a_case(self):
        offered = run_with("").stderr.partition("one of:")[2].split()
        self.assertCountEqual(offered, ["none", *CAUGHT_BY])

    def test_the_cases_pass_with_no_fault(self):
        done = run_with("none", *CAUGHT_BY.values())
        self.assertEqual(totals(done.stdout), (len(set(CAUGHT_BY.values())), 0, 0), done.stdout)

    def test_each_fault_is_caught(self):
        for fault, case in CAUGHT_BY.items():
            with self.subTest(fault):
                done = run_with(fault, case)
                self.assertEqual((done.returncode, totals(done.stdout)), (1, (0, 1, 0)), done.stdout)
                self.assertIn(f"FAIL {case}:", done.stdout)
                print(f"{fault} is caught by {case}")

    def test_every_restart_case_can_fail(self):
        self.assertEqual(totals(run_with("ignores-the-restart-index", "/restart/").stdout), (0, 8, 0))

    def test_random_sequences_catch_state_faults_unaided(self):
        for fault in ("ignores-the-stencil-write-mask", "swaps-stencil-faces", "drops-the-reference",
                      "flips-the-scissor", "blends-alpha-like-rgb"):
            with self.subTest(fault):
                self.assertGreater(totals(run_with(fault, "differential/").stdout)[1], 0)


if __name__ == "__main__":
    unittest.main()
