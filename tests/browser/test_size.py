"""What each sample's page downloads."""
import gzip

from browser import SampleTest

MOST_CLIP_BYTES = 300_000


class Size(SampleTest):
    def test_the_clip_sample_is_a_small_download(self):
        packed = {}
        print("\n| sample | files, KB | gzipped, KB |")
        for sample in "triangle", "clip", "transition", "panorama":
            self.play(sample, (64, 64), frames=1)
            fetched = self.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
            names = {"sample.html", *(url.removeprefix(self.origin + "/") for url in fetched)}
            self.assertIn(f"frisket-{sample}.wasm", names)
            files = [(self.served / name).read_bytes() for name in names]
            packed[sample] = sum(len(gzip.compress(file, 9)) for file in files)
            print(f"| `{sample}` | {sum(map(len, files)) / 1000:.0f} | {packed[sample] / 1000:.0f} |")
        self.assertLess(packed["clip"], MOST_CLIP_BYTES)
