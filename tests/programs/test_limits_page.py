"""docs/limits.md has a row for each limit in the public headers, with its value."""
import re
import unittest

from programs import ROOT

UNITS = {"KiB": 2**10, "MiB": 2**20, "GiB": 2**30}


def limits_in_headers():
    headers = [path for folder in ("device", "backends", "renderer") for path in (ROOT / folder).rglob("frisket/*.h")]
    for header in headers:
        for name, number, shift in re.findall(r"\b(FSK_\w*MAX_\w+) = (\d+)(?: << (\d+))?", header.read_text()):
            yield name, int(number) << int(shift or 0)


class LimitsPage(unittest.TestCase):
    def test_every_constant_has_its_row(self):
        page, limits = (ROOT / "docs/limits.md").read_text(), dict(limits_in_headers())
        self.assertEqual(set(re.findall(r"FSK_\w*MAX_\w+", page)), set(limits))
        for name, value in limits.items():
            with self.subTest(name):
                cell = re.search(rf"`{name}`[^|\n]*\|([^|\n]*)", page)[1]
                stated = [int(number.replace(",", "")) * UNITS.get(unit, 1)
                          for number, unit in re.findall(r"(\d[\d,]*) ?(\w*)", cell)]
                self.assertIn(value, stated)


if __name__ == "__main__":
    unittest.main()
