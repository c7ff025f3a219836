"""A value network as a player file holds it."""

import base64
from typing import Annotated, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from simulator.players.network import HIDDEN, SPREAD_STEPS, Network

Positive = Annotated[float, Field(gt=0, le=1000)]


class StoredNetwork(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    levels: tuple[Annotated[int, Field(ge=1, le=127)], ...]  # of each feature
    points_per_unit: Positive
    spreads: Annotated[
        tuple[Positive, ...], Field(min_length=SPREAD_STEPS, max_length=SPREAD_STEPS)
    ]
    layers: str  # base64 of little-endian int16: a row for each level, then the output

    @staticmethod
    def encode(layers: np.ndarray) -> str:
        return base64.encodebytes(layers.astype("<i2").tobytes()).decode()

    def decode(self) -> np.ndarray:
        return np.frombuffer(base64.b64decode(self.layers), "<i2").reshape(-1, HIDDEN)

    def write_into(self, network: Network) -> None:
        layers = self.decode()
        network.rows.raw["units"][: sum(self.levels)] = layers[:-1]
        network.output.units.raw[:] = layers[-1]
        network.points_per_unit, network.features = self.points_per_unit, len(self.levels)
        network.first_row.raw[: len(self.levels)] = self._first_rows()
        network.spreads.raw[:] = self.spreads

    def _first_rows(self) -> np.ndarray:
        return np.cumsum((0, *self.levels[:-1]))

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        layers = self.decode().astype(np.int64)
        if len(layers) != sum(self.levels) + 1:
            raise ValueError("layers has the wrong length")
        largest = np.maximum.reduceat(abs(layers[:-1]), self._first_rows()).sum(axis=0)
        if largest.max() > np.iinfo(np.int16).max:
            raise ValueError("layers holds numbers whose sum would overflow")
        return self
