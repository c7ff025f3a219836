"""`analyse`, `review`, `openings` and `picture` for Python."""

from typing import TYPE_CHECKING

import pandas as pd

from analysis import defaults
from analysis.api.arguments import Files, Folder, OneOrMoreWords, each
from analysis.jobs import advice
from analysis.studies.advice.review import Review
from analysis.studies.advice.sources import open_position
from simulator.editions.loading import load_edition
from simulator.files.reading import user_path
from simulator.games import DEFAULT_GAME, find_game
from simulator.state.state import State
from simulator.training.recipes import USUAL

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def analyse(
    position: State | Folder,
    game_id: int | str | None = None,
    *,
    turn: int | None = None,
    seconds: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    practice: int = USUAL,
) -> pd.DataFrame:
    """The best whole turns, best first. With `games` and `seed`, the result is repeatable."""
    source = position if isinstance(position, State) else user_path(position)
    return advice.analyse(source, game_id, turn, seconds, games, seed, workers, practice)[1]


def review(
    game: Folder,
    game_id: int | str | None = None,
    *,
    out: Folder | None = None,
    seconds: float = defaults.REVIEW_SECONDS,
    seed: int | None = None,
    workers: int | None = None,
    practice: int = USUAL,
    overwrite: bool = False,
) -> Review:
    """A game's review: its `turns`, `mistakes` and `seats`. With `out`, it also writes the page."""
    page = user_path(out) if out else None
    return advice.review(
        user_path(game), game_id, page, overwrite, seconds, seed, workers, practice
    )


def openings(
    *,
    game: str = DEFAULT_GAME,
    players: int = 2,
    edition: Files | None = None,
    changes: OneOrMoreWords = (),
    deals: int = defaults.OPENING_DEALS,
    out: Folder | None = None,
    seed: int | None = None,
    workers: int | None = None,
    practice: int = USUAL,
    overwrite: bool = False,
) -> pd.DataFrame:
    """The best first moves of each seat. With `out`, it also writes a page to print."""
    values, page = (
        load_edition(find_game(game), edition or None, each(changes)),
        user_path(out) if out else None,
    )
    return advice.openings(values, players, deals, page, overwrite, seed, workers, practice)


def picture(
    position: State | Folder, game_id: int | str | None = None, *, turn: int | None = None
) -> "Figure":
    """A position in plain shapes."""
    from analysis.report.board_picture import position_figure  # matplotlib is slow to import

    source = position if isinstance(position, State) else user_path(position)
    return position_figure(open_position(source, game_id, turn)[0])
