"""Rolls and draws from a real table, in place of a seed's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from simulator.declaration.notation import Notation
from simulator.engine.interface import Position
from simulator.engine.luck import Luck, settle
from simulator.errors import InputError
from simulator.text.fields import Label, OneOf
from simulator.text.phrases import as_name

Listed = Mapping[str, Label | Sequence[Label]]  # outcomes by name, such as {"rat die": 4}
Ask = Callable[[str, list[Label]], Label | None]  # is given the name and the possible outcomes


class ListedOr(NamedTuple):
    listed: Listed
    ask: Ask  # asked for each name that is not listed


Supplied = Listed | Ask | ListedOr


class SuppliedLuck(Luck):
    """Supplies outcomes for one step of the rules in plain Python.

    What is not supplied is left to the seed.
    """

    def __init__(
        self, luck: Luck, supplied: Supplied, notation: Notation[Any], game: Position
    ) -> None:
        super().__init__(luck.raw)
        self._notation, self._game = notation, game
        if not isinstance(supplied, ListedOr):
            supplied = ListedOr({}, supplied) if callable(supplied) else ListedOr(supplied, _seeded)
        self._ask = supplied.ask
        self._unused: dict[str, list[Label]] = {}
        self._asked: list[str] = []
        for name, given in supplied.listed.items():
            is_several = isinstance(given, Iterable) and not isinstance(given, str)
            outcomes: Any = given if is_several else [given]
            self._unused.setdefault(as_name(str(name), " "), []).extend(outcomes)

    def settle(self, purpose: int, pile: int, seeded: int) -> int:
        name, outcomes = self._notation.chance(self._game, purpose, pile)
        possible = list(dict.fromkeys(outcomes))
        given = self._next(name, possible) if possible else None
        if given is None:
            return seeded
        try:
            return outcomes.index(possible[OneOf(possible).number_of(given)])
        except InputError:
            choices = ", ".join(map(str, possible))
            raise InputError(
                f"{name}: {given!r:.60} cannot come up. These can: {choices}."
            ) from None

    def check_all_used(self) -> None:
        for name, left in self._unused.items():
            if used := self._asked.count(name):
                if left:
                    raise InputError(f"{name}: {used + len(left)} given, and {used} needed.")
            elif left:
                asked = ", ".join(dict.fromkeys(self._asked)) or "nothing"
                raise InputError(f"'{name}' is not rolled or drawn here. What is: {asked}.")

    def _next(self, name: str, possible: list[Label]) -> Label | None:
        self._asked.append(name)
        if name in self._unused and not self._unused[name]:
            raise InputError(
                f"{name}: more are needed than the {self._asked.count(name) - 1} given."
            )
        return self._unused[name].pop(0) if name in self._unused else self._ask(name, possible)


def _seeded(name: str, possible: list[Label]) -> None:
    """Leave the outcome to the seed."""


vars(settle)["register"](SuppliedLuck, SuppliedLuck.settle)
