"""The conformance suite, on WebGL2."""
import collections
import re

from browser import BrowserTest

# WebGL has no compute, indirect draws or timestamps, cannot draw into signed normalised formats, and in Chromium on
# SwiftShader has no 16-bit normalised ones. A case that is skipped for anything else is a loss.
LACKS = r"compute|indirect|can store|timestamps|can (render to|read|copy).*_SNORM|can \w+( to)? R(G|GBA)?16(_SNORM)?$"


class Conformance(BrowserTest):
    def test_every_case_passes_or_needs_what_webgl_lacks(self):
        self.visit("program.html", program="bin/frisket-conformance.js", argument="--require-validation")
        self.wait_for("exitStatus !== null", 600)
        device, *details, totals = self.evaluate("output")
        self.assertRegex(device, r"^gles on .*WebGL 2")
        self.assertEqual([line for line in details if not re.match(rf"skip .*: needs .*({LACKS})", line)], [])
        self.assertEqual(self.evaluate("exitStatus"), 0, totals)
        self.assertGreater(int(totals.split()[0]), 850)

        # One case plants an error, and one deletes its objects after their context has been restored.
        complaints = [line for line in self.complaints() if not re.search("delete.*does not belong", line)]
        self.assertEqual(len(complaints), 1, complaints)
        self.assertIn("enable", complaints[0])

        reasons = collections.Counter(re.sub(r" R\w+$", " a format", line.split(": ", 1)[1]) for line in details)
        print(f"\n{device}\n{totals}", *(f"{count:4} {reason}" for reason, count in reasons.most_common()), sep="\n")
