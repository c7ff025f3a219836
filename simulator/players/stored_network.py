"""A network as files hold it: what it was trained on, and its weights, named by their digest.

A player file has the weights inside it. A run or a study has them once, in `networks/`.
"""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, field_validator

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import Edition, released_edition
from simulator.engine.records import dtype_of
from simulator.errors import InputError
from simulator.players.network import Network

NETWORKS = "networks"  # a folder
NETWORK_FILES = "[0-9a-f]" * 16 + ".network"
# Trained independently: from other random starts, on other games.
SHIPPED = ("first", "second", "third")
# The first release with networks. Editions are stored against its built-in values, which never
# change.
BASE_RELEASE = "0.2.0"
ABSENT = ""  # stands for a value that an edition does not have
NETWORK = dtype_of(Network)


class Trained(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    seed: int
    games: int  # including those of the network that it started from
    players: tuple[int, ...]
    start: str = ""  # the digest of that network, if any
    editions: tuple[dict[str, Any], ...]  # each by how it differs from `BASE_RELEASE`'s values

    @classmethod
    def on(cls, editions: Sequence[Edition], **facts: Any) -> Self:
        base = released_edition(editions[0].game, BASE_RELEASE)
        changes = ({k: e.flat.get(k, ABSENT) for k in e.differences(base)} for e in editions)
        return cls(editions=tuple(changes), **facts)

    def values(self, game: BoardGame) -> list[dict[str, Any]]:
        """The values of each of its editions, by their dotted keys."""
        whole = (released_edition(game, BASE_RELEASE).flat | each for each in self.editions)
        return [{key: value for key, value in each.items() if value != ABSENT} for each in whole]


class StoredNetwork(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    digest: Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
    version: int  # the version of the game's inputs and terms
    trained: Trained
    weights: bytes = Field(b"", exclude=True, repr=False)  # compressed; none if they are lost

    @field_validator("weights", mode="before")
    @classmethod
    def _from_base64(cls, weights: Any) -> Any:
        return base64.b64decode(weights) if isinstance(weights, str) else weights

    @classmethod
    def of(cls, game: BoardGame, network: Network, trained: Trained) -> Self:
        """Store a network.

        Its low bytes come first and its high bytes after, which compresses better.
        """
        planes = np.frombuffer(network.raw.tobytes(), np.uint8).reshape(-1, 2).T.tobytes()
        version, weights = game.training.version, zlib.compress(planes)
        return cls(digest=_digest(planes), version=version, trained=trained, weights=weights)

    @classmethod
    def from_json(
        cls, game: BoardGame, content: Mapping[str, Any], homes: Iterable[Path] = ()
    ) -> Self:
        """Read a stored network.

        Weights that it lacks are looked for in `homes`, and among the game's own.
        """
        network = cls.model_validate(content)
        for home in () if network.weights else [*homes, game.folder]:
            with suppress(OSError):
                return network.model_copy(update={"weights": _read(network.file_in(home))})
        return network

    def to_json(self, with_weights: bool = False) -> dict[str, Any]:
        content = self.model_dump(mode="json")
        if with_weights:
            content["weights"] = base64.b64encode(self.weights).decode()
        return content

    def file_in(self, home: Path) -> Path:
        return home / NETWORKS / f"{self.digest}.network"

    def unpacked(self, game: BoardGame) -> np.ndarray:
        """The weights as a read-only array of one record."""
        inputs = game.training.earlier_inputs.get(self.version)
        if self.version != game.training.version and not inputs:
            raise InputError(
                f"The network {self.digest} is of version {self.version}, and this villagesim "
                f"plays version {game.training.version}. Train the player again."
            )
        try:
            network = _unpacked(self.weights, self.digest)
        except ValueError:
            state = "damaged" if self.weights else f"not in {self.file_in(Path())}"
            raise InputError(
                f"The weights of the network {self.digest} are {state}. Restore them from a copy."
            ) from None
        # An older network's weights for the newer inputs are still random, so they are zeroed.
        if inputs:
            network = network.copy()
            network["inputs"]["units"][0, inputs:] = 0
        return network


@cache
def general_networks(game: BoardGame) -> tuple[StoredNetwork, ...]:
    """The networks that have met many editions and mastered none.

    The shipped players started from them, and they play the editions that a study draws.
    """
    return _listed(game, "general")


@cache
def shipped_networks(game: BoardGame, players: int) -> tuple[StoredNetwork, ...]:
    """The default players of the built-in edition."""
    return _listed(game, f"{players}-players")


def shipped_file(game: BoardGame, name: str) -> Path:
    """A shipped file that describes three networks, whose weights lie beside it."""
    return game.folder / NETWORKS / f"{name}.json"


def _listed(game: BoardGame, name: str) -> tuple[StoredNetwork, ...]:
    content = json.loads(shipped_file(game, name).read_bytes())
    return tuple(StoredNetwork.from_json(game, each) for each in content["networks"])


def _read(path: Path) -> bytes:
    """Read a file of weights, cached since a study's runs all ask for the same.

    A damaged one counts as missing.
    """
    facts = path.stat()
    return _read_once(path.resolve(), facts.st_mtime_ns, facts.st_size)


@lru_cache(maxsize=32)
def _read_once(path: Path, *stamp: int) -> bytes:
    with path.open("rb") as file:
        weights = file.read(2 * NETWORK.itemsize)
    try:
        _unpacked(weights, path.stem)
    except ValueError:
        raise OSError(f"{path} is damaged.") from None
    return weights


@lru_cache(maxsize=32)
def _unpacked(weights: bytes, digest: str) -> np.ndarray:
    try:
        planes = zlib.decompressobj().decompress(weights, NETWORK.itemsize)
    except zlib.error as error:
        raise ValueError from error
    if len(planes) != NETWORK.itemsize or _digest(planes) != digest:
        raise ValueError
    return np.frombuffer(np.frombuffer(planes, np.uint8).reshape(2, -1).T.tobytes(), NETWORK)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
