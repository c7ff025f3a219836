"""Turns the engine's position into the `State` that a Python player sees."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simulator.declaration.board_game import Restriction
from simulator.editions.edition import Edition
from simulator.engine.luck import Luck
from simulator.engine.records import blank, zeros
from simulator.players.script_calls import MoveRequest
from simulator.state.state import State


class StateView:
    """Makes a script's states.

    It is sent to the process once for a game, so that a move needs only a `MoveRequest`.
    """

    def __init__(
        self, edition: Edition, players: int, restrictions: Sequence[Restriction] = ()
    ) -> None:
        self._terms = edition, players, restrictions
        self._table = State(edition, players, blank(Luck), restrictions=restrictions)
        positions = zeros(edition.game.position, 1)
        self._position, self._bytes = positions[0], positions.raw.view(np.uint8).data

    def __call__(self, question: MoveRequest) -> State:
        self._bytes[:], luck, tested, legal = question
        return self._table.at(self._position, luck, tested, legal)

    def __reduce__(self) -> tuple[Any, ...]:
        return StateView, self._terms
