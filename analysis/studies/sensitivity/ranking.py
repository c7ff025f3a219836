"""Ranks seats, boards, cards or areas for the reader's own copy: over dice, players and values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from analysis.stats import ensemble
from analysis.stats.prediction import Grid, Prediction, best_shares, grid_of, predict
from analysis.studies.experiments.arms import cards_in_play
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.provenance import Provenance, assumed_keys
from analysis.studies.record import SensitivityLayout
from analysis.studies.sensitivity.blocks import Blocks, arm_blocks, dealt_blocks
from analysis.studies.sensitivity.edition_runs import MIN_BLOCKS
from simulator.declaration.board_game import AREA, Factor, Values
from simulator.editions.edition import Edition
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run
from simulator.text.keys import matches

SURE, IN_THE_RUNNING = 0.9, 0.1  # shares of the copies in which a level is best
MIN_EDITIONS = 3
DICE_Z = 2.6  # standard errors of the dice, enough to allow for checking a few levels


class Level(NamedTuple):
    name: str
    effect: Prediction
    best: float  # the share of copies in which this level is the best
    means: dict[str, float]  # the means of the tested player's columns, if an arm binds one


@dataclass(frozen=True, eq=False)
class Ranking:
    """One factor at one table.

    An effect is a dealt level's win rate, a card's edge over the other cards, what is lost
    without an area, or what a habit gains over free play.
    """

    factor: Factor
    names: Sequence[str]
    provenance: Provenance
    layout: SensitivityLayout
    editions: Sequence[Edition]
    blocks: Sequence[Blocks]  # for each edition
    checks: Mapping[str, Blocks]  # the games of each searching player, on the edition as given

    @property
    def plan(self) -> Plan:
        return self.provenance.plan

    @property
    def is_main(self) -> bool:
        """Whether it answers one of the game's first questions, and not one on how to play."""
        name, game = self.factor.name, self.plan.game
        return self.factor.dealt or name in game.cards or (name == AREA and not game.cards)

    @cached_property
    def levels(self) -> list[Level]:
        """The levels, best first."""
        effects = [self.effects_of(each) for each in self.blocks]
        shares = best_shares(self._grid([e - e.mean(axis=1, keepdims=True) for e in effects]))
        least = 0.0 if self.factor.dealt else -1.0  # the lowest that a rate or a difference can be
        found = [
            Level(name, effect.within(least, 1.0), float(shares[place]), self._means(place))
            for place, (name, effect) in enumerate(
                zip(self.names, predict(self._grid(effects)), strict=True)
            )
        ]
        return sorted(found, key=lambda level: -level.effect.value)

    @property
    def leaders(self) -> list[Level]:
        """The best level, or else all that are in the running."""
        by_share = sorted(self.levels, key=lambda level: -level.best)
        if by_share[0].best >= SURE:
            return by_share[:1]
        needed = int(np.searchsorted(np.cumsum([level.best for level in by_share]), SURE)) + 1
        return [
            each for n, each in enumerate(by_share) if n < needed or each.best >= IN_THE_RUNNING
        ]

    @cached_property
    def without_any(self) -> Prediction | None:
        """The edge of having no card of the kind, over the mean of the cards."""
        if self.factor.name not in self.plan.game.cards:
            return None
        edges = [b.wins[:, -1:] - b.wins[:, :-1].mean(axis=1, keepdims=True) for b in self.blocks]
        return predict(self._grid(edges))[0]

    @cached_property
    def by_odds(self) -> tuple[int, int, Prediction] | None:
        """The fewest and the most rolls that suit a level, and the gap in win rate between them.

        It is None unless the levels' dice odds are unknown.
        """
        rolls = self.factor.rolls
        if not (rolls and assumed_keys(self.plan.edition, self.factor.rests_on)):
            return None
        odds = np.array(
            [[rolls(each.values, name) for name in self.names] for each in self.editions]
        )
        least, most, centred = odds.min(), odds.max(), odds - odds.mean(axis=1, keepdims=True)
        if len(varied := np.flatnonzero(centred.any(axis=1)).tolist()) < MIN_EDITIONS:
            return None
        slopes = [self.blocks[n].wins @ centred[n] / (centred[n] @ centred[n]) for n in varied]
        gaps = [(most - least) * each[:, None] for each in slopes]
        grid = grid_of(gaps, [self.blocks[n].networks for n in varied], True)
        return int(least), int(most), predict(grid)[0]

    @cached_property
    def influences(self) -> dict[str, float]:
        """For each unknown that bears on the leaders, how much of their variance it explains.

        With few editions, only the factor's own values can be ranked. Any other counts once its
        effect is clear.
        """
        unknowns, leaders = self.layout.unknowns, [level.name for level in self.leaders]
        drawn = {
            name: ensemble.predictors([each.flat[key] for each in self.editions])
            for name, key in unknowns.items()
        }
        others = {f"{self.factor.name}.{name}" for name in self.names if name not in leaders}
        own = [
            name
            for name, key in unknowns.items()
            if any(matches(key, pattern) for pattern in self.factor.rests_on)
            and not any(matches(key, card) for card in others)
        ]
        found = dict.fromkeys(own, 0.0)
        means = np.array([self.effects_of(each).mean(axis=0) for each in self.blocks])
        for effects in means.T[[self.names.index(name) for name in leaders]]:
            for name in own:
                found[name] += ensemble.explained(effects, drawn[name])
            rest = {name: each for name, each in drawn.items() if name not in own}
            for name, each in ensemble.influences(effects, rest, len(leaders)).items():
                if each.is_clear:
                    found[name] = found.get(name, 0.0) + each.variance
        return found

    def outliers(self, player: str) -> list[str]:
        """The levels where a searching player lies outside the range, beyond its own noise."""
        effects, ranges = self.effects_of(self.checks[player]), {n: e for n, e, *_ in self.levels}
        half_widths = DICE_Z * effects.std(axis=0, ddof=1) / np.sqrt(len(effects))
        return [
            name
            for name, mean, half_width in zip(
                self.names, effects.mean(axis=0), half_widths, strict=True
            )
            if not ranges[name].low - half_width <= mean <= ranges[name].high + half_width
        ]

    def effects_of(self, blocks: Blocks) -> np.ndarray:
        """The effects, by block and level."""
        if self.factor.dealt:
            return blocks.wins
        own, last = blocks.wins[:, :-1], blocks.wins[:, -1:]
        if self.factor.name not in self.plan.game.cards:
            return np.asarray(last - own if self.factor.name == AREA else own - last)
        return np.asarray(own - (own.sum(axis=1, keepdims=True) - own) / (own.shape[1] - 1))

    def _grid(self, effects: list[np.ndarray]) -> Grid:
        return grid_of(effects, [each.networks for each in self.blocks], bool(self.layout.unknowns))

    def _means(self, place: int) -> dict[str, float]:
        means = [each.means[place] for each in self.blocks if each.means]
        return {name: float(np.mean([m[name] for m in means])) for name in next(iter(means), ())}


def rankings(
    layout: SensitivityLayout,
    runs: Mapping[str, Run],
    command: str,
    wanted: Callable[[Factor], bool] = lambda factor: True,
) -> Iterator[Ranking]:
    """A ranking for each of the game's questions that enough editions have games for."""
    if layout.reference not in runs:
        return
    plan = runs[layout.reference].plan
    searching = {
        spec: name
        for spec, name in layout.players.items()
        if name in runs and runs[name].plan.bots[0].iterations
    }
    for factor, names in (each for each in _questions(plan) if wanted(each[0])):
        read = {name: _read(name, runs, factor, names) for name in layout.editions}
        blocks = {name: each for name, each in read.items() if each}
        if len(blocks) < MIN_EDITIONS:
            continue
        checks = {spec: _read(name, runs, factor, names) for spec, name in searching.items()}
        arms = 1 if factor.dealt else len(names) + 1
        games = sum(len(each.wins) for each in blocks.values()) * arms
        games *= 1 if factor.dealt else plan.players * plan.game.rotations
        capped = sum(each.capped for each in blocks.values())
        yield Ranking(
            factor,
            names,
            Provenance(plan, games, capped, commands=[command], runs=len(blocks) * arms),
            layout,
            [runs[name].plan.edition for name in blocks],
            list(blocks.values()),
            {spec: each for spec, each in checks.items() if each},
        )


def _questions(plan: Plan) -> list[tuple[Factor, list[str]]]:
    """The cards, the areas, the habits, and then what is dealt."""
    factors, cards = factors_of(plan), cards_in_play(plan.edition)
    found = [(factors[kind], names) for kind, names in cards.items() if len(names) > 1]
    ways = {AREA: plan.game.areas} | {habit.name: habit.tried for habit in plan.game.habits}
    found += [
        (Factor(name, name, f"{name}s", levels, False, _spelled), list(levels))
        for name, levels in ways.items()
        if levels
    ]
    return found + [(f, list(f.levels)) for f in reversed(factors.values()) if f.dealt]


def _spelled(values: Values, level: str) -> str:
    return level.replace("_", " ")


def _read(
    plain_name: str, runs: Mapping[str, Run], factor: Factor, names: list[str]
) -> Blocks | None:
    if plain_name not in runs or not runs[plain_name].games_played:
        return None
    plain = runs[plain_name]
    found = (
        dealt_blocks(plain, factor)
        if factor.dealt
        else arm_blocks(plain_name, runs, factor.name, names)
    )
    is_enough = (
        found
        and np.bincount(found.networks, minlength=plain.plan.network_count).min() >= MIN_BLOCKS
    )
    return found if is_enough else None
