"""`cards show` and `cards export` for Python."""

import pandas as pd

from analysis.api.arguments import Files, Folder, Words, edition_of, path
from analysis.studies.cards import card_table
from simulator.editions.worksheets.writing import write_worksheet
from simulator.games import DEFAULT_GAME


def card_values(
    edition: Files | None = None,
    *,
    changes: Words = (),
    game: str = DEFAULT_GAME,
) -> pd.DataFrame:
    """Every value with its evidence, after edition files and KEY=VALUE `changes`."""
    return card_table(edition_of(game, edition, changes))


def export_cards(
    out: Folder,
    edition: Files | None = None,
    *,
    changes: Words = (),
    game: str = DEFAULT_GAME,
    overwrite: bool = False,
) -> None:
    """Write a worksheet: .xlsx, .csv, .tsv, .txt or .toml."""
    write_worksheet(edition_of(game, edition, changes), path(out), overwrite)
