"""How a game introduces itself to the Python side, so that generic code names no game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from numbers import Integral
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple, cast

import numpy as np

from simulator.declaration.components import Component, open_decks, schema_of, write
from simulator.declaration.components import Values as Values
from simulator.declaration.narrator import Narrator
from simulator.declaration.notation import Notation
from simulator.declaration.questions import Question
from simulator.engine.interface import Position, Row
from simulator.engine.records import Record, blank
from simulator.engine.weights import WeightRecord
from simulator.errors import InputError
from simulator.text.phrases import Words

Cards = Mapping[str, tuple[str, ...]]  # the cards' names, by kind
AREA = "area"  # the subject of a restriction on one of a game's `areas`
NONE = "none"  # the level of a player who owns no card of a kind
AT_LEISURE = " at leisure"
LATE = "late_"  # begins the name of a gift that comes late in the game


class Ability(NamedTuple):
    text: str  # "keeps the rat away"
    signs: Mapping[str, str]  # the columns in which it should show, each with what it counts


@dataclass(frozen=True)
class Factor:
    """A column of a run that win rates are reported by."""

    name: str
    title: str
    plural: str
    levels: tuple[str, ...]
    # Dealt at random before play, so that its win rates are effects and not just observed.
    dealt: bool
    label: Callable[[Values, str], str]  # what a level is called at the table
    rests_on: tuple[str, ...] = ()  # patterns of the edition keys that tell its levels apart
    tunables: tuple[str, ...] = ()  # patterns of the keys that `rebalance` moves to level them
    prestige_key: str = ""  # the key of a level's printed points, with {} for the level
    # A warning that is shown while those values are assumed.
    caveat: Callable[[Values], str] = lambda values: ""
    players_who: str = ""  # such as "score most from {}", where a level is not a thing to own
    flags: str = ""  # if a player can have several levels: their yes/no columns, such as "has_{}"
    ability: Callable[[Values, str], Ability] | None = None


@dataclass(frozen=True)
class Variant:
    """Another version of one card, which `balance` reserves beside the built-in version."""

    name: str  # names its chart
    title: str  # "the weaker Bathhouse (a house rule)"
    changes: tuple[str, ...]  # as for --set
    kind: str
    card: str


@dataclass(frozen=True)
class Restriction:
    """What an experiment imposes on the tested player, such as ("ban", "council", "area")."""

    verb: Literal["reserve", "force", "ban", "grant"]
    subject: str
    value: str
    at_leisure: bool = False  # a reserved card waits; version 0.1.0 had it bought at once

    def __str__(self) -> str:
        return f"{self.verb} {self.subject}={self.value}"

    @property
    def in_full(self) -> str:
        return f"{self}{AT_LEISURE if self.at_leisure else ''}"

    def to_json(self) -> dict[str, Any]:
        """The restriction as stored.

        A default is left out, so that older runs keep the stamps on their chunks.
        """
        return {name: value for name, value in asdict(self).items() if value is not False}

    def add_to(self, terms: Any) -> None:
        """Add a grant of one of the game's `gifts` to `terms.gift`, or to `terms.late_gift`."""
        name, purse = self.subject.removeprefix(LATE), terms.gift
        if name != self.subject:
            # During play, the rules know the tested player only by `has_habit`.
            purse, terms.has_habit = terms.late_gift, True
        setattr(purse, name, getattr(purse, name) + int(self.value))


@dataclass(frozen=True)
class Habit:
    """A way to play that an experiment can force, such as `opening=field`."""

    name: str
    question: str
    deeds: Mapping[str, str]  # by value, in the order of the rules: "opening with a field"
    rule: str  # what the tested player then does, whatever the value
    tried: tuple[str, ...]  # a sample of the values. `balance` compares these openings
    advice: Mapping[str, str] = field(default_factory=dict)  # by value, if it is a rule of thumb

    def write(self, habits: Record, value: str) -> None:
        """Store a value in the field of the habit's name, which counts the values from 1."""
        setattr(habits, self.name, 1 + list(self.deeds).index(value))


def rule_of_thumb(name: str, question: str, advice: str, values: Iterable[object]) -> Habit:
    """A habit whose value `balance` draws from the free players' choices.

    A value fills the {} of `advice`, or several if it has parts joined by _. Numbers must count
    from 1, so that the habit's field holds the number itself.
    """
    texts = {str(value): advice.format(*str(value).split("_")) for value in values}
    deeds = {value: f'the rule "{text}"' for value, text in texts.items()}
    return Habit(name, question, deeds, "follows that rule", (list(texts)[2],), texts)


class Gift(NamedTuple):
    """Something whose worth `balance` measures, by granting it at the start and again late."""

    name: str  # a field of the game's `Purse`
    unit: str  # "a coin"
    amount: int  # enough to stand out from the dice; negative if the grant takes it away
    most: int = 9  # the largest amount that --grant takes


class Milestone(NamedTuple):
    """A kind of decision that the account of a usual game counts."""

    singular: str
    plural: str
    event: str  # the decision's kind, as the column `event` of `extract` names it
    value: str = ""  # if given, a decision counts only if it has this value in `column`
    column: str = "what"


@dataclass(frozen=True)
class Guide:
    """What the page on how to play needs of a game, besides its habits."""

    gifts: tuple[Gift, ...]
    late: str  # when a late gift comes: "in round 13"
    milestones: tuple[Milestone, ...]

    @property
    def grants(self) -> dict[str, int]:
        """The most that --grant takes of each gift, early and late."""
        return {when + gift.name: gift.most for when in ("", LATE) for gift in self.gifts}


@dataclass(frozen=True)
class Section:
    """A part of the worksheet.

    A value that no section names goes in its component's first section.
    """

    title: str  # each * of `under` fills a {}
    under: str  # the pattern of its components' keys
    names: str = ""  # the values that it lists first, with spaces between their names
    sheet: str = ""  # its sheet in a workbook, if its components are a deck with a row for each
    row: str = ""  # what one of them is called, which heads that sheet's first column


@dataclass(frozen=True)
class Strategy:
    """A named plan: a heuristic player, and an input that asks a network to play that way."""

    name: str
    description: str
    reward_shaping: Mapping[str, float]  # points of reward per unit of a run's column
    rests_on: tuple[str, ...] = ()  # the keys of its points
    # The early and late weights that the heuristic's fit starts from, in place of the guesses.
    leanings: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    practice: float = 1.0  # its relative share of a network's games: more if it is hard to learn


@dataclass(frozen=True)
class Training:
    """What a game's networks need besides its strategies. `TrainConfig` explains the rates."""

    version: int  # changes with what `observe` or `describe_moves` says
    games: int  # how many `train` plays by default, in several minutes on two cores
    # By player count, the games that each kind of practice is a share of.
    practice_games: Mapping[int, int]
    # The percentage points within which players count as settled: their spread on a seat, their
    # spread on a reserved card or banned area, and a challenger's gain.
    tolerances: tuple[float, float, float]
    td_lambda: float
    policy_coef: float
    learning_rate: float
    ent_coef: float
    styles: tuple[Strategy, ...]  # for the sources of points that no strategy seeks
    # The keys of the starting bonuses, each with the largest change that the players practise.
    bonuses: Mapping[str, int]
    # Scales the learning rate of a full practice. Where editions differ widely, a high rate helps
    # to unlearn the habits of the last one; elsewhere it does not pay.
    unlearning_scale: float = 1.0
    # Earlier versions that lacked only the last inputs, each with the number that it had.
    earlier_inputs: Mapping[int, int] = field(default_factory=dict)
    # By factor: how far the general networks' edges lie from those of players who have practised
    # the edition, as a standard deviation. `scripts/calibration.py` measures it.
    general_error: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class BoardGame:
    name: str
    title: str
    rules_version: int  # changes only when the same seed and players would give other rows
    folder: Path  # holds components.toml and players/
    player_counts: tuple[int, ...]
    rotations: int  # games it takes to pass what is dealt once round the table
    move_cap: int

    # An edition may add cards: `Edition` has the factors, named columns and cards in full.
    factors: tuple[Factor, ...]  # those of the balance report, besides the seat
    questions: tuple[Question, ...]  # besides those that every game answers
    score_categories: Mapping[str, str]  # column: title
    named_columns: Mapping[str, tuple[str, ...]]  # column: the name of each number in `row`
    cards: Cards  # what can be reserved, forced, banned or granted
    gifts: Mapping[str, int]  # what can be granted by number, and the most of it
    guide: Guide
    strategies: tuple[Strategy, ...]

    components: type[Component]  # declares an edition's values, and is their record
    derive: Callable[[Any, Values], None]  # fills the record's tables that span components
    restrict: Callable[[Any, Restriction], None]
    sections: tuple[Section, ...]  # in the order that the components are copied from the box
    matter_most: tuple[str, ...]  # patterns of the keys to enter first
    whole_tables: tuple[str, ...]  # tables that an edition replaces whole, not key by key
    words: Words
    narrator: type[Narrator[Any]]
    notation: type[Notation[Any]]
    # Makes the columns of `extract` from the edition's cards, some positions, and their moves.
    event_columns: Callable[[Cards, np.ndarray, np.ndarray], dict[str, np.ndarray]]
    position: type[Position]
    row: type[Row]
    weights: type[WeightRecord]
    training: Training

    points: str = "prestige"  # the rulebook's word for a score, which keeps it apart from win rates
    areas: tuple[str, ...] = ()  # the areas of the board that can be forced or banned
    habits: tuple[Habit, ...] = ()  # `Terms.habits` has a field for each
    variants: tuple[Variant, ...] = ()
    # The cards that an edition leaves in the box, each as its kind and name.
    boxed: Callable[[Values], set[tuple[str, str]]] = lambda values: set()
    reported_by: str = ""  # the source of the reported values, if every result must name it

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle a game as the name of the package whose `GAME` it is."""
        return resolve_name, (f"{self.position.__module__.partition('.rules.')[0]}:GAME",)

    @property
    def styles(self) -> tuple[Strategy, ...]:
        """The strategies and styles that a network can be asked for."""
        return self.strategies + self.training.styles

    @cached_property
    def schema(self) -> Any:
        """The pydantic model of an edition's values."""
        return schema_of(self.components)

    @cached_property
    def open_decks(self) -> dict[str, int]:
        """The kinds of `cards` that an edition may add to, and the most of each."""
        return open_decks(self.components)

    def habit(self, name: str) -> Habit | None:
        return next((each for each in self.habits if each.name == name), None)

    def pack(self, values: Values, players: int, restrictions: Sequence[Restriction]) -> Record:
        """An edition and an experiment's restrictions, as compiled code reads them."""
        edition: Any = blank(self.components)
        edition.players = players
        write(edition, values, players)
        self.derive(edition, values)
        for restriction in restrictions:
            if not self._can_impose(restriction, values):
                raise InputError(f"{self.title} has no restriction '{restriction.in_full:.60}'.")
            if habit := self.habit(restriction.subject):
                habit.write(edition.terms.habits, restriction.value)
                edition.terms.has_habit = True
            else:
                self.restrict(edition, restriction)
        return cast(Record, edition)

    def check_players(self, players: int) -> None:
        if not isinstance(players, Integral) or players not in self.player_counts:
            fewest, most = min(self.player_counts), max(self.player_counts)
            raise InputError(f"{self.title} is for {fewest} to {most} players, not {players!r}.")

    def _can_impose(self, restriction: Restriction, values: Values) -> bool:
        """Whether it is one that the options can ask for. An edited file may hold any other."""
        verb, subject, value = restriction.verb, restriction.subject, restriction.value
        if restriction.at_leisure and verb != "reserve":
            return False
        if subject == AREA:
            return verb in ("force", "ban") and value in self.areas
        if subject in self.gifts:
            return verb == "grant" and value in map(str, range(self.gifts[subject] + 1))
        if habit := self.habit(subject):
            return verb == "force" and value in habit.deeds
        if value == NONE:
            return verb in ("reserve", "force") and subject in self.cards
        cards = values[subject] if subject in self.open_decks else self.cards.get(subject, ())
        return verb in ("reserve", "force", "ban", "grant") and value in cards
