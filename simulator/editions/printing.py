"""What a file in a game's printings/ holds."""

from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict


class Caution(BaseModel):
    """Orléans's printings/original.toml explains the fields."""

    model_config = ConfigDict(extra="forbid")

    text: str
    when: dict[str, bool]
    card: tuple[str, str]  # its kind and name
    assumed: list[str] = []


class Printing(NamedTuple):
    values: dict[str, Any]  # the values that tell it from the other printings, by dotted key
    evidence: dict[str, str]  # by key, where it differs from the built-in edition's
    cautions: list[Caution]
