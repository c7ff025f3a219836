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
    """A field with its --help text. Pydantic's `title` carries the metavar."""
    return Field(default, description=text, title=metavar)


SPECS = "BOT[,BOT...]"
PLAYERS = option(4, "Players at the table.", "N")
COUNTS = "Players at the table, such as 2,4. Each number is studied separately."
BOTS = option(
    ("learned",),
    "The computer players: one for all seats, or one for each, seated at random in every game. "
    "A BOT is learned (self-taught), mcts:N (the same, but it looks ahead N times for each move: "
    "stronger and slower), heuristic (weaker and faster), random, uct:N (a textbook search) or "
    "your own FILE.py:FUNCTION. The first three may add a strategy or a player file, as in "
    "learned:merchant.",
    SPECS,
)
PRACTICE = (
    "How long the computer players practise on card values that are new to them: 0 for a rough "
    "first look, 1 for the usual length. With 2 or more they practise longer, also on the "
    "built-in values."
)
THINK = "Think for this long, such as 1m.  [default: {:g}s]"
AGAINST = option(
    None,
    "Other computer players to check the findings with, each taking all the seats; or none.  "
    f"[default: the named strategies, heuristic and {defaults.SEARCHER}]",
    SPECS,
)
PRACTISE_EDITIONS = option(
    False,
    "Let the players practise on each of the --editions too, as long as --practice says. That "
    "takes minutes for each, so ask for few, and try --dry-run first.",
)


class Options(BaseModel):
    """A command's options. Those with no description are shared, and get their help in `cli`."""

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
        """A line for each option in which `other` differs."""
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
    games: PositiveCount = option(10_000, "Games to play, such as 5000, or 1e6 for a million.")


class TrainRequest(Request):
    kind = "train"

    start: Annotated[str, BeforeValidator(str)] | None = option(
        None,
        "The player to start from: a player file, a strategy such as merchant, which it keeps "
        "following, or learned[:STRATEGY] for a built-in one.  [default: a beginner]",
        "PLAYER",
    )
    against: Specs | None = option(
        None, "Train against only these.  [default: itself, and the heuristic players]", SPECS
    )
    players: PlayerCounts | None = option(
        None, "The numbers of players to train for, all at once.  [default: all]"
    )
    games: PositiveCount | None = option(
        None,
        "Games to train the learned player with, and as many again for the heuristic one.  "
        "[default: several minutes' worth on two cores]",
    )
    no_network: bool = option(False, "Train only the heuristic player, which is quicker.")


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
        "Games for each number of players, and as many for each card, area or plan that is "
        "tested. The other games grow with it.  "
        "[default: a minute or two's worth in all]",
    )
    quick: bool = option(False, "A rough first look: few games, and --practice 0.")
    thorough: bool = option(
        False, "Play far more, and check the findings with other players and rule readings."
    )
    editions: PositiveCount | None = option(
        None,
        "How many other guesses at the unknown card values to try, each a whole set of cards.  "
        f"[default: up to 10; {defaults.EDITIONS} with --thorough]",
    )
    against: Specs | None = AGAINST
    practise_editions: bool = PRACTISE_EDITIONS


class CompareRequest(StudyRequest):
    kind = "compare"

    reserve: Texts = option(
        (), "Keep a card for the tested player alone. Use this to rank cards.", "KIND=CARD"
    )
    force: Texts = option(
        (),
        "Make the tested player go for a card that others may take, use an area of the board, "
        "or follow a rule of thumb.",
        "KIND=NAME",
    )
    ban: Texts = option(
        (), "Forbid the tested player a card, or an area of the board.", "KIND=NAME"
    )
    grant: Texts = option(
        (), "Give the tested player a card at the start, or a gift such as coins=2.", "KIND=WHAT"
    )
    variant: Texts = option(
        (), "A house rule for everyone: one changed value, or a file of them.", "KEY=VALUE|FILE"
    )
    sweep: Texts = option(
        (),
        "Try each of these values as a house rule. With several sweeps, try every combination.",
        "KEY=1..6|a,b,c",
    )
    focus: str | None = option(
        None,
        "What a house rule is judged by: one win rate, as in church=cloister, or the gap "
        "between the best and the worst, as in seat.  [default: seat=1]",
        "KIND[=NAME]",
    )
    players: int = PLAYERS
    bots: Specs = BOTS
    tested: Specs | None = option(
        None, "Who plays the tested player.  [default: the first of --bots]", "BOT"
    )
    games: PositiveCount | None = option(
        None,
        "Games for each change. With --precision, the most to play.  "
        f"[default: {defaults.COMPARE_GAMES:,}; with --precision, as many as it should need]",
    )
    precision: float | None = option(
        None,
        "Play until each change in win rate is known to ± so many percentage points.",
        "POINTS",
    )
    strategies: bool | None = option(
        None,
        "Also play each card with the strategy that suits it best, such as the merchant's.  "
        "[default: if the tested player is learned or heuristic]",
    )
    refit: bool = option(
        False, "Train the players further for each change, and equally without it."
    )
    refit_games: PositiveCount | None = option(
        None, f"Games for each such training.  [default: {defaults.REFIT_GAMES:,}]"
    )


class SensitivityRequest(StudyRequest):
    kind = "sensitivity"

    players: PlayerCounts = option((4,), COUNTS)
    bots: Specs = BOTS
    editions: PositiveCount = option(
        defaults.EDITIONS,
        "How many other guesses at the unknown values to try, each a whole set of cards.",
    )
    games: PositiveCount = option(
        1000,
        "Games for each card or area that is tested, in each set. The other games grow with it.",
    )
    against: Specs | None = AGAINST
    practise_editions: bool = PRACTISE_EDITIONS


class RebalanceRequest(StudyRequest):
    kind = "rebalance"
    needs_out = True
    stretches = False

    focus: Specs = option(
        ("seat",),
        "What should win equally often: seat, board, strategy or a kind of card, as in church. "
        "Or name only some, as in church.cloister,church.travel or merchant,traveller.",
        "WHAT[,WHAT...]",
    )
    change: Texts = option(
        (),
        'Values that a fix may change, as in "church.*.prestige" or hand.prestige=0..3. '
        "Repeatable.  [default: the bonuses, prices and points of the --focus]",
        "KEY[=LEAST..MOST]",
    )
    players: PlayerCounts = option(
        (2,), "Players at the table. With several, one fix must suit them all."
    )
    most_changes: PositiveCount = option(
        defaults.MAX_CHANGES, "The most values that one fix may change."
    )
    margin: float = option(
        defaults.FAIR_GAP,
        "Fair means that the best and the worst win rate are less than so many percentage points "
        "apart. The player that thinks ahead plays fewer games, so it gets 1.6 times that.",
        "POINTS",
    )
    games: PositiveCount | None = option(
        None,
        "Games to confirm a fix with, for each number of players. The other games grow with it.  "
        "[default: a few minutes' worth for each fix]",
    )


class TournamentRequest(StudyRequest):
    kind = "tournament"

    bots: Specs | None = option(
        None,
        "The computer players, named as in `simulate --help`. If there are more than seats, they "
        "meet in every combination; if fewer, they share the seats evenly.  "
        "[default: learned and its named strategies]",
        SPECS,
    )
    players: int = PLAYERS
    games: PositiveCount = option(10_000, "Games to play in all.")


class PictureRequest(Options):
    kind = "picture"

    turn: int | None = option(
        None, "Which turn of the game, as `replay --format csv` numbers them."
    )


class AdviceRequest(Options):
    seed: Seed | None = option(
        None, "A number that settles the dice of the games that it tries out."
    )
    practice: Level = option(USUAL, PRACTICE, "N")
    workers: int | None = None


class PageRequest(AdviceRequest):
    out: File | None = option(None, "Also write an .html page, to print.", "FILE")
    overwrite: bool = option(False, "Replace the page if villagesim wrote it.")


class AnalyseRequest(AdviceRequest, PictureRequest):
    kind = "analyse"

    seconds: Seconds | None = option(None, THINK.format(defaults.ANALYSE_SECONDS), "TIME")
    games: PositiveCount | None = option(
        None,
        "Play so many games on from here, however long that takes. With --seed, the answer "
        "is always the same.",
    )


class ReviewRequest(PageRequest):
    kind = "review"

    out: File | None = option(None, "The .html page to write.  [default: review.html]", "FILE")
    seconds: Seconds | None = option(None, THINK.format(defaults.REVIEW_SECONDS), "TIME")


class OpeningsRequest(PageRequest, Request):
    kind = "openings"

    players: int = option(2, "Players at the table.", "N")
    deals: Annotated[int, Field(ge=2, le=MAX_DEALS)] = option(
        defaults.OPENING_DEALS, "How many different set-ups of the game to try."
    )


STUDIES = {request.kind: request for request in StudyRequest.__subclasses__()}


def flag(name: str) -> str:
    return FLAGS.get(name, "--" + name.replace("_", "-"))


def as_typed(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _words(name: str, value: object) -> list[str]:
    """An option as the words of a command line."""
    if isinstance(value, bool):
        return [flag(name)] if value else (["--no-strategies"] if name == "strategies" else [])
    items = value if isinstance(value, tuple) and name not in WITH_COMMAS else [value]
    return [word for item in items if item is not None for word in (flag(name), as_typed(item))]
