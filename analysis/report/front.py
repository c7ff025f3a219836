"""The first page: for each question an answer, a chart and a line on how sure it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from analysis.charts.panels import Chart, Dots
from analysis.report.exhibit import numbers
from analysis.report.finding import Finding
from analysis.report.footer import values_texts
from analysis.report.ranges import ODDS
from analysis.report.reasons import card_reasons, sureness
from analysis.report.standing import Standing
from analysis.studies.provenance import Provenance, scopes_text
from analysis.studies.sensitivity.ranking import Ranking
from analysis.words import capital, counted
from simulator.declaration.board_game import AREA
from simulator.editions.plausible import ASSUMPTION, plausible_set
from simulator.editions.real_play import real_play

MAX_ROWS, MAX_TABLE_ROWS = 6, 8  # in one panel, and in a table of win rates
ROUGH_FROM = 0.4  # the answer is called rough once this share of its variance is due to the dice


@dataclass(frozen=True)
class QuestionSummary:
    """One question, at every player count."""

    findings: Sequence[Finding]
    standings: Sequence[Standing]

    @property
    def name(self) -> str:
        return self.findings[0].name

    @property
    def question(self) -> str:
        return self.standings[0].question

    @property
    def sentence(self) -> str:
        standings, first = self.standings, self.standings[0]
        if len({finding.title for finding in self.findings}) == 1:
            return self.findings[0].title
        if self._is_by_odds:
            gaps = [odds[2] for each in standings if (odds := each.ranking.by_odds)]
            return first.odds_title(max(gaps, key=lambda gap: (gap.low <= 0, gap.high)))
        sure = [each for each in standings if each.is_sure]
        claims: dict[str, list[Provenance]] = {}
        for each in sure or standings:
            claims.setdefault(each.name(each.top), []).append(each.ranking.provenance)
        if sure:
            said = [f"{name} is {first.best} with {scopes_text(of)}" for name, of in claims.items()]
            return capital(", and ".join(said))
        open_race = f"No {first.factor.title} is sure to be {first.best}"
        return open_race + (
            f", but {next(iter(claims))} is the likeliest" if len(claims) == 1 else ""
        )

    @property
    def lines(self) -> dict[str, str]:
        return {finding.provenance.scope: finding.detail for finding in self.findings}

    @property
    def win_rates(self) -> pd.DataFrame:
        """For the edition in play, where the ranges are for other editions. Otherwise empty."""
        columns = {}
        for finding, standing in zip(self.findings, self.standings, strict=True):
            if standing.ranking.layout.unknowns and "win_rate" in finding.table:
                own = finding.table.set_index("level")
                rates = {
                    standing.label(e): own.loc[e.name, "win_rate"] for e in standing.ranking.levels
                }
                columns[finding.provenance.scope] = pd.Series(rates, dtype=float)
        if not columns:
            return pd.DataFrame()
        table, factor = pd.DataFrame(columns), self.standings[0].factor
        order = (
            table.index.sort_values()
            if factor.dealt
            else table.mean(axis=1).nlargest(MAX_TABLE_ROWS).index
        )
        shown = table.loc[order].map(lambda rate: "" if pd.isna(rate) else f"{rate:.0%}")
        return shown.rename_axis(factor.title).reset_index()

    @property
    def win_rates_text(self) -> str:
        factor = self.standings[0].factor
        who = (
            "a player without each area"
            if factor.name == AREA
            else f"a player who is sure of each {factor.title}"
        )
        who = f"each {factor.title}" if factor.dealt else who
        best = "best " if len(self.win_rates) < len(self.standings[0].ranking.levels) else ""
        return f"With the card values as they stand, these are the {best}win rates of {who}:"

    @property
    def reasons(self) -> dict[str, str]:
        return card_reasons(self.standings)

    @property
    def sureness(self) -> str:
        if not self._is_by_odds:
            return sureness(self.standings)
        factor = self.standings[0].factor
        return (
            f"Unknown for your copy: the numbers on our {factor.plural} are stand-ins. Enter "
            "yours, and each one gets its own figure."
        )

    @property
    def chart(self) -> Chart:
        first, panels = self.findings[0], []
        for finding in self.findings:
            (panel,) = finding.panels
            assert isinstance(panel, Dots)
            panels.append(
                replace(panel, dots=panel.dots[:MAX_ROWS], title=finding.provenance.scope)
            )
        cut = (
            f". The first {MAX_ROWS} of each"
            if any(len(each.ranking.levels) > MAX_ROWS for each in self.standings)
            else ""
        )
        if self._is_by_odds:
            rows = [replace(panel.dots[0], label=panel.title) for panel in panels]
            panels = [replace(panels[0], dots=rows, title="")]
        footer = [
            f"{first.provenance.plan.game.title}: "
            f"{counted(sum(each.provenance.games for each in self.findings), 'game')} between "
            f"computer players ({first.provenance.players_text}).",
            *values_texts(each.provenance for each in self.findings),
        ]
        return Chart(self.sentence, first.subtitle + cut, panels, " ".join(footer))

    @property
    def numbers(self) -> pd.DataFrame:
        return numbers(self.findings)

    @property
    def _is_by_odds(self) -> bool:
        return self.name.endswith(f"-{ODDS}")


def answers(findings: Sequence[Finding], margin: float) -> list[QuestionSummary]:
    groups: dict[tuple[str, str], list[tuple[Finding, Ranking]]] = {}
    for each in sorted(findings, key=lambda finding: finding.provenance.plan.players):
        if each.ranking and each.headline:
            groups.setdefault((each.provenance.plan.game.name, each.name), []).append(
                (each, each.ranking)
            )
    found = [
        QuestionSummary(
            [each for each, _ in own], [Standing(ranking, margin / 100) for _, ranking in own]
        )
        for own in groups.values()
    ]
    return sorted(found, key=lambda answer: answer.standings[0].factor.dealt)


def cautions(findings: Sequence[Finding]) -> list[str]:
    """What a reader must know before any answer."""
    rankings = [each.ranking for each in findings if each.ranking and each.headline]
    found = []
    if any(each.layout.unknowns and plausible_set(each.plan.game).editions for each in rankings):
        found.append(f"We try stand-ins that passed a test of plausibility. {ASSUMPTION}")
    dice = [level.effect.dice for each in rankings for level in each.levels]
    if dice and (share := sum(dice) / len(dice)) >= ROUGH_FROM:
        found.append(f"This is rough: {share:.0%} of the doubt comes from playing too few games.")
    return found + _unused(findings)


def _unused(findings: Sequence[Finding]) -> list[str]:
    provenances: dict[str, list[Provenance]] = {}
    for finding in findings:
        if finding.name == "points" and not finding.provenance.where:
            game = finding.provenance.plan.game
            means = dict(zip(game.score_categories, finding.table["everyone"], strict=False))
            for column in real_play(game).unused(means):
                provenances.setdefault(game.score_categories[column], []).append(finding.provenance)
    return [
        f"Unused: with {scopes_text(own)}, almost nothing is scored from {area}, so what bears on "
        "it may not hold at your table."
        for area, own in provenances.items()
    ]
