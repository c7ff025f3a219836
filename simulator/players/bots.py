"""Players as users name them: random, heuristic[:NAME_OR_FILE], uct:N, mcts:N[:NAME_OR_FILE]."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from simulator.declaration.board_game import BoardGame
from simulator.errors import InputError, unknown
from simulator.players.packed import Method
from simulator.players.parameters import (
    GENERAL,
    Parameters,
    load_parameters,
    shipped_names,
    shipped_parameters,
)

MOST_ITERATIONS = 50_000
METHODS = {method.name.lower(): method for method in Method}


@dataclass(frozen=True)
class Bot:
    """All that decides a player's moves, so that a run need never look at a file again."""

    spec: str  # as typed
    method: Method
    iterations: int = 0
    parameters: Parameters | None = None
    noise: float = 0.0  # see `Heuristic`; never stored in a run

    def to_json(self) -> dict[str, Any]:
        content = {"spec": self.spec, "method": self.method.name.lower()}
        parameters = self.parameters.to_json() if self.parameters else None
        return {**content, "iterations": self.iterations, "profile": parameters}

    @classmethod
    def from_json(cls, game: BoardGame, content: Mapping[str, Any]) -> Self:
        spec, stored = content["spec"], content["profile"]
        parameters = Parameters.from_json(game, stored, f"The player {spec}") if stored else None
        return cls(spec, METHODS[content["method"]], content["iterations"], parameters)


def parse_bots(game: BoardGame, specs: str | Sequence[str]) -> list[Bot]:
    """Read a list of players, or one string with commas between them."""
    listed = specs.split(",") if isinstance(specs, str) else specs
    return [parse_bot(game, spec) for spec in listed]


def parse_bot(game: BoardGame, spec: str) -> Bot:
    spec = spec.strip()
    name, colon, rest = (part.strip() for part in spec.partition(":"))
    if name.lower() not in METHODS:
        named = [f"heuristic:{each}" for each in shipped_names(game) if each != GENERAL]
        raise unknown("player", spec, ["random", "heuristic", *named, "mcts:1000", "uct:1000"])
    method = METHODS[name.lower()]
    if method == Method.RANDOM:
        if colon:
            raise InputError(f"The player random takes no argument, but got '{spec}'.")
        return Bot(spec, method)
    if method == Method.HEURISTIC:
        parameters = _parameters(game, rest)
        return Bot(spec, method, parameters=parameters.model_copy(update={"network": None}))
    count, _, source = (part.strip() for part in rest.partition(":"))
    if method == Method.UCT:
        return Bot(spec, method, _iterations(spec, rest))
    iterations, parameters = _iterations(spec, count), _parameters(game, source)
    network = parameters.network or shipped_parameters(game).network
    return Bot(spec, method, iterations, parameters.model_copy(update={"network": network}))


def _parameters(game: BoardGame, source: str) -> Parameters:
    return load_parameters(game, source) if source else shipped_parameters(game)


def _iterations(spec: str, text: str) -> int:
    try:
        count = float(text)
    except ValueError:
        count = 0.0
    if not (1 <= count <= MOST_ITERATIONS and count.is_integer()):
        raise InputError(
            f"The player '{spec}' needs a whole number of iterations from 1 to "
            f"{MOST_ITERATIONS:,}, as in {spec.partition(':')[0]}:1000."
        )
    return int(count)
