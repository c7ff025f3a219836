"""What the schemas of all games' editions are built from."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict


def _no_booleans(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a whole number")
    return value


Whole = Annotated[int, BeforeValidator(_no_booleans)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid")
