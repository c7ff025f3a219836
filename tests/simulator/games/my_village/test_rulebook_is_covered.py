import re
from pathlib import Path

import simulator

TESTS = "".join(file.read_text("utf-8") for file in Path(__file__).parent.glob("test_*.py"))
MANUAL = Path(simulator.__file__).parents[1] / "docs" / "my-village.md"


def test_every_ruling_in_the_manual_has_a_test():
    listed = re.findall(r"^\| (\d+) \|", MANUAL.read_text("utf-8"), re.MULTILINE)
    tested = re.findall(r"^def test_ruling_(\d+)_", TESTS, re.MULTILINE)
    assert set(map(int, listed)) == set(map(int, tested)) == set(range(1, 42))
