"""Players as users name them: random, uct:N, and heuristic, learned or mcts:N [:NAME_OR_FILE]."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from simulator.declaration.board_game import BoardGame
from simulator.errors import InputError, unknown
from simulator.players.packed import Method
from simulator.players.parameters import Parameters, is_built_in, load_parameters, shipped_names
from simulator.players.stored_network import (
    SHIPPED,
    StoredNetwork,
    shipped_network,
    shipped_networks,
)

MOST_ITERATIONS = 50_000
METHODS = {method.name.lower(): method for method in Method}


@dataclass(frozen=True)
class Bot:
    """All that decides a player's moves, so that a run need never look at a file again."""

    spec: str  # as typed
    method: Method
    iterations: int = 0
    parameters: Parameters | None = None  # of a heuristic
    network: StoredNetwork | None = None  # of `learned` and `mcts`
    style: str = ""  # the strategy that the network is asked for

    def to_json(self, with_weights: bool = False) -> dict[str, Any]:
        content = {"spec": self.spec, "method": self.method.name.lower()}
        parameters = self.parameters.to_json() if self.parameters else None
        own: dict[str, Any] = {"iterations": self.iterations, "profile": parameters}
        if self.network:
            own |= {"network": self.network.to_json(with_weights), "style": self.style}
        return {**content, **own}

    @classmethod
    def from_json(
        cls, game: BoardGame, content: Mapping[str, Any], homes: Iterable[Path] = ()
    ) -> Self:
        """`homes` are the folders that may keep its network."""
        spec, stored, described = content["spec"], content["profile"], content.get("network")
        parameters = Parameters.from_json(game, stored, f"The player {spec}") if stored else None
        network = StoredNetwork.from_json(game, described, homes) if described else None
        method, style = METHODS[content["method"]], content.get("style", "")
        return cls(spec, method, content["iterations"], parameters, network, style)

    def check_playable(self, game: BoardGame) -> None:
        if self.network:
            self.network.unpacked(game)
        elif self.method == Method.MCTS:
            raise InputError(
                f"The stored player {self.spec} is the search of villagesim 0.1.0, which today's "
                "has replaced. Its games can be read, but only that version can replay or add "
                "to them."
            )


def parse_bots(game: BoardGame, specs: str | Sequence[str]) -> list[Bot]:
    """Read a list of players, or one string with commas between them."""
    listed = specs.split(",") if isinstance(specs, str) else specs
    return [parse_bot(game, spec) for spec in listed]


def parse_bot(game: BoardGame, spec: str) -> Bot:
    spec = spec.strip()
    name, colon, rest = (part.strip() for part in spec.partition(":"))
    if name.lower() not in METHODS:
        named = [f"learned:{each.name}" for each in game.strategies]
        known = ["learned", *named, "mcts:1000", "heuristic", "random", "uct:1000"]
        raise unknown("player", spec, known)
    method = METHODS[name.lower()]
    if method == Method.RANDOM:
        if colon:
            raise InputError(f"The player random takes no argument, but got '{spec}'.")
        return Bot(spec, method)
    if method == Method.HEURISTIC:
        parameters = load_parameters(game, rest).without_networks()
        return Bot(spec, method, parameters=parameters)
    if method == Method.UCT:
        return Bot(spec, method, _iterations(spec, rest))
    if method == Method.LEARNED:
        return Bot(spec, method, 0, None, *_network_and_style(game, rest))
    count, _, source = (part.strip() for part in rest.partition(":"))
    return Bot(spec, method, _iterations(spec, count), None, *_network_and_style(game, source))


def _network_and_style(game: BoardGame, source: str) -> tuple[StoredNetwork, str]:
    styles, networks = [each.name for each in game.strategies], shipped_networks(game)
    if not source or is_built_in(source, [*shipped_names(game), *networks]):
        name = source.lower()
        network = shipped_network(game, name if name in networks else SHIPPED[0])
    elif learned := (parameters := load_parameters(game, source)).learned:
        name, network = parameters.name, learned
        network.unpacked(game)
    else:
        raise InputError(
            f"The player file {source} has no network that learned and mcts can use. It still "
            f"plays as heuristic:{source}. To make one, run: villagesim train --from {source} "
            "--out NEW.toml, with the --game and --edition that it is for."
        )
    return network, name if name in styles else ""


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
