"""What each command that plays or advises takes. A field is an option, and a keyword in Python."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from os.path import expanduser
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from analysis import defaults
from simulator.editions.edition import Edition
from simulator.editions.loading import load_edition
from simulator.engine.luck import MAX_SEED
from simulator.errors import InputError
from simulator.files.commands import command_text
from simulator.files.reading import user_path
from simulator.games import DEFAULT_GAME, find_game
from simulator.play.plan import MAX_GAMES
from simulator.players.scripts import spec_of
from simulator.training.recipes import MAX_LEVEL, USUAL

# The fields that are not named as their options.
FLAGS = {"changes": "--set", "start": "--from", "seconds": "--for"}
WITH_COMMAS = ("players", "bots", "tested", "against", "focus")  # any other list repeats its option
PLAYER_OPTIONS = ("bots", "tested", "against")
MAX_THINKING_SECONDS, MAX_DEALS = 86_400, 100_000


def _several(value: Any) -> list[Any]:
    many = isinstance(value, Iterable) and not isinstance(value, str)
    items = list(value) if many else [value]
    return [os.fspath(item) if isinstance(item, os.PathLike) else item for item in items]


def _specs(value: Any) -> list[Any]:
    return value.split(",") if isinstance(value, str) else list(map(spec_of, _several(value)))


Texts = Annotated[tuple[str, ...], BeforeValidator(_several)]
# Paths stay text, since `Path` would drop a leading ./
Files = Annotated[Texts, AfterValidator(lambda files: tuple(map(expanduser, files)))]
Specs = Annotated[
    tuple[str, ...],
    Field(min_length=1),
    BeforeValidator(_specs),
    AfterValidator(lambda specs: tuple(spec.strip() for spec in specs)),
]
PlayerCounts = Annotated[
    tuple[int, ...],
    Field(min_length=1),
    BeforeValidator(_several),
    AfterValidator(lambda counts: tuple(sorted(set(counts)))),
]
PositiveCount = Annotated[int, Field(ge=1, le=MAX_GAMES)]
Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
Level = Annotated[int, Field(ge=0, le=MAX_LEVEL)]
Seconds = Annotated[float, Field(gt=0, le=MAX_THINKING_SECONDS)]
File = Annotated[Path, AfterValidator(user_path)]


def option(default: Any, text: str, metavar: str | None = None) -> Any:
    return Field(default, description=text, title=metavar)


SPECS = "SPEC[,SPEC...]"
PLAYERS = option(4, "Players at the table.", "N")
COUNTS = "Players at the table. Each count is studied apart."
BOTS = option(
    ("learned",),
    "One for all, or one each, dealt to the seats at random in every game. "
    "A SPEC is learned, mcts:N or heuristic, with an optional :NAME_OR_FILE; random; uct:N; "
    "or FILE.py:FUNCTION.",
    SPECS,
)
PRACTICE = (
    "How long the players practise on values that are new to them: 0 for a rough first look, "
    "1 for the usual length, and more to train on, also on the built-in values."
)
THINK = "Think for this long, such as 1m.  [default: {:g}s]"
AGAINST = option(
    None,
    "The other players to repeat the findings with, each filling the table; or none.  "
    f"[default: the named strategies, heuristic and {defaults.SEARCHER}]",
    SPECS,
)
PRACTISE_EDITIONS = option(
    False,
    "Let the players practise each drawn edition too, as long as --practice says. That takes "
    "minutes for each, so give few --editions, and try --dry-run.",
)


class Options(BaseModel):
    """A command's options. Those with no description are shared: `cli.options` has their help."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    kind: ClassVar[str]  # the command

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """A request from options.

        None, or an empty list for a repeatable option, counts as not given.
        """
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


class Request(Options):
    """What to play. It leaves out where and how, which change no result."""

    needs_out: ClassVar[bool] = True

    game: str = DEFAULT_GAME
    edition: Files = ()
    changes: Texts = ()
    seed: Seed | None = None

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self if name in self.model_fields_set}

    def differences(self, other: Self, ignored: Collection[str] = ()) -> list[str]:
        """A line for each option that `other` has otherwise."""
        return [
            f"{flag(name)}: {as_typed(old) or None}, not {as_typed(new) or None}"
            for (name, old), (_, new) in zip(self, other, strict=True)
            if old != new and name not in ignored
        ]

    def load_edition(self) -> Edition:
        return load_edition(find_game(self.game), self.edition, self.changes)

    def command_line(self, names: Collection[str], more: Sequence[str] = ()) -> str:
        """The command with these of its options, its own before the shared ones."""
        shared = ["margin", *PlayRequest.model_fields]
        order = [*(name for name, _ in self if name not in shared), *shared]
        words = [w for name in order if name in names for w in _words(name, getattr(self, name))]
        return command_text(["villagesim", self.kind, *words, *more])


class PlayRequest(Request):
    practice: Level = option(USUAL, PRACTICE, "N")


class SimulateRequest(PlayRequest):
    kind = "simulate"

    players: int = PLAYERS
    bots: Specs = BOTS
    games: PositiveCount = option(10_000, "Games to play, such as 1e6.")


class TrainRequest(Request):
    kind = "train"

    start: Annotated[str, BeforeValidator(str)] | None = option(
        None,
        "Where to start: a player file, a named strategy, which keeps its style, or "
        "learned[:NAME] for a built-in general network.  [default: nothing]",
        "PLAYER",
    )
    against: Specs | None = option(
        None, "The only opponents.  [default: itself, and the built-in heuristics]", SPECS
    )
    players: PlayerCounts | None = option(
        None, "The table sizes to fit to, all at once.  [default: all]"
    )
    games: PositiveCount | None = option(
        None,
        "Games for the network, and as many for the heuristic's weights.  "
        "[default: about ten minutes' worth on two cores]",
    )
    no_network: bool = option(False, "Fit only the weights, which `heuristic` uses.")


class StudyRequest(PlayRequest):
    needs_out = False
    stretches: ClassVar[bool] = True  # whether --for alone lengthens its runs until the time is up

    margin: float = defaults.MARGIN


class BalanceRequest(StudyRequest):
    kind = "balance"
    needs_out = True

    players: PlayerCounts = option((2, 3, 4), COUNTS)
    bots: Specs = BOTS
    games: PositiveCount | None = option(
        None,
        "Games for each player count, and for each of its arms. The other games grow with it.  "
        "[default: a minute or two's worth in all]",
    )
    quick: bool = option(False, "A rough first look: few games, and --practice 0.")
    thorough: bool = option(
        False, "Play far more, and test each finding with other players and rulings."
    )
    editions: PositiveCount | None = option(
        None,
        "Other plausible editions to try.  "
        f"[default: up to 10 while values are assumed; {defaults.EDITIONS} with --thorough]",
    )
    against: Specs | None = AGAINST
    practise_editions: bool = PRACTISE_EDITIONS


class CompareRequest(StudyRequest):
    kind = "compare"

    reserve: Texts = option(
        (), "Pursue a card that opponents may not take. Ranks cards.", "KIND=CARD"
    )
    force: Texts = option((), "Pursue a card that others may take, or use an area.", "KIND=NAME")
    ban: Texts = option((), "Do without a card, or an area of the board.", "KIND=NAME")
    grant: Texts = option(
        (), "Start with a card, or with coins=N, story=N or prestige=N.", "KIND=WHAT"
    )
    variant: Texts = option((), "The whole table plays with other values.", "KEY=VALUE|FILE")
    sweep: Texts = option((), "The same for each value. Several form a grid.", "KEY=1..6|a,b,c")
    focus: str | None = option(
        None,
        "What a variant or sweep is judged by: one level's win rate, or the gap between the "
        "best and the worst level.  [default: seat=1]",
        "FACTOR[=LEVEL]",
    )
    players: int = PLAYERS
    bots: Specs = BOTS
    tested: Specs | None = option(
        None, "The tested player.  [default: the first of --bots]", "SPEC"
    )
    games: PositiveCount | None = option(
        None,
        "Games for each change. With --precision, the most to play.  "
        f"[default: {defaults.COMPARE_GAMES:,}; with --precision, as many as it should need]",
    )
    precision: float | None = option(
        None, "Play until every arm's effect is known to ± so many percentage points.", "POINTS"
    )
    strategies: bool | None = option(
        None,
        "Also play each card with the named strategy that uses it best.  "
        "[default: if the tested player is learned or heuristic]",
    )
    refit: bool = option(False, "Retune the players for the baseline and every arm.")
    refit_games: PositiveCount | None = option(
        None, f"The budget of each retuning.  [default: {defaults.REFIT_GAMES:,}]"
    )


class SensitivityRequest(StudyRequest):
    kind = "sensitivity"

    players: PlayerCounts = option((4,), COUNTS)
    bots: Specs = BOTS
    editions: PositiveCount = option(defaults.EDITIONS, "Editions to draw.")
    games: PositiveCount = option(
        1000, "Games for each arm in each edition. The other runs grow with it."
    )
    against: Specs | None = AGAINST
    practise_editions: bool = PRACTISE_EDITIONS


class RebalanceRequest(StudyRequest):
    kind = "rebalance"
    needs_out = True
    stretches = False

    focus: Specs = option(
        ("seat",),
        "What should be level: seat, board, a kind of card or strategy; or only some of those, "
        "as in church.cloister,church.travel or merchant,traveller.",
        "WHAT[,WHAT...]",
    )
    change: Texts = option(
        (),
        'Values that it may move, as in "church.*.prestige" or hand.prestige=0..3. Repeatable.  '
        "[default: the focus's own bonuses, prices and points]",
        "KEY[=LEAST..MOST]",
    )
    players: PlayerCounts = option((2,), "Players at the table. One fix must serve every count.")
    most_changes: PositiveCount = option(
        defaults.MAX_CHANGES, "The most values that one fix may move."
    )
    margin: float = option(
        defaults.FAIR_GAP,
        "The gap in win rate that is no longer fair. With search, it is 1.6 times that.",
        "POINTS",
    )
    games: PositiveCount | None = option(
        None,
        "Plain games of the trained players, for each fix and player count. The search and "
        "the other games grow with it.  [default: a few minutes' worth a fix]",
    )


class TournamentRequest(StudyRequest):
    kind = "tournament"

    bots: Specs | None = option(
        None,
        "The players. As many as there are seats make one table; more play in every "
        "combination; fewer share the seats evenly.  [default: learned and its named strategies]",
        SPECS,
    )
    players: int = PLAYERS
    games: PositiveCount = option(10_000, "Games in all, shared among the tables.")


class PictureRequest(Options):
    kind = "picture"

    turn: int | None = option(None, "Of a game: the turn, as `replay --format csv` numbers them.")


class AdviceRequest(Options):
    seed: Seed | None = option(None, "Of the imagined dice.")
    practice: Level = option(USUAL, PRACTICE, "N")
    workers: int | None = None


class PageRequest(AdviceRequest):
    out: File | None = option(None, "Also write a page to print: .html.", "FILE")
    overwrite: bool = option(False, "Replace our earlier file.")


class AnalyseRequest(AdviceRequest, PictureRequest):
    kind = "analyse"

    seconds: Seconds | None = option(None, THINK.format(defaults.ANALYSE_SECONDS), "TIME")
    games: PositiveCount | None = option(None, "Play so many games on, which a seed can repeat.")


class ReviewRequest(PageRequest):
    kind = "review"

    out: File | None = option(None, "The page.  [default: review.html]", "FILE")
    seconds: Seconds | None = option(None, THINK.format(defaults.REVIEW_SECONDS), "TIME")


class OpeningsRequest(PageRequest, Request):
    kind = "openings"

    players: int = option(2, "Players at the table.", "N")
    deals: Annotated[int, Field(ge=2, le=MAX_DEALS)] = option(
        defaults.OPENING_DEALS, "Starts to try."
    )


STUDIES = {request.kind: request for request in StudyRequest.__subclasses__()}


def flag(name: str) -> str:
    return FLAGS.get(name, "--" + name.replace("_", "-"))


def as_typed(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _words(name: str, value: object) -> list[str]:
    if isinstance(value, bool):
        return [flag(name)] if value else (["--no-strategies"] if name == "strategies" else [])
    items = value if isinstance(value, tuple) and name not in WITH_COMMAS else [value]
    return [word for item in items if item is not None for word in (flag(name), as_typed(item))]
