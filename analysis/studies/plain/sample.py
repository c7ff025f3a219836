"""A sample: runs that may be pooled, and the rows of them that are asked about."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import methodcaller
from typing import Any, Protocol, Self

import pandas as pd

from analysis.stats import where as filters
from analysis.studies.batches import flag_columns, level_bits, named_levels, read_batches
from analysis.studies.naming import folder_names, renamed
from analysis.studies.provenance import Provenance
from simulator.declaration.board_game import BoardGame, Factor
from simulator.errors import InputError, unknown
from simulator.files.short_names import are_namesakes
from simulator.play.plan import Plan
from simulator.play.worker import MOVES
from simulator.runs.chunks import opened
from simulator.runs.local import ThreadPool
from simulator.runs.run_folder import Run

_WORD = r"""'[^']*'|"[^"]*"|[^\s=!<>(),]+"""  # one word of a filter
ADDED = ("players", "seed")  # columns that come from the manifest
SETTLED_BEFORE_PLAY = ("game_id", "block", "seat", "bot", "tested", *ADDED)
FLAGS = "flags"  # the type of a factor of which a player can have several levels
MAX_VALUES_NAMED = 2


class Observer(Protocol):
    """Gathers what it needs from a sample's rows, a batch at a time."""

    @property
    def columns(self) -> Sequence[str]: ...

    def add(self, rows: pd.DataFrame) -> None: ...


class NoRows(InputError):
    """No row meets the filter."""


@dataclass(frozen=True, eq=False)
class Sample:
    runs: tuple[Run, ...]
    variant: str = ""  # what tells it from other samples with as many players
    where: str = ""
    conditions: tuple[filters.Condition, ...] = ()

    @classmethod
    def of(cls, runs: Sequence[Run], where: Sequence[str] = ()) -> "Sample":
        """The one sample of runs that are known to be alike."""
        (sample,) = pool(runs, where)
        return sample

    @property
    def plan(self) -> Plan:
        return self.runs[0].plan

    @property
    def game(self) -> BoardGame:
        return self.plan.game

    @property
    def is_mixed(self) -> bool:
        return len(self.levels["bot"]) > 1

    @property
    def games(self) -> int:
        total = 0
        for runs in self._by_seed():
            reached = 0
            for run in sorted(runs, key=lambda run: run.first_game):
                stop = run.first_game + run.games_played
                total += max(stop - max(reached, run.first_game), 0)
                reached = max(reached, stop)
        return total

    @cached_property
    def levels(self) -> dict[str, tuple[str, ...]]:
        several = {each.name: tuple(level_bits(each)) for each in self.game.factors if each.flags}
        return named_levels(self.plan) | several

    @cached_property
    def types(self) -> dict[str, str]:
        """The columns that all of its runs have. Earlier versions recorded fewer."""
        schemas = []
        for run in self.runs:
            with opened(run.chunks[0]) as file:
                schemas.append(file.schema_arrow)
        shared = [field for field in schemas[0] if all(field.name in s.names for s in schemas)]
        types = {field.name: str(field.type) for field in shared} | dict.fromkeys(ADDED, "int")
        types.pop(MOVES, None)
        for factor in self.game.factors:
            if factor.flags and types.keys() >= set(flag_columns(factor)):
                types[factor.name] = FLAGS
        return types

    def column(self, name: str, kind: str = "column") -> str:
        column = name.strip().lower().replace("-", "_")
        if column not in self.types:
            error = unknown(kind, name, self.types)
            raise InputError(f"{error} `villagesim stats RUN --list` names them all.")
        return column

    def factor(self, column: str) -> Factor | None:
        return next((each for each in self.plan.edition.factors if each.name == column), None)

    def label(self, column: str, level: Any) -> str:
        """What a level is called at the table."""
        factor = self.factor(column)
        if factor and level in factor.levels:
            return factor.label(self.plan.edition.values, level)
        return ("yes" if level else "no") if isinstance(level, bool) else str(level)

    def is_chosen(self, column: str) -> bool:
        """Whether a column is decided in play."""
        factor = self.factor(column)
        return not (column in SETTLED_BEFORE_PLAY or (factor and factor.dealt))

    def is_observed(self, columns: Iterable[str] = ()) -> bool:
        """Whether these columns, or the filter, involve anything decided in play."""
        return any(map(self.is_chosen, (*columns, *self.filter_columns)))

    @property
    def filter_columns(self) -> list[str]:
        return [column for condition in self.conditions for column in condition.columns]

    def batches(self, columns: Iterable[str]) -> Iterator[pd.DataFrame]:
        """All rows, ignoring the filter.

        Games with the same seed and id are the same, and come once. The added column `unit`
        numbers the blocks of all the seeds.
        """
        stored = [column for column in (*columns, *self.filter_columns) if column not in ADDED]
        units = 0
        for runs in self._by_seed():
            first = units
            for rows in read_batches(runs, stored):
                rows["players"], rows["seed"] = self.plan.players, runs[0].plan.seed
                rows["unit"] = first + rows["block"]
                units = int(rows["unit"].iloc[-1]) + 1
                yield rows

    def scan(self, observers: Sequence[Observer]) -> Provenance:
        """Show every row to the observers, in one pass."""
        columns = [column for observer in observers for column in observer.columns]
        capped = matches = 0
        batches = self.batches(["status", *columns])
        with ThreadPool() as threads:  # one reads ahead, and then helps
            coming = threads.submit(next, batches, None)
            while (rows := coming.result()) is not None:
                coming = threads.submit(next, batches, None)
                capped += int((rows["status"] == "capped").sum()) // self.plan.players
                matches += int(filters.matching(self.conditions, rows).sum())
                list(threads.map(methodcaller("add", rows), observers))
        if not matches:
            raise NoRows(f"No row meets the filter '{self.where}'.")
        planned = sum(max(run.plan.games for run in runs) for runs in self._by_seed())
        return Provenance(self.plan, self.games, capped, planned, self.variant, self.where)

    def filtered(self, where: Sequence[str], runs: Sequence[Run]) -> Self:
        """The sample with a filter, which may name the players and cards of any of `runs`."""
        pairs = [(spec, run.plan.names[spec]) for run in runs for spec in run.plan.specs]
        bots = dict(pairs) | {name: name for _, name in pairs}
        for typed in (word for text in where for word in re.findall(_WORD, text)):
            meant = {name for spec, name in pairs if are_namesakes([spec], [typed.strip("'\"")])}
            if len(meant) == 1:  # the filter gives a file's path, and the run keeps only its end
                bots.setdefault(typed.strip("'\""), meant.pop())
        named = {
            column: tuple(
                dict.fromkeys([*own, *(c for run in runs for c in run.plan.edition.added(column))])
            )
            for column, own in self.levels.items()
        }
        vocabulary: dict[str, dict[str, str | int]] = {column: {} for column in self.types}
        for column, levels in (named | {"bot": tuple(dict.fromkeys(bots.values()))}).items():
            if column in vocabulary:
                factor = self.factor(column)
                bits = level_bits(factor) if factor and factor.flags else {}
                vocabulary[column] = {
                    name: bits.get(level, level)
                    for level in levels
                    for name in (level, self.label(column, level))
                }
        vocabulary["bot"] |= bots
        conditions = [each for text in where for each in filters.parse(text, vocabulary)]
        text = " and ".join(f"({t})" if len(where) > 1 else t.strip() for t in where)
        return replace(self, where=renamed(text, bots), conditions=tuple(conditions))

    def _by_seed(self) -> list[list[Run]]:
        seeds = sorted({run.plan.seed for run in self.runs})
        return [[run for run in self.runs if run.plan.seed == seed] for seed in seeds]


def pool(runs: Sequence[Run], where: Sequence[str] = ()) -> list[Sample]:
    """One sample for each set of runs with equal rules, edition and players."""
    alike: dict[str, list[Run]] = {}
    for run in runs:
        if run.chunks:
            alike.setdefault(_identity(run), []).append(run)
    if runs and not alike:
        raise InputError(f"The run {runs[0].path} holds no games yet.")
    samples = []
    for players in sorted({group[0].plan.players for group in alike.values()}):
        groups = [group for group in alike.values() if group[0].plan.players == players]
        for group, variant in zip(groups, _variants([group[0] for group in groups]), strict=True):
            samples.append(Sample(tuple(group), variant).filtered(where, runs))
    return samples


def _identity(run: Run) -> str:
    plan = run.plan
    bots = [json.dumps(bot.to_json(), sort_keys=True) for bot in plan.bots]
    # The order of a lineup matters only where its first player is bound by restrictions.
    fixed = int(bool(plan.restrictions))
    tables = [[bots[index] for index in lineup] for lineup in plan.lineups]
    lineups = [table[:fixed] + sorted(table[fixed:]) for table in tables]
    rules = plan.game.name, run.rules_version, plan.rotated, [*map(str, plan.restrictions)]
    return json.dumps([rules, plan.edition.values, lineups], sort_keys=True)


def _variants(peers: Sequence[Run]) -> list[str]:
    """What tells apart runs with as many players, or failing that their folders."""
    if len(peers) == 1:
        return [""]
    if len(set(names := _differences(peers)) - {""}) == len(peers):
        return names
    return folder_names([run.path for run in peers])


def _differences(peers: Sequence[Run]) -> list[str]:
    """Each run's differing values as text. Empty if too many differ to name them."""
    editions = [run.plan.edition for run in peers]
    keys = sorted({key for edition in editions for key in editions[0].differences(edition)})
    if len(keys) > MAX_VALUES_NAMED or any(key not in e.flat for e in editions for key in keys):
        return []
    traits = (
        [Provenance(run.plan, 0).players_text for run in peers],
        [f"rules version {run.rules_version}" for run in peers],
        [", ".join(map(str, run.plan.restrictions)) or "no restriction" for run in peers],
    )
    differing = [trait for trait in traits if len(set(trait)) > 1]
    differing += [[f"{key} = {edition.format(key)}" for edition in editions] for key in keys]
    return [", ".join(parts) for parts in zip(*differing, strict=True)]
