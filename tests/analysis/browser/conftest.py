import pytest

from analysis.browser.browser_game import BrowserGame
from analysis.jobs.match import Players
from simulator import find_game, load_edition


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.toml"


@pytest.fixture
def opened(file):
    """Opens the game as `play --browser --seed 5` does."""

    def open_game(seats=None, name="my-village", is_at_table=False):
        edition = load_edition(find_game(name))
        game = BrowserGame(file, Players(0), edition, 5)
        if seats:
            game.start(edition, seats, is_at_table)
        elif file.exists():
            game.resume(None)
        return game

    return open_game
