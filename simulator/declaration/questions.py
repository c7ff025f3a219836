"""The questions that a game's runs can answer, as data. `analysis.studies` answers them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise


@dataclass(frozen=True)
class Question:
    name: str  # names its chart
    text: str
    note: str = field(default="", kw_only=True)  # what a reader must know about this game
    in_report: bool = field(default=True, kw_only=True)  # if not, only `stats` and `chart` ask it


@dataclass(frozen=True)
class Choice(Question):
    """Which of several options goes with winning? `none` stands for never having chosen."""

    column: str
    players_who: str  # "open with {}"
    labels: Mapping[str, str] = field(default_factory=dict)  # where a level's name will not do
    # For a number column: each band's name and lowest value.
    bands: Mapping[str, int] = field(default_factory=dict)


def count_bands(one: str, many: str, *least: int) -> dict[str, int]:
    """A band from each of these counts up to the next, such as "3–4 monks". The last has no end."""
    bands = {}
    for low, following in pairwise(least):
        span = str(low) if following == low + 1 else f"{low}–{following - 1}"
        bands[f"{span} {one if span == '1' else many}"] = low
    return {**bands, f"{least[-1]} or more {many}": least[-1]}


@dataclass(frozen=True)
class Timing(Question):
    """Does the round of a purchase matter? In both columns, 0 stands for never."""

    action: str  # "buy a church"
    round_column: str
    last_chance_column: str


@dataclass(frozen=True)
class Pairing(Question):
    """Do two things go with winning together, beyond what each does alone?"""

    column: str
    partners: tuple[str, ...]  # one column of levels, or several of yes and no
    in_report: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Loss(Question):
    """What becomes of something that players gather, and how much is lost?"""

    unit: str  # "story points"
    fates: Mapping[str, str]  # column: title
    lost_column: str
    thief: str  # "the rat"


@dataclass(frozen=True)
class HalfTime(Question):
    """How often does the leader at half time win? The round is 0 if that never came."""

    round_column: str
    score_column: str
    in_report: bool = field(default=False, kw_only=True)
