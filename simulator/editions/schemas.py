"""What the schemas of all games' editions are built from."""

from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator


def _no_booleans(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a whole number")
    return value


Whole = Annotated[int, BeforeValidator(_no_booleans)]
Few = Annotated[Whole, Field(ge=0, le=9)]
Spaces = Annotated[Whole, Field(ge=0, le=20)]
Time = Annotated[Whole, Field(ge=0, le=99)]
Amount = Annotated[Whole, Field(ge=0, le=999)]
Prestige = Annotated[Whole, Field(ge=-999, le=999)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Seated(Part):
    """The values for one player count. A field named `extra_*` is a house rule's list by seat."""

    def suit(self, players: int) -> None:
        """Complete the values for so many players, or raise ValueError."""
        for name in type(self).model_fields:
            if name.startswith("extra_"):
                extras = getattr(self, name) or [0] * players
                if len(extras) != players:
                    raise ValueError(f"{name} needs one number for each of the {players} seats")
                setattr(self, name, extras)


S = TypeVar("S", bound=Seated)


class PlayerCounts(Part, Generic[S]):
    """The tables [players.2], [players.3] and [players.4]."""

    two: S = Field(alias="2")
    three: S = Field(alias="3")
    four: S = Field(alias="4")

    @field_validator("*")
    @classmethod
    def _suits_the_table(cls, values: S, info: Any) -> S:
        values.suit(int(cls.model_fields[info.field_name].alias or 0))
        return values
