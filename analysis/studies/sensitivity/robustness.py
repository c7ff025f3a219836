"""How the claims fare in other editions, with other players and under other rulings."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from analysis.defaults import MIN_EDITIONS
from analysis.margin import Margin
from analysis.stats import ensemble
from analysis.stats.ensemble import Influence
from analysis.stats.intervals import MIN_UNITS, Interval
from analysis.stats.paired import Effect
from analysis.studies.experiments.outcomes import provenance_of
from analysis.studies.provenance import Provenance
from analysis.studies.record import SensitivityLayout
from analysis.studies.sensitivity.drawn import DrawnEditions, ranked_claims
from analysis.studies.sensitivity.edition_runs import Claim, EditionRuns
from analysis.words import listed
from simulator.files.short_names import short_specs
from simulator.runs.run_folder import Run

THROUGHOUT, UNSETTLED, NO_FINDING = "holds throughout", "not settled", "no clear finding to test"
PLAYERS = "the players"
BEST = ("best", "better")  # the kind and the verdict of a claim that one card is best
# Thresholds on the share of editions in which a claim holds, and on the low end of its interval.
NEARLY_ALL, PROVEN = 0.95, 0.8
RANGE = (0.05, 0.95)
MAX_NAMED = 3
NOTHING = Interval(math.nan, math.nan, math.nan)


class Check(NamedTuple):
    effect: Effect
    outcome: str  # holds, fails or unsure


@dataclass(frozen=True)
class ClaimEvidence:
    """All that is known of one claim."""

    claim: Claim
    effect: Effect  # in the reference edition
    editions: int
    share: Interval
    spread: Interval  # the mean over the editions, and the range of most of them
    causes: Sequence[str]  # the unknowns that clearly move it, the largest first
    players: Mapping[str, Check]
    rulings: Mapping[str, Check]
    has_unknowns: bool

    @property
    def depends_on(self) -> list[str]:
        found = [PLAYERS] if _failing(self.players) else []
        found += [ruling.partition("=")[0] for ruling in _failing(self.rulings)]
        if self.share.value < NEARLY_ALL and (self.causes or self.share.high < 1):
            found += self.causes[:MAX_NAMED] or ["the card values"]
        return found

    @property
    def label(self) -> str:
        if self.effect.verdict == "unsure":
            return NO_FINDING
        is_proven = self.share.value >= NEARLY_ALL and self.share.low >= PROVEN
        return label_for(self.depends_on, is_proven or not self.has_unknowns)


def label_for(reasons: Sequence[str], is_proven: bool) -> str:
    if ordered := sorted(dict.fromkeys(reasons), key=lambda reason: reason != PLAYERS):
        more = ["other values"] if len(ordered) > MAX_NAMED + 1 else []
        return f"depends on {listed([*ordered[: MAX_NAMED + 1], *more])}"
    return THROUGHOUT if is_proven else UNSETTLED


def check(found: Effect, again: Effect, margin: float) -> Check:
    """Whether a second measurement bears a finding out, rules it out, or cannot tell."""
    if found.verdict == "unsure":
        return Check(again, "unsure")
    low, high = again.corrected_low, again.corrected_high
    if found.verdict == "equivalent":
        holds, fails = again.verdict == "equivalent", low > margin or high < -margin
    else:
        low, high = (low, high) if found.value > 0 else (-high, -low)
        least = min(abs(found.corrected_low), abs(found.corrected_high))
        holds, fails = low > 0, high <= min(margin, least)
    return Check(again, "holds" if holds else "fails" if fails else "unsure")


class Robustness:
    def __init__(
        self,
        layout: SensitivityLayout,
        reference: EditionRuns,
        runs: Mapping[str, Run],
        margin: Margin,
    ) -> None:
        self.layout, self.reference, self.margin = layout, reference, margin.fraction
        self.plan, self.claims = reference.plain.plan, reference.claims()
        names = short_specs([*layout.players, *self.plan.names])
        players = {names[spec]: run for spec, run in layout.players.items()}
        self._players, self._rulings = (
            {what: each for what, name in own.items() if (each := EditionRuns.read(name, runs))}
            for own in (players, layout.rulings)
        )
        ranked = [claim for own in ranked_claims(self.plan).values() for claim in own]
        self.drawn = DrawnEditions(layout, runs, list(dict.fromkeys([*self.claims, *ranked])))

    @cached_property
    def provenance(self) -> Provenance:
        own = [self.reference, *self._players.values(), *self._rulings.values()]
        parts = [*(provenance_of(each.outcomes) for each in own), *self.drawn.provenances]
        return Provenance.joined(parts)

    def label(self, factor: str) -> str:
        """One label for a factor's ranking: that of its best card, or of all its dealt levels."""
        own = [
            each
            for each in self.all_evidence
            if each.claim.factor == factor and each.label != NO_FINDING
            # A tie for the best card leaves no claim to test.
            if each.claim.kind == "dealt" or (each.claim.kind, each.effect.verdict) == BEST
        ]
        reasons = [reason for each in own for reason in each.depends_on]
        is_proven = all(each.label == THROUGHOUT for each in own)
        return label_for(reasons, is_proven) if own else NO_FINDING

    @cached_property
    def all_evidence(self) -> list[ClaimEvidence]:
        return [self._evidence(claim) for claim in self.claims]

    @cached_property
    def influences(self) -> dict[Claim, dict[str, Influence]]:
        """The unknowns that move each claim.

        Claims of the best card are left out, since they repeat the others.
        """
        columns = {
            name: ensemble.predictors([drawn[name] for drawn in self.drawn.values])
            for name in self.layout.unknowns
        }
        found = {}
        for claim in self.claims:
            values, _, known = self.drawn.leads(claim)
            if claim.kind != "best" and len(known) >= MIN_EDITIONS:
                unknowns = {name: each[known] for name, each in columns.items()}
                found[claim] = ensemble.influences(values[0], unknowns, len(self.claims))
        return found

    def _evidence(self, claim: Claim) -> ClaimEvidence:
        effect = self.reference.effect(claim, self.margin)
        leads, variances, known = self.drawn.leads(claim)
        share = spread = NOTHING
        if len(known) >= MIN_EDITIONS:
            # Noise lowers the least of several leads, so it is taken out of each first.
            true = np.min(list(map(ensemble.denoised, leads, variances)), axis=0)
            spread = Interval(float(true.mean()), *np.quantile(true, RANGE).tolist())
            if effect.verdict != "unsure":
                share = self._share(effect, leads, variances)
        players, rulings = (
            {what: self._check(claim, effect, each, len(by_name)) for what, each in by_name.items()}
            for by_name in (self._players, self._rulings)
        )
        across = (len(known), share, spread, self._causes(claim))
        return ClaimEvidence(claim, effect, *across, players, rulings, bool(self.layout.unknowns))

    def _share(self, effect: Effect, leads: np.ndarray, variances: np.ndarray) -> Interval:
        if effect.verdict != "equivalent":
            return ensemble.share_holding(leads * np.sign(effect.value), variances)
        least = leads.argmin(axis=0), np.arange(leads.shape[1])
        room = np.vstack([self.margin + leads, self.margin - leads[least]])
        return ensemble.share_holding(room, np.vstack([variances, variances[least]]))

    def _check(self, claim: Claim, found: Effect, edition_runs: EditionRuns, tables: int) -> Check:
        again = edition_runs.effect(claim, self.margin, tables)
        is_enough = edition_runs.estimate(claim).units >= MIN_UNITS
        return check(found, again, self.margin) if is_enough else Check(again, "unsure")

    def _causes(self, claim: Claim) -> list[str]:
        cards = [c for c in self.claims if (c.kind, c.factor) == ("reserved", claim.factor)]
        sizes: dict[str, float] = {}
        for each in cards if claim.kind == "best" else [claim]:
            for name, influence in self.influences.get(each, {}).items():
                if influence.is_clear:
                    sizes[name] = sizes.get(name, 0.0) + influence.variance
        return sorted(sizes, key=sizes.__getitem__, reverse=True)


def _failing(checks: Mapping[str, Check]) -> list[str]:
    return [what for what, each in checks.items() if each.outcome == "fails"]


def robustness(
    layout: SensitivityLayout, runs: Mapping[str, Run], margin: Margin, hurried: bool = False
) -> Robustness | None:
    """None until the reference edition has games. If `hurried` by Ctrl-C, only that is read."""
    if hurried:
        layout = SensitivityLayout(reference=layout.reference, unknowns=layout.unknowns)
    reference = EditionRuns.read(layout.reference, runs)
    return Robustness(layout, reference, runs, margin) if reference else None
