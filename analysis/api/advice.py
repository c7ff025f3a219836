"""`analyse`, `review`, `openings` and `picture` for Python."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from analysis.api.arguments import Folder, keywords_of
from analysis.jobs import advice
from analysis.requests import AnalyseRequest, OpeningsRequest, PictureRequest, ReviewRequest
from analysis.studies.advice.review import Review
from analysis.studies.advice.sources import open_position
from simulator.files.reading import user_path
from simulator.runs.runner import Progress
from simulator.state.state import State

if TYPE_CHECKING:
    from matplotlib.figure import Figure

GameId = int | str | None


@keywords_of(AnalyseRequest, ())
def analyse(position: State | Folder, game_id: GameId = None, **options: Any) -> pd.DataFrame:
    """The best whole turns, best first. With `games` and `seed`, the result is repeatable."""
    source = position if isinstance(position, State) else user_path(position)
    return advice.analyse(source, game_id, AnalyseRequest.of(options), Progress())[1]


@keywords_of(ReviewRequest, ())
def review(game: Folder, game_id: GameId = None, **options: Any) -> Review:
    """A game's review: its `turns`, `mistakes` and `seats`. With `out`, it also writes the page."""
    return advice.review(user_path(game), game_id, ReviewRequest.of(options), Progress())


@keywords_of(OpeningsRequest, ())
def openings(**options: Any) -> pd.DataFrame:
    """The best first moves of each seat. With `out`, it also writes a page to print."""
    return advice.openings(OpeningsRequest.of(options), Progress())[1]


@keywords_of(PictureRequest, ())
def picture(position: State | Folder, game_id: GameId = None, **options: Any) -> "Figure":
    """A position in plain shapes."""
    from analysis.report.board_picture import position_figure  # matplotlib is slow to import

    source = position if isinstance(position, State) else user_path(position)
    return position_figure(open_position(source, game_id, PictureRequest.of(options).turn)[0])
