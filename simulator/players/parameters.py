"""Player files: the weights of a heuristic player, and a network for `learned` and `mcts`."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Self

import tomli_w
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from simulator.declaration.board_game import BoardGame
from simulator.engine.weights import guesses
from simulator.errors import InputError, unknown
from simulator.files.reading import read_shipped, read_toml, take_format, user_path
from simulator.players.stored_network import StoredNetwork
from simulator.text import keys

PLAYER_FORMAT = 2  # a file without a network is still written as format 1
GENERAL = "general"  # the shipped file behind plain `heuristic`
MAX_WEIGHT = 1000
MAX_PROBLEMS_SHOWN = 8

Weight = Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT, strict=True)]
EarlyAndLate = Annotated[
    tuple[Weight, Weight],
    BeforeValidator(lambda one: one if isinstance(one, list | tuple) else [one, one]),
]


class Fit(BaseModel):
    """What a player was fitted to, and how."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    rules_version: int
    seed: int
    games: int
    network_games: int = 0  # only format 1 has this
    players: tuple[int, ...]
    opponents: tuple[str, ...] = ()
    edition: dict[str, Any] = {}  # the values that differ from the built-in ones, by dotted key


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    game: str
    name: str = ""
    description: str = ""
    fitted: Fit | None = None
    weights: dict[str, EarlyAndLate] = {}
    # Only format 1 has this. Nothing plays it, but stored runs keep it.
    network: dict[str, Any] | None = None
    learned: StoredNetwork | None = None

    @classmethod
    def from_json(cls, game: BoardGame, content: Mapping[str, Any], source: str) -> Self:
        keys.check_distinct(content, source)
        fields = {"game": game.name, **_clean_keys(content)}
        fields["weights"] = _clean_keys(fields.get("weights", {}))
        take_format(fields, PLAYER_FORMAT, source)
        if fields["game"] != game.name:
            raise InputError(f"{source} is for {fields['game']}, not {game.name}.")
        try:
            parameters = cls.model_validate(fields)
        except ValidationError as error:
            errors = error.errors()[:MAX_PROBLEMS_SHOWN]
            places = {".".join(map(str, e["loc"][:2])): e["msg"] for e in errors}
            problems = (f"{place}: {message}" for place, message in places.items())
            raise InputError(f"{source} is not a player file. {'. '.join(problems)}.") from None
        for name in parameters.weights.keys() - weight_names(game):
            raise InputError(f"{source}: {unknown('weight', name, weight_names(game))}")
        return parameters

    def without_networks(self) -> Self:
        return self.model_copy(update={"network": None, "learned": None})

    def to_json(self) -> dict[str, Any]:
        version = PLAYER_FORMAT if self.learned else 1
        return {"format": version, **self.model_dump(mode="json", exclude_none=True)}

    def to_toml(self, game: BoardGame) -> str:
        """The file's text, with each weight on one line beside its meaning."""
        content = self.to_json()
        if self.learned:
            text = self.learned.to_json(with_weights=True)["weights"]
            content["learned"]["weights"] = re.sub(".{1,100}", "\\g<0>\n", text)
        head = {key: item for key, item in content.items() if not isinstance(item, dict)}
        lines = [tomli_w.dumps(head), "[weights]  # [at the start of a game, at its end]"]
        for name, (early, late) in self.weights.items():
            line = f"{name} = [{early}, {late}]"
            lines.append(f"{line:<42}  # {guesses(game.weights)[name].meaning}")
        tail: dict[str, Any] = {
            key: content[key] for key in ("fitted", "learned") if key in content
        }
        return "\n".join([*lines, "", tomli_w.dumps(tail, multiline_strings=True)]).rstrip() + "\n"


def _clean_keys(table: Any) -> Any:
    is_table = isinstance(table, Mapping)
    return {keys.clean(key): item for key, item in table.items()} if is_table else table


def weight_names(game: BoardGame) -> list[str]:
    return list(guesses(game.weights))


def shipped_names(game: BoardGame) -> list[str]:
    return [GENERAL, *(strategy.name for strategy in game.strategies)]


@cache
def shipped_parameters(game: BoardGame, name: str = GENERAL) -> Parameters:
    path = game.folder / "players" / f"{name}.toml"
    return Parameters.from_json(game, read_shipped(path), f"The player {name}")


def is_built_in(name_or_file: str, names: Sequence[str]) -> bool:
    """Whether the text is one of the names, and not a file.

    A text that is both or neither is refused.
    """
    is_file = os.path.isfile(user_path(name_or_file))  # noqa: PTH113 - Path raises for a long name
    if name_or_file.lower() in names and is_file:
        raise InputError(
            f"'{name_or_file}' is ambiguous: it is a built-in player, and a file in this "
            f"folder. Write ./{name_or_file} for the file, or rename it to play the built-in."
        )
    if name_or_file.lower() not in names and name_or_file.isalpha() and not is_file:
        raise unknown("strategy", name_or_file, names)
    return name_or_file.lower() in names


def load_parameters(game: BoardGame, name_or_file: str = "") -> Parameters:
    """A shipped player, or a file. Weights that a file leaves out are the general player's."""
    if not name_or_file or is_built_in(name_or_file, shipped_names(game)):
        return shipped_parameters(game, name_or_file.lower() or GENERAL)
    path = user_path(name_or_file)
    parameters = Parameters.from_json(game, read_toml(path, "player file"), f"The file {path}")
    if not (parameters.weights or parameters.network or parameters.learned):
        raise InputError(f"The player file {path} has no [weights].")
    weights = shipped_parameters(game).weights | parameters.weights
    return parameters.model_copy(update={"weights": weights})
