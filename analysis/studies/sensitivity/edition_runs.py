"""The balance runs of one edition and table: plain games, and an arm that reserves each card."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from analysis.stats.estimates import Estimate, average
from analysis.stats.paired import Effect, judge
from analysis.studies.experiments.arms import Treatment, make_arms, parse_restrictions
from analysis.studies.experiments.comparison import Comparison
from analysis.studies.experiments.layout import BASELINE, lay_out, run_name
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.experiments.ranking import copy_edge
from analysis.studies.record import Focus
from simulator.declaration.board_game import AREA, NONE
from simulator.editions.edition import Edition
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run

# Games, as multiples of those of an arm in one drawn edition. Seats and boards differ little, so
# plain runs are longer.
PLAIN, REFERENCE = 4, 16
# Each network must play so many blocks of a run, or the noise of the dice could not be measured.
MIN_BLOCKS = 2


class Claim(NamedTuple):
    """A difference in win rate that an edition's runs measure.

    dealt: a seat or board, less the fair share.
    observed: a card's owners, less the other cards' owners.
    reserved: a card's arm, less the mean of the other cards' arms.
    best: a card's arm, less the best other card's.
    any: the mean of all the cards' arms, less the arm with none.
    banned: free play, less the arm without an area.
    """

    kind: Literal["dealt", "observed", "reserved", "best", "any", "banned"]
    factor: str
    level: str = ""


def balance_arms(edition: Edition, at_leisure: bool) -> list[Treatment]:
    """An arm that reserves each card, or in a game without cards, one that bans each area."""
    cards = [f"{kind}=*" for kind in edition.game.cards]
    wanted = {"reserve": cards, "ban": [] if cards else [f"{AREA}=*"]}
    return make_arms(edition, parse_restrictions(edition, wanted, at_leisure), {}, ())


def min_arm_games(table: Plan) -> int:
    """The fewest games in which every network plays `MIN_BLOCKS` blocks of an arm."""
    return MIN_BLOCKS * table.network_count * table.players * table.game.rotations


def edition_plans(
    name: str, table: Plan, arm_games: int, at_leisure: bool, has_none: bool = True
) -> dict[str, Plan]:
    """The plain run and the arms. Cards are compared with each other, so they need no baseline."""
    arms = balance_arms(table.edition, at_leisure)
    arms = [arm for arm in arms if has_none or (arm.restriction and arm.restriction.value != NONE)]
    layout, plans = lay_out(replace(table, games=arm_games), arms, Focus(), prefix=name)
    wanted = [arm.run for arm in layout.arms] if table.game.cards else plans
    return {name: table} | {run: plans[run] for run in wanted}


class EditionRuns(NamedTuple):
    """What the runs of `edition_plans` have played so far."""

    plain: Outcome
    arms: Mapping[str, Comparison]  # by the kind of card, or under `AREA`

    @classmethod
    def read(cls, name: str, runs: Mapping[str, Run]) -> "EditionRuns | None":
        """None until every run has games. An arm that takes no card may be left out."""
        if name not in runs or not runs[name].games_played:
            return None
        plan = runs[name].plan
        rules = filter(None, (arm.restriction for arm in balance_arms(plan.edition, True)))
        folders = {rule: run_name(name, rule) for rule in rules}
        folders = {rule: run for rule, run in folders.items() if run in runs or rule.value != NONE}
        baselines = [] if plan.game.cards else [run_name(name, BASELINE)]
        needed = [*folders.values(), *baselines]
        if not (games := min(runs[run].games_played if run in runs else 0 for run in needed)):
            return None
        outcomes: dict[str, dict[str, Outcome]] = {}
        for rule, run in folders.items():
            outcomes.setdefault(rule.subject, {})[rule.value] = Outcome.of(runs[run], games)
        baseline = Outcome.of(runs[baselines[0]], games) if baselines else None
        arms = {kind: Comparison(kind, own, baseline) for kind, own in outcomes.items()}
        return cls(Outcome.of(runs[name]), {k: c for k, c in arms.items() if len(c.levels) > 1})

    @property
    def outcomes(self) -> list[Outcome]:
        return [self.plain, *(each for own in self.arms.values() for each in own.outcomes.values())]

    @property
    def by_network(self) -> list["EditionRuns"]:
        return [
            EditionRuns(plain, {kind: own.by_network[index] for kind, own in self.arms.items()})
            for index, plain in enumerate(self.plain.by_network)
        ]

    def claims(self) -> list[Claim]:
        claims = []
        for name, factor in self.plain.factors.items():
            if cards := self.arms.get(name):
                best = max(cards.levels, key=lambda card: cards.rate(card).value)
                claims.append(Claim("best", name, best))
                claims += [Claim("any", name)] if NONE in cards.outcomes else []
                claims += [Claim("reserved", name, card) for card in cards.levels]
            kind: Literal["dealt", "observed"] = "dealt" if factor.dealt else "observed"
            claims += [Claim(kind, name, level) for level in factor.levels]
        return claims

    def leads(self, claim: Claim) -> list[Estimate]:
        """The differences of which the claim is the smallest: one, except for the best card."""
        own, level = self._comparison(claim), claim.level
        if claim.kind == "any":
            return [average(list(map(own.rate, own.levels))) - own.rate(NONE)]
        if claim.kind == "best":
            return [own.rate(level) - own.rate(other) for other in own.levels if other != level]
        return [copy_edge(own, level)]

    def estimate(self, claim: Claim) -> Estimate:
        return min(self.leads(claim), key=lambda lead: lead.value)

    def effect(self, claim: Claim, margin: float, tables: int = 1) -> Effect:
        """A claim's effect, corrected for all the claims on its factor in so many `tables`."""
        own, rows = self._comparison(claim), len(self.plain.factors[claim.factor].levels)
        rows = math.comb(rows + 1, 2) if claim.kind == "best" else rows
        trials = own.trials(claim.level or NONE)
        return judge(self.estimate(claim), trials, margin, rows * tables, own.is_observed)

    def _comparison(self, claim: Claim) -> Comparison:
        if claim.kind in ("dealt", "observed"):
            return Comparison.within(self.plain, claim.factor)
        return self.arms[claim.factor]
