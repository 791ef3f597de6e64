"""The manual's examples. `manual.py PAGE FILE` writes all the C of a page to a file."""
import re
import sys
from pathlib import Path

from programs import ROOT


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


if __name__ == "__main__":
    Path(sys.argv[2]).write_text("".join(examples(sys.argv[1], "c")))
