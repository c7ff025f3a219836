"""The balance runs of one edition and table: plain games, and an arm that reserves each card."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from analysis.stats.estimates import Estimate
from analysis.stats.paired import Effect, average, judge
from analysis.studies.experiments.arms import (
    Treatment,
    cards_in_play,
    make_arms,
    parse_restrictions,
)
from analysis.studies.experiments.labels import level_label
from analysis.studies.experiments.layout import lay_out, run_name
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.record import Focus
from simulator.declaration.board_game import AREA, NONE, Restriction
from simulator.editions.edition import Edition
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run

# Games, as multiples of those of an arm in one drawn edition. Seats and boards differ little, so
# plain runs are longer.
PLAIN, REFERENCE = 4, 16
HABITS = "play"  # in the names of the runs on how to play
# Each network must play so many blocks of a run, or the noise of the dice could not be measured.
MIN_BLOCKS = 2


class Claim(NamedTuple):
    """A difference in win rate that an edition's runs measure.

    dealt: a level's over the fair share. observed: a card's owners' over the other cards' owners'.
    reserved: a card's arm over the other cards' arms. best: over the best other arm. any: all the
    cards' arms over the arm with none.
    """

    kind: Literal["dealt", "observed", "reserved", "best", "any"]
    factor: str
    level: str = ""

    def text(self, plan: Plan) -> str:
        if self.kind == "any":
            return f"any {self.factor} over none"
        label = level_label(plan, self.factor, self.level)
        name = label if self.factor == "seat" else f"{label} {self.factor.replace('_', ' ')}"
        endings = {"observed": ", observed", "reserved": ", reserved", "best": " over next best"}
        return name + endings.get(self.kind, "")


def reserving_arms(edition: Edition, at_leisure: bool) -> list[Treatment]:
    wanted = [f"{kind}=*" for kind in edition.game.cards]
    rules = parse_restrictions(edition, {"reserve": wanted}, at_leisure)
    return make_arms(edition, rules, {}, ()) if rules else []


def banning_arms(edition: Edition) -> list[Treatment]:
    bans = [Restriction("ban", AREA, area) for area in edition.game.areas]
    return make_arms(edition, bans, {}, ()) if bans else []


def habit_arms(edition: Edition) -> list[Treatment]:
    rules = [Restriction("force", h.name, value) for h in edition.game.habits for value in h.tried]
    return make_arms(edition, rules, {}, ()) if rules else []


def min_arm_games(table: Plan) -> int:
    """The fewest games in which every network plays `MIN_BLOCKS` blocks of an arm."""
    return MIN_BLOCKS * table.network_count * table.players * table.game.rotations


def habit_plans(name: str, table: Plan) -> dict[str, Plan]:
    """The plans that force each habit, and that ban each area if `edition_plans` does not."""
    arms = habit_arms(table.edition) + (banning_arms(table.edition) if table.game.cards else [])
    return lay_out(table, arms, Focus(), prefix=f"{name} {HABITS}")[1] if arms else {}


def edition_plans(name: str, table: Plan, arm_games: int, at_leisure: bool) -> dict[str, Plan]:
    """The plain run and an arm for each card.

    A game without cards has an arm for each area, and a baseline.
    """
    cards = reserving_arms(table.edition, at_leisure)
    arms = cards or banning_arms(table.edition)
    layout, plans = lay_out(replace(table, games=arm_games), arms, Focus(), prefix=name)
    return {name: table} | ({arm.run: plans[arm.run] for arm in layout.arms} if cards else plans)


class EditionRuns:
    """The runs that `edition_plans` names, once each has some games."""

    def __init__(self, plain: Outcome, arms: Mapping[tuple[str, str], Outcome]) -> None:
        self.plain, self.arms, self.plan = plain, arms, plain.plan

    @classmethod
    def read(cls, name: str, runs: Mapping[str, Run]) -> "EditionRuns | None":
        if name not in runs:
            return None
        cards = cards_in_play(runs[name].plan.edition)
        wanted = [(kind, card) for kind in cards for card in (*cards[kind], NONE)]
        arms = {key: runs.get(run_name(name, Restriction("reserve", *key))) for key in wanted}
        games = min((run.games_played if run else 0 for run in arms.values()), default=1)
        if not (games and runs[name].games_played):
            return None
        plain = Outcome(runs[name], runs[name].games_played)
        return cls(plain, {key: Outcome(run, games) for key, run in arms.items() if run})

    @property
    def outcomes(self) -> list[Outcome]:
        return [self.plain, *self.arms.values()]

    def claims(self) -> list[Claim]:
        claims, in_play = [], cards_in_play(self.plan.edition)
        for name, factor in self.plain.factors.items():
            if len(cards := in_play.get(name, [])) > 1:
                best = max(cards, key=lambda card: self.arms[name, card].mean().value)
                claims += [Claim("best", name, best), Claim("any", name)]
                claims += [Claim("reserved", name, card) for card in cards]
            kind: Literal["dealt", "observed"] = "dealt" if factor.dealt else "observed"
            claims += [Claim(kind, name, level) for level in factor.levels]
        return claims

    def estimate(self, claim: Claim) -> Estimate:
        return min(self.leads(claim), key=lambda lead: lead.value)

    def leads(self, claim: Claim) -> list[Estimate]:
        """The differences of which the claim is the smallest.

        The best card has one over each other card.
        """
        if claim.kind in ("dealt", "observed"):
            return [self.plain.edge(claim.factor, claim.level)]
        rates = {
            card: arm.mean() for (kind, card), arm in self.arms.items() if kind == claim.factor
        }
        without = rates.pop(NONE)
        if claim.kind == "any":
            return [average(list(rates.values())) - without]
        own, others = rates.pop(claim.level), list(rates.values())
        return [own - other for other in (others if claim.kind == "best" else [average(others)])]

    def effect(self, claim: Claim, margin: float, tables: int = 1) -> Effect:
        """A claim's effect, corrected for all the claims on its factor in so many `tables`."""
        rows = len(self.plain.factors[claim.factor].levels)
        rows = math.comb(rows + 1, 2) if claim.kind == "best" else rows
        if claim.kind in ("dealt", "observed"):
            trials = self.plain.count(claim.factor, claim.level)
        else:
            trials = self.arms[claim.factor, NONE].games
        return judge(self.estimate(claim), trials, margin, rows * tables, claim.kind == "observed")
