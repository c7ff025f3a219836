"""Asks Python players for their moves, whether they are objects here or files in a process."""

import hashlib
import pickle
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from simulator.engine.luck import Luck
from simulator.engine.records import blank
from simulator.play.plan import Plan
from simulator.players.bots import Bot
from simulator.players.script_calls import MoveRequest, answer, generators_restored, seed_generators
from simulator.players.script_process import ScriptProcess
from simulator.players.scripts import FileFunction
from simulator.state.state import State

_one_at_a_time = threading.RLock()  # so that a user's function need not be safe for threads


class Asker:
    """Asks the Python players of one plan. It must not be shared between threads."""

    def __init__(self, plan: Plan) -> None:
        # Any state of the plan's table, from which `at` makes those that the players see.
        make = partial(
            State, plan.edition, plan.players, blank(Luck), restrictions=plan.restrictions
        )
        self.table, self._pickled_maker = make(), pickle.dumps(make)
        self._has_objects = has_objects(plan)
        self._key: tuple[int, ...] = ()
        self._begun: set[ScriptProcess | None] = set()  # None stands for this process

    @contextmanager
    def game(self, *key: int) -> Iterator[None]:
        """The context of one game. The key seeds `random` and `numpy.random` for the players."""
        with _one_at_a_time, ExitStack() as stack:
            if self._has_objects:
                stack.enter_context(generators_restored())
            self._key, self._begun = key, set()
            yield

    def ask(self, bot: Bot, seat: int, question: MoveRequest) -> int:
        """The code of the bot's move. Raises `PlayerFailure` if it gives none."""
        bot.check_named()
        assert bot.script and bot.script.function
        function = bot.script.function
        process = function.process if isinstance(function, FileFunction) else None
        if process not in self._begun:
            self._begun.add(process)
            seed = hashed(b"generators", *self._key, seat)  # two processes must not draw alike
            if process:
                process.begin(self._pickled_maker, seed)
            else:
                seed_generators(seed)
        if isinstance(function, FileFunction):
            return function.process.choose(function.name, question)
        return answer(function, self.table, question)


def hashed(purpose: bytes, *numbers: int) -> int:
    """A seed of 56 bits."""
    text = b" ".join(b"%d" % number for number in numbers)
    return int.from_bytes(hashlib.blake2b(text, digest_size=7, person=purpose).digest())


def processes_of(plan: Plan) -> set[ScriptProcess]:
    functions = [bot.script.function for bot in plan.bots if bot.script]
    return {each.process for each in functions if isinstance(each, FileFunction)}


def has_objects(plan: Plan) -> bool:
    """Whether one of the plan's players was passed from Python, and so runs in this process."""
    return any(bot.script and callable(bot.script.function) for bot in plan.bots)
