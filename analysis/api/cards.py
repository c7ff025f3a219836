"""`cards show`, `cards export` and `cards check --play` for Python."""

import pandas as pd

from analysis.api.arguments import Files, Folder, OneOrMoreWords, edition_of
from analysis.jobs.real_play import compare_with_people
from analysis.studies.cards import card_table
from simulator.editions.worksheets.writing import write_worksheet
from simulator.files.reading import user_path
from simulator.games import DEFAULT_GAME
from simulator.runs.runner import Progress
from simulator.training.recipes import USUAL


def card_values(
    edition: Files | None = None, *, changes: OneOrMoreWords = (), game: str = DEFAULT_GAME
) -> pd.DataFrame:
    """Every value with its evidence, after edition files and KEY=VALUE `changes`."""
    return card_table(edition_of(game, edition, changes))


def export_cards(
    out: Folder,
    edition: Files | None = None,
    *,
    changes: OneOrMoreWords = (),
    game: str = DEFAULT_GAME,
    overwrite: bool = False,
) -> None:
    """Write an .xlsx workbook with a row for each card, or a .csv, .tsv, .txt or .toml file."""
    write_worksheet(edition_of(game, edition, changes), user_path(out), overwrite)


def check_play(
    edition: Files | None = None,
    *,
    changes: OneOrMoreWords = (),
    game: str = DEFAULT_GAME,
    practice: int = USUAL,
) -> pd.DataFrame:
    """What `learned` scores in all and in each area, for each player count."""
    return compare_with_people(edition_of(game, edition, changes), practice, Progress()).play
