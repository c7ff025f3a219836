"""One call of a user's function. It is the same in this process and in a player file's own."""

import random
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from simulator.errors import InputError

Chooser = Callable[[Any], str]
# A position's bytes, its luck and the tested seat, for `State.at`. A plain tuple pickles fastest.
MoveRequest = tuple[bytes, int, int]


class PlayerFailure(Exception):
    """A user's player failed. The text is the cause, for the user."""


def answer(function: Chooser, table: Any, question: MoveRequest) -> int:
    """The code of the move that the function chooses. `table` is any `State` of the game."""
    state = table.at(*question)
    codes = state.move_codes  # taken first, since the function may step the state
    try:
        move = function(state)
    except (Exception, SystemExit) as error:
        raise PlayerFailure(traceback_text(error)) from error
    try:
        is_exact = isinstance(move, str) and move in codes
        return int(codes[move] if is_exact else table.at(*question).code_of(move))
    except InputError as error:
        raise PlayerFailure(str(error)) from None


def traceback_text(error: BaseException) -> str:
    """A traceback without the frame that caught it, so that it starts in the user's own code."""
    below = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, below)).rstrip()


def seed_generators(seed: int) -> None:
    """Seed `random` and `numpy.random`. NumPy takes a seed in words of 32 bits."""
    random.seed(seed)
    np.random.seed(divmod(seed, 2**32))


@contextmanager
def generators_restored() -> Iterator[None]:
    """Restore the global generators, so that seeding a player leaves the caller's draws alone."""
    pythons, numpys = random.getstate(), np.random.get_state(legacy=False)
    try:
        yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)
