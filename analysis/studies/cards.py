"""An edition's values as tables."""

from collections.abc import Sequence

import pandas as pd

from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.worksheets.layout import lines
from simulator.errors import unknown
from simulator.text import keys

ABSENT = "(no such card)"


def card_table(edition: Edition, under: Sequence[str] = ()) -> pd.DataFrame:
    """A row for each value, or for those under some keys, beside the built-in value."""
    original, patterns = built_in_edition(edition.game), [keys.clean(key) for key in under]
    for pattern in patterns:
        if not any(keys.overlap(key, pattern) for key in edition.flat):
            if "*" not in pattern:
                edition[pattern]  # raises, naming the nearest key
            raise unknown("key", pattern, edition.flat)
    rows = [
        {
            "key": line.key,
            "value": edition.format(line.key),
            "evidence": edition.evidence(line.key),
            "built_in": original.format(line.key) if line.key in original.flat else ABSENT,
            "matters": line.matters,
            "component": line.component,
            "description": line.description,
        }
        for line in lines(edition)
        if not patterns or any(keys.overlap(line.key, pattern) for pattern in patterns)
    ]
    return pd.DataFrame(rows)


def difference_table(edition: Edition) -> pd.DataFrame:
    """The values that differ from the built-in ones, those of added or removed cards included."""
    original = built_in_edition(edition.game)
    rows = [
        [key, *(each.format(key) if key in each.flat else ABSENT for each in (original, edition))]
        for key in edition.differences(original)
    ]
    return pd.DataFrame(rows, columns=["key", "built_in", "value"])
