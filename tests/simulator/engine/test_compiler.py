"""The ways in which a cache of compiled code goes wrong, tried on toy games in new processes."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import simulator
from simulator.engine.compiler.cache import FILES_KEPT
from simulator.engine.jit import generic, implements
from simulator.engine.kernels import JIT_IS_OFF
from simulator.engine.records import Int8, Record

LOOP = """
from simulator.engine.jit import generic, on_demand, separate, subroutine
from simulator.engine.kernels import kernel
from players import bold, timid

@separate
@generic
def worth(game, index) -> int:
    raise NotImplementedError

@subroutine
def think(game, index):
    filler = index + 1
{filler}
    return worth(game, index) if filler else 0

def play(game, index, player):
    if player:
        return bold(index) if player == 1 else timid(index)
    return max(think(game, index), think(game, index // 2))
""".format(filler="    filler += filler * filler >> 7\n" * 60)  # so that `think` is not inlined
GAME = """
from typing import Annotated
from loop import worth
from simulator.engine.jit import implements
from simulator.engine.records import Array, Int8, Record
from .prices import price

class Toy(Record):
    {name}: Annotated[Array[Int8], 2]
    padding: Annotated[Array[Int8], 8]

@implements(worth)
def _worth(game: Toy, index) -> int:
    return price() + game.{name}[index]
"""
PRICES = """
from simulator.engine.jit import subroutine

@subroutine
def price():
    return {price}
"""
PLAYERS = """
from simulator.engine.jit import on_demand

@on_demand
def bold(index) -> int:
    return {bold}

@on_demand
def timid(index) -> int:
    return 1
"""
MAIN = """
import importlib, logging, sys
from loop import bold, kernel, play, timid
from simulator.engine.records import blank

logging.basicConfig()
logging.getLogger("simulator").setLevel(logging.INFO)
index, player, meanwhile, *names = sys.argv[1:]
games = [blank(importlib.import_module(name).Toy) for name in names]
exec(meanwhile)
play = kernel(play, using=eval(player)[1:])
print(*(play(game, int(index), eval(player)[0]) for game in games))
"""


class Outcome(NamedTuple):
    printed: str
    compiled: bool
    errors: str


class Toys:
    """A folder with a generic loop, two games and a cache of its own."""

    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache" / "villagesim"
        (folder / "loop.py").write_text(LOOP)
        (folder / "players.py").write_text(PLAYERS.format(bold=9))
        for name, price in ("cats", 1), ("dogs", 2):
            (folder / name).mkdir()
            (folder / name / "__init__.py").write_text(GAME.format(name=name))
            self.set_price(name, price)

    def set_price(self, name, price):
        (self.folder / name / "prices.py").write_text(PRICES.format(price=price))

    @property
    def kernels(self):
        return sorted(file.name.split("-")[0] for file in self.cache.iterdir())

    def play(self, *games, index=0, player="[0]", meanwhile="", **settings):
        environment = {key: value for key, value in os.environ.items() if "NUMBA" not in key}
        environment["PYTHONPATH"] = str(Path(simulator.__file__).parents[1])
        environment |= {"NUMBA_CACHE_DIR": str(self.cache.parent), **settings}
        command = [sys.executable, "-B", "-c", MAIN, str(index), player, meanwhile, *games]
        done = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True
        )
        return Outcome(done.stdout.strip(), "Compiling" in done.stderr, done.stderr)


@pytest.fixture
def toys(tmp_path):
    if JIT_IS_OFF:
        pytest.skip("these processes would compile all the same")
    return Toys(tmp_path)


@pytest.mark.slow
def test_an_edit_to_an_imported_file_is_noticed_and_a_damaged_file_is_replaced(toys):
    assert toys.play("cats")[:2] == ("1", True)
    [file] = toys.cache.glob("worth-*")
    file.write_bytes(file.read_bytes()[:-100])
    assert toys.play("cats")[:2] == ("1", True)
    toys.set_price("cats", 7)
    assert toys.play("cats")[:2] == ("7", True)
    assert toys.kernels == ["play", "worth", "worth"]


@pytest.mark.slow
def test_only_compiled_code_and_its_constants_and_settings_are_in_the_key(toys):
    prices = toys.folder / "cats" / "prices.py"
    source = PRICES.format(price="PRICE") + "PRICE = 1\n"
    prices.write_text(source)
    assert toys.play("cats")[:2] == ("1", True)
    prices.write_text("# a comment\nERROR = 'reworded'\n" + source)
    assert toys.play("cats")[:2] == ("1", False)
    prices.write_text(source + "PRICE = 3\n")
    assert toys.play("cats")[:2] == ("3", True)
    assert toys.play("cats", NUMBA_OPT="1")[:2] == ("3", True)


@pytest.mark.slow
def test_a_player_is_compiled_only_when_used_and_a_change_to_it_compiles_nothing_else(toys):
    assert toys.play("cats", player="[1, bold]").printed == "9"
    assert toys.kernels == ["bold", "play", "worth"]
    assert "not using players.timid" in toys.play("cats", player="[2, bold]").errors
    (toys.folder / "players.py").write_text(PLAYERS.format(bold=8))
    assert toys.play("cats", player="[1, bold, timid]").printed == "8"
    assert toys.kernels == ["bold", "bold", "play", "timid", "worth"]


@pytest.mark.slow
def test_an_edit_between_import_and_compile_leaves_no_stale_code_behind(toys):
    edit = f"with open('cats/prices.py', 'w') as file: file.write({PRICES.format(price=7)!r})"
    assert toys.play("cats", meanwhile=edit).printed == "1"
    assert toys.play("cats").printed == "7"


@pytest.mark.slow
def test_a_planted_overrun_raises_with_bounds_checks_even_if_cached_without(toys):
    assert toys.play("cats", index=2).printed == "1"  # reads the padding
    assert "IndexError" in toys.play("cats", index=2, NUMBA_BOUNDSCHECK="1").errors
    assert "IndexError" in toys.play("cats", index=2, NUMBA_DISABLE_JIT="1").errors


@pytest.mark.slow
def test_cached_code_runs_without_numba_and_other_numba_code_keeps_its_meaning(toys):
    last = "numba.njit(lambda numbers, n: numbers[n])(numpy.arange(5), -1)"
    check = f"import atexit, numba, numpy; atexit.register(lambda: print({last}))"
    assert toys.play("cats", meanwhile=check)[:2] == ("1\n4", True)
    assert toys.play("cats", meanwhile="sys.modules['numba'] = None")[:2] == ("1", False)
    assert "IndexError" in toys.play("cats", index=-2, NUMBA_BOUNDSCHECK="1").errors


@pytest.mark.slow
def test_a_program_that_has_not_set_up_logging_is_told_of_the_first_compile(toys):
    quiet = "logging.root.handlers.clear(); logging.getLogger('simulator').setLevel(0)"
    assert [toys.play("cats", meanwhile=quiet).compiled for _ in range(2)] == [True, False]


@pytest.mark.slow
def test_games_cached_by_separate_processes_keep_their_own_rules(toys):
    assert [toys.play(game)[:2] for game in ("cats", "dogs")] == [("1", True), ("2", True)]
    assert toys.play("cats", "dogs")[:2] == ("1 2", False)


@pytest.mark.slow
def test_the_least_recently_used_cache_files_are_deleted(toys):
    toys.cache.mkdir(parents=True)
    files = [toys.cache / f"old-{age}.kernel" for age in range(FILES_KEPT + 2)]
    for age, file in enumerate([*files, toys.cache / "notes.txt"]):
        file.touch()
        os.utime(file, (10**9 - age, 10**9 - age))
    toys.play("cats")
    assert [file for file in files if not file.exists()] == files[-4:]
    assert len(list(toys.cache.iterdir())) == FILES_KEPT + 1  # with the notes, which are not ours


def test_games_with_identical_fields_are_refused():
    class Hares(Record):
        ears_of_twins: Int8

    class Rabbits(Record):
        ears_of_twins: Int8

    def hop(game: Hares): ...
    def dig(game: Rabbits): ...

    stub = generic(lambda game: None)
    implements(stub)(hop)
    with pytest.raises(TypeError, match="test_compiler have identical fields"):
        implements(stub)(dig)
