"""What a user can ask each playing command for. A field is named as its option and its keyword."""

import os
import shlex
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from analysis import defaults
from simulator.editions.edition import Edition
from simulator.editions.loading import load_edition
from simulator.errors import InputError
from simulator.files.reading import user_path
from simulator.games import DEFAULT_GAME, find_game
from simulator.play.plan import LARGEST_SEED, MOST_GAMES

FLAGS = {"changes": "--set", "start": "--from"}  # the fields that are not named as their options
WITH_COMMAS = ("players", "bots", "tested", "against")  # any other list repeats its option


def _several(value: Any) -> list[Any]:
    many = isinstance(value, Iterable) and not isinstance(value, str)
    items = list(value) if many else [value]
    return [os.fspath(item) if isinstance(item, os.PathLike) else item for item in items]


Texts = Annotated[tuple[str, ...], BeforeValidator(_several)]
Files = Annotated[Texts, AfterValidator(lambda files: tuple(str(user_path(f)) for f in files))]
Specs = Annotated[
    tuple[str, ...],
    Field(min_length=1),
    BeforeValidator(lambda specs: specs.split(",") if isinstance(specs, str) else specs),
    AfterValidator(lambda specs: tuple(spec.strip() for spec in specs)),
]
PlayerCounts = Annotated[
    tuple[int, ...],
    Field(min_length=1),
    BeforeValidator(_several),
    AfterValidator(lambda counts: tuple(sorted(set(counts)))),
]
Count = Annotated[int, Field(ge=1, le=MOST_GAMES)]


class Request(BaseModel):
    """What to play. Where and how, which changes no result, is no part of it."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    kind: ClassVar[str]  # the command
    needs_out: ClassVar[bool] = True

    game: str = DEFAULT_GAME
    edition: Files = ()
    changes: Texts = ()
    seed: Annotated[int, Field(ge=0, le=LARGEST_SEED)] | None = None

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """None, or no value for an option that can be repeated, is an option that is not given."""
        for name in options.keys() - cls.model_fields.keys():
            raise TypeError(f"Unexpected keyword argument '{name}'")
        given = {
            name: value
            for name, value in options.items()
            if value is not None and (cls.model_fields[name].default != () or value)
        }
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            name, cause = str(error.errors()[0]["loc"][0]), error.errors()[0]["msg"]
            raise InputError(f"{flag(name)} cannot be {given[name]!r}. {cause}.") from None

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self if name in self.model_fields_set}

    def load_edition(self) -> Edition:
        return load_edition(find_game(self.game), self.edition, self.changes)

    def command_line(self, names: Collection[str], more: Sequence[str] = ()) -> str:
        """The command with these of its options, its own before the shared ones."""
        shared = ["margin", *Request.model_fields]
        order = [*(name for name, _ in self if name not in shared), *shared]
        words = [w for name in order if name in names for w in _words(name, getattr(self, name))]
        return shlex.join(["villagesim", self.kind, *words, *more])


class SimulateRequest(Request):
    kind = "simulate"

    players: int = defaults.PLAYERS
    bots: Specs = (defaults.BOT,)
    games: Count = defaults.SIMULATE_GAMES


class TrainRequest(Request):
    kind = "train"

    start: Annotated[str, BeforeValidator(str)] | None = None
    against: Specs | None = None
    players: PlayerCounts | None = None
    games: Count = defaults.TRAIN_GAMES
    no_network: bool = False


class StudyRequest(Request):
    needs_out = False

    margin: float = defaults.MARGIN


class BalanceRequest(StudyRequest):
    kind = "balance"
    needs_out = True

    players: PlayerCounts = (2, 3, 4)
    bots: Specs = (defaults.BOT,)
    games: Count | None = None
    thorough: bool = False
    editions: Count | None = None
    against: Specs | None = None


class CompareRequest(StudyRequest):
    kind = "compare"

    reserve: Texts = ()
    force: Texts = ()
    ban: Texts = ()
    grant: Texts = ()
    variant: Texts = ()
    sweep: Texts = ()
    focus: str | None = None
    players: int = defaults.PLAYERS
    bots: Specs = (defaults.BOT,)
    tested: Specs | None = None
    games: Count | None = None
    precision: float | None = None
    strategies: bool | None = None  # by default, if the tested player is the general heuristic
    refit: bool = False
    refit_games: Count | None = None


class SensitivityRequest(StudyRequest):
    kind = "sensitivity"

    players: PlayerCounts = (defaults.PLAYERS,)
    bots: Specs = (defaults.BOT,)
    editions: Count = defaults.EDITIONS
    games: Count = defaults.EDITION_GAMES
    against: Specs | None = None


class TournamentRequest(StudyRequest):
    kind = "tournament"

    bots: Specs | None = None
    players: int = defaults.PLAYERS
    games: Count = defaults.TOURNAMENT_GAMES


STUDIES = {request.kind: request for request in StudyRequest.__subclasses__()}


def flag(name: str) -> str:
    return FLAGS.get(name, "--" + name.replace("_", "-"))


def as_typed(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _words(name: str, value: object) -> list[str]:
    if isinstance(value, bool):
        return [flag(name)] if value else ["--no-strategies"] * (name == "strategies")
    items = value if isinstance(value, tuple) and name not in WITH_COMMAS else [value]
    return [word for item in items if item is not None for word in (flag(name), as_typed(item))]
