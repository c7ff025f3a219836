"""An edition's values as tables."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from simulator.core import keys
from simulator.core.editions import Edition, built_in_edition, load_edition
from simulator.core.errors import unknown
from simulator.games import DEFAULT_GAME, find_game
from simulator.worksheets.layout import lines
from simulator.worksheets.writing import write_worksheet

ABSENT = "(no such card)"


def card_values(
    edition: Path | str | None = None,
    *,
    changes: str | Sequence[str] = (),
    game: str = DEFAULT_GAME,
) -> pd.DataFrame:
    """Every value with its evidence, after an edition file and KEY=VALUE `changes`."""
    return card_table(_load(game, edition, changes))


def export_cards(
    out: Path | str,
    edition: Path | str | None = None,
    *,
    changes: str | Sequence[str] = (),
    game: str = DEFAULT_GAME,
    overwrite: bool = False,
) -> None:
    """Write a worksheet: .xlsx, .csv, .tsv, .txt or .toml."""
    write_worksheet(_load(game, edition, changes), Path(out).expanduser(), overwrite)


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
            "value": edition.say(line.key),
            "evidence": edition.evidence(line.key),
            "built_in": original.say(line.key) if line.key in original.flat else ABSENT,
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
        [key, *(each.say(key) if key in each.flat else ABSENT for each in (original, edition))]
        for key in edition.differences(original)
    ]
    return pd.DataFrame(rows, columns=["key", "built_in", "value"])


def _load(game: str, file: Path | str | None, changes: str | Sequence[str]) -> Edition:
    return load_edition(find_game(game), file, [changes] if isinstance(changes, str) else changes)
