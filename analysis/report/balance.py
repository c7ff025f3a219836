"""The findings of a balance study: rankings of the cards, plans, boards and seats."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

import pandas as pd

from analysis.margin import Margin
from analysis.report import playing, sensitivity, tournament
from analysis.report.experiments.player_arms import arms_finding, groups_of, ranked_cards
from analysis.report.experiments.versions import version_finding
from analysis.report.finding import HOW_TO_PLAY, Finding
from analysis.report.plain.questions import answer
from analysis.report.plain.rate_text import assumption
from analysis.report.ranking import ranking_finding
from analysis.stats.prediction import Forecast
from analysis.studies.experiments.comparison import Comparison
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.experiments.ranking import Ranking, copy_edge, copy_table, forecast_of
from analysis.studies.experiments.results import Results, stored_results
from analysis.studies.experiments.strategies import PLANS
from analysis.studies.plain.sample import Sample
from analysis.studies.record import Arm, SavedStudy, SensitivityLayout
from analysis.studies.sensitivity.drawn import DrawnEditions, ranked_claims
from analysis.studies.sensitivity.robustness import Robustness, robustness
from simulator.declaration.board_game import Factor, Variant

Wanted = Callable[[str], bool]  # whether the finding of a name is asked for


def version_key(table: str, variant: Variant) -> str:
    return f"{table} {variant.name}"


def findings(study: SavedStudy, margin: Margin, is_wanted: Wanted) -> Iterator[Finding]:
    for name in study.record.tables:
        if name in study.runs and study.runs[name].games_played:
            yield from _PlayerCount(study, name, margin).findings(is_wanted)
    if run := study.runs.get(study.record.tournament):
        played = tournament.run_findings(run, margin)
        yield from (replace(each, headline=False) for each in played)


class _PlayerCount:
    """The runs of one table size. Each is read only if a wanted finding needs it."""

    def __init__(self, study: SavedStudy, name: str, margin: Margin) -> None:
        self._study, self._name, self._margin = study, name, margin
        self._plain = Outcome.of(study.runs[name])
        layouts = (each for each in study.record.surveys if each.reference == name)
        self._layout = next(layouts, SensitivityLayout(reference=name))

    def findings(self, is_wanted: Wanted) -> Iterator[Finding]:
        plan, study = self._plain.plan, self._study
        self._claims = {
            factor: claims
            for factor, claims in ranked_claims(plan).items()
            if any(is_wanted(start + sensitivity.name_of(claims[0])) for start in ("", "copy-"))
        }
        if results := stored_results(study, self._name, self._margin):
            groups = groups_of(results)
            yield from (self._of_arms(results, n, own) for n, own in groups.items() if is_wanted(n))
        else:  # a quick study of version 0.2.0 had arms only in its drawn editions
            chosen = [claims for claims in self._claims.values() if claims[0].kind != "dealt"]
            yield from sensitivity.copy_findings(self._drawn, chosen, plan, self._margin)
        if is_wanted("plans") and (plans := self._plans):
            yield plans
        for factor in reversed(self._plain.factors.values()):
            if factor.dealt and is_wanted(factor.name):
                yield self._of_dealt(factor)
        for variant in (each for each in plan.game.variants if is_wanted(each.name)):
            if versions := stored_results(study, version_key(self._name, variant), self._margin):
                yield version_finding(versions, variant)
        if any(map(is_wanted, playing.NAMES)) and (layout := study.record.playing.get(self._name)):
            ranking = self._plans.ranking if self._plans else None
            yield from playing.findings(layout, study.runs, self._plain, ranking)
        if self._robustness:
            yield from sensitivity.robustness_findings(self._robustness)

    @cached_property
    def _robustness(self) -> Robustness | None:
        is_thorough = getattr(self._study.record.request, "thorough", False)
        return robustness(self._layout, self._study.runs, self._margin) if is_thorough else None

    @cached_property
    def _drawn(self) -> DrawnEditions:
        if self._robustness:
            return self._robustness.drawn
        claims = [claim for own in self._claims.values() for claim in own]
        return DrawnEditions(self._layout, self._study.runs, claims)

    def _other_cards(self, factor: str) -> Forecast | None:
        return self._drawn.forecast(self._claims[factor]) if factor in self._claims else None

    def _of_arms(self, results: Results, name: str, arms: list[Arm]) -> Finding:
        comparison = results.comparison(arms)
        drawn = self._other_cards(comparison.factor)
        if ranking := ranked_cards(results, arms):
            ranking = replace(ranking, plain=self._plain, drawn=drawn)
        finding = arms_finding(results, name, arms, ranking, has_effects=False)
        finding = replace(finding, section="Balance", headline=bool(ranking))
        return self._completed(finding, comparison, drawn)

    def _of_dealt(self, factor: Factor) -> Finding:
        comparison, sample = Comparison.within(self._plain, factor.name), self._sample
        ranking = Ranking(factor, comparison, self._margin, drawn=self._other_cards(factor.name))
        (plain,) = answer([sample], self._margin, [factor.name])
        figures = plain.table.assign(level=plain.table[factor.name].astype(str))
        finding = ranking_finding(factor.name, ranking, figures)
        finding = replace(finding, provenance=plain.provenance)
        return self._completed(finding, comparison, ranking.drawn)

    @cached_property
    def _sample(self) -> Sample:
        return Sample.of([self._study.runs[self._name]])

    @cached_property
    def _plans(self) -> Finding | None:
        folders, runs = self._study.record.strategies.get(self._name, {}), self._study.runs
        games = min((runs[f].games_played if f in runs else 0 for f in folders.values()), default=0)
        if not games:
            return None
        outcomes = {name: Outcome.of(runs[folder], games) for name, folder in folders.items()}
        ranking = Ranking(PLANS, Comparison(PLANS.name, outcomes), self._margin)
        finding = ranking_finding(
            "plans", ranking, pd.DataFrame({"level": [*outcomes], "n": games})
        )
        # The first arm's players would name one plan, as if all the games had it.
        provenance = replace(finding.provenance, plan=self._plain.plan)
        finding = replace(finding, question="Which plan wins?", provenance=provenance)
        # A game without cards to rank has its plans on the first page.
        return (
            replace(finding, section=HOW_TO_PLAY, headline=False)
            if ranking.plan.game.cards
            else finding
        )

    def _completed(self, finding: Finding, own: Comparison, drawn: Forecast | None) -> Finding:
        """Add the note on assumed values, and the `copy_*` columns.

        With no edition drawn, those are for the one in play.
        """
        copies = copy_table(drawn or forecast_of(own, copy_edge), self._margin)
        label = self._robustness.label(own.factor) if self._robustness and finding.ranking else ""
        notes = [*finding.notes, *filter(None, [assumption(self._sample, own.factor)])]
        table = finding.table.merge(copies, "left", on="level")
        return replace(finding, table=table, label=label, notes=notes)
