"""Repeats the balance study on drawn editions, with other players and under other rulings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
from pydantic import ValidationError

from analysis import defaults
from analysis.studies.experiments.conduct import with_lineup
from analysis.studies.experiments.layout import derived_seed, run_name
from analysis.studies.findings.finding import Finding
from analysis.studies.sensitivity.ranges import Sampler
from analysis.studies.sensitivity.robustness import FEWEST_EDITIONS, Robustness, Surveys
from analysis.studies.sensitivity.survey import Survey, survey_plans
from analysis.studies.sensitivity.tables import robustness_findings
from simulator.declaration.board_game import BoardGame
from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.players.bots import Bot
from simulator.runs.run_folder import Run
from simulator.runs.settings import WHOLE
from simulator.runs.study import SavedStudy, Study

MOST_EDITIONS = 2000
FEWEST_GAMES = 64  # a few blocks, or the noise could not be measured
# Games, as multiples of those of an arm in one drawn edition. Seats and boards differ little, so
# plain runs are longer; searching is slow.
PLAIN, REFERENCE, CHECK, SEARCH = 4, 16, 4, 1 / 3
KEY = "sensitivity"


@dataclass(frozen=True)
class Scope:
    """How far a sensitivity study reaches."""

    editions: int
    games: int
    players: Sequence[Bot]

    def __post_init__(self) -> None:
        if not FEWEST_EDITIONS <= self.editions <= MOST_EDITIONS:
            raise InputError(f"The editions must number {FEWEST_EDITIONS} to {MOST_EDITIONS:,}.")


def games_beside(arm_games: int) -> int:
    """The games of an arm in a drawn edition, given those of the study that is tested."""
    return max(arm_games // REFERENCE, min(arm_games, FEWEST_GAMES))


def other_players(
    game: BoardGame, specs: str | None, read: Callable[[str], list[Bot]]
) -> list[Bot]:
    if specs is None:
        specs = ",".join(
            ["heuristic", *(f"heuristic:{s.name}" for s in game.strategies), defaults.SEARCHER]
        )
    return [] if specs.strip().lower() == "none" else read(specs)


def plan_surveys(study: Study, tables: Mapping[str, Plan], scope: Scope) -> dict[str, Plan]:
    """The plans that test the surveys of these tables. The study records what they are."""
    first = next(iter(tables.values()))
    sampler = Sampler(first.edition)
    unknowns = {name: keys[0] for name, keys in sampler.unknowns.items()}
    numbers = range(1, scope.editions + 1) if unknowns else []
    if study.settings.dry_run and not study.is_resumed:  # drawing is slow, and they cost alike
        drawn = dict.fromkeys(numbers, first.edition)
    else:
        drawn = {n: sampler.draw(derived_seed(first.seed, "values", n)) for n in numbers}
    plans: dict[str, Plan] = {}

    def add(name: str, table: Plan, games: float) -> str:
        """Each survey has a seed of its own, so that its noise is its own."""
        games, seed = max(round(games), 1), derived_seed(table.seed, name)
        plans.update(survey_plans(name, replace(table, games=PLAIN * games, seed=seed), games))
        return name

    records = []
    for name, table in tables.items():
        surveys = Surveys(reference=name, unknowns=unknowns)
        for number, edition in drawn.items():
            folder = run_name(name, f"edition {number:04}")
            surveys.editions.append(add(folder, replace(table, edition=edition), scope.games))
        for bot in scope.players:
            if [bot.spec] != [each.spec for each in table.bots]:
                games = scope.games * (SEARCH if bot.iterations else CHECK)
                folder = run_name(name, "with", bot.spec.replace(":", "-"))
                surveys.players[bot.spec] = add(folder, with_lineup(table, [bot]), games)
        for key in sampler.rulings:
            other = not table.edition[key]
            ruled, text = table.edition.changed({key: other}), f"{key}={str(other).lower()}"
            folder = run_name(name, text)
            surveys.rulings[text] = add(folder, replace(table, edition=ruled), scope.games * CHECK)
        records.append(surveys.model_dump())
    study.record(KEY, records)
    return plans


def play_sensitivity(study: Study, tables: Sequence[Plan], scope: Scope) -> dict[str, Run]:
    games = REFERENCE * scope.games
    named = {f"{t.players}-players": replace(t, games=PLAIN * games) for t in tables}
    plans: dict[str, Plan] = {}
    for name, table in named.items():
        plans |= survey_plans(name, table, games)
    return play_findings_first(study, plans, plan_surveys(study, named, scope))


def play_findings_first(
    study: Study, first: dict[str, Plan], tests: dict[str, Plan], later: Sequence[Plan] = ()
) -> dict[str, Run]:
    """So that a study that is stopped has something to test. A shard plays only one stage."""
    if study.settings.shard != WHOLE or not tests:
        return study.play(first | tests, later)
    runs = study.play(first, [*tests.values(), *later])
    return runs if study.stopped else runs | study.play(tests, later)


def robustness(
    notes: Mapping[str, Any], runs: Mapping[str, Run], margin: float, hurried: bool = False
) -> list[Robustness]:
    """One for each player count that has games. In a hurry, only its reference is read."""
    studies = []
    for surveys in _recorded(notes):
        if reference := Survey.read(surveys.reference, runs):
            wanted = Surveys(reference=surveys.reference, unknowns=surveys.unknowns)
            studies.append(Robustness(wanted if hurried else surveys, reference, runs, margin))
    return studies


def plain_runs(study: SavedStudy) -> list[Run]:
    """Those of the values as they stand."""
    names = [surveys.reference for surveys in _recorded(study.notes)]
    return [study.runs[name] for name in names if name in study.runs]


def _recorded(notes: Mapping[str, Any]) -> list[Surveys]:
    try:
        return [Surveys.model_validate(each) for each in notes.get(KEY, [])]
    except (ValidationError, TypeError):
        raise InputError("The study does not say what its surveys are.") from None


def findings_from(studies: Sequence[Robustness], command: str) -> list[Finding]:
    return [each for study in studies for each in robustness_findings(study, [command])]


def findings(study: SavedStudy, margin: float) -> list[Finding]:
    return findings_from(robustness(study.notes, study.runs, margin), study.command)


def joined_table(found: Sequence[Finding], name: str = KEY) -> pd.DataFrame:
    """The tables of one name, of all the player counts."""
    tables = [f.table.assign(players=f.basis.plan.players) for f in found if f.name == name]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=["finding"])
