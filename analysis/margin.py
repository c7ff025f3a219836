"""The largest difference that is too small to care about."""

from dataclasses import dataclass

from analysis import defaults
from simulator.errors import InputError

MAX_MARGIN = 100


@dataclass(frozen=True)
class Margin:
    points: float = defaults.MARGIN  # percentage points of a rate, or units of another metric

    def __post_init__(self) -> None:
        if not 0 <= self.points <= MAX_MARGIN:
            raise InputError(f"The margin must be from 0 to {MAX_MARGIN}, not {self.points:g}.")

    @property
    def fraction(self) -> float:
        return self.points / 100

    def text(self, unit: str = "percentage point") -> str:
        return f"{self.points:g} {unit}{'s' if unit and self.points != 1 else ''}".strip()


USUAL_MARGIN = Margin()
