"""From any of our output folders to findings."""

import logging
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import compress

import pandas as pd

from analysis.margin import USUAL_MARGIN, Margin
from analysis.report import balance, compare, fixes, sensitivity, tournament
from analysis.report.finding import Finding, by_scope
from analysis.report.plain.questions import answer, catalogue
from analysis.stats import where as filters
from analysis.studies.folders import Sources, plain_runs_of
from analysis.studies.naming import folder_names
from analysis.studies.plain.sample import pool
from analysis.studies.provenance import Provenance
from analysis.studies.record import SavedStudy
from simulator.errors import InputError, unknown

log = logging.getLogger(__name__)
OTHER_KINDS = {  # how the folder of each command besides `balance` gives its findings
    "compare": compare.findings,
    "rebalance": fixes.findings,
    "sensitivity": sensitivity.findings,
    "tournament": tournament.findings,
}


class Folders(Sources):
    def questions(self) -> dict[str, str]:
        """The name of every chart, and the question that it answers."""
        own = {f.name: f.question for _, fs in self._own_findings(USUAL_MARGIN, ()) for f in fs}
        games = dict.fromkeys(run.plan.game for run in self.plain_runs)
        return own | {
            q.name: q.text for game in games for q in catalogue(game) if q.name not in own
        }

    def findings(
        self,
        margin: Margin = USUAL_MARGIN,
        where: Sequence[str] = (),
        names: Collection[str] | None = None,
    ) -> list[Finding]:
        """The named findings, or else those of a report."""
        by_study = self._own_findings(margin, where, names)
        own = {each.name for _, findings in by_study for each in findings}
        general = {q.name for run in self.plain_runs for q in catalogue(run.plan.game)}
        for name in sorted({*(names or ())} - own - general):
            raise self._refusal(name)
        # A report asks the general questions only of balance studies' runs.
        asked = [study for study in self.studies if names or study.kind == "balance"]
        samples = pool(self._runs_of(asked), where) if names is None or general & {*names} else []
        # A ranking of cards holds their owners' win rates, so a report does not ask those again.
        ranked = {
            (run.path, each.name if names else each.ranking.factor.name)
            for study, findings in by_study
            for run in plain_runs_of(study)
            for each in findings
            if each.ranking
        }
        found = answer(
            samples, margin, names, lambda s, name: all((r.path, name) in ranked for r in s.runs)
        )
        folders = dict(zip(self.paths, folder_names(self.paths), strict=True))
        for study, findings in by_study:
            found = _joined(found, findings, folders[study.path])
        if not found:
            why = "nothing that meets the filter" if where else "no games yet"
            raise InputError(f"{self.paths[0]} holds {why}.")
        return sorted(found, key=lambda each: not (each.ranking and each.section == "Balance"))

    def _refusal(self, name: str) -> InputError:
        if name in (known := self.questions()):
            return InputError(
                f"The filter leaves nothing of '{name}'. It is an experiment, so only its own "
                "numbers of `players` can filter it."
            )
        error = unknown("chart or question", name, known)
        return InputError(f"{error} `villagesim chart RUN --list` names them all.")

    def _own_findings(
        self, margin: Margin, where: Sequence[str], names: Collection[str] | None = None
    ) -> list[tuple[SavedStudy, list[Finding]]]:
        """The studies' own findings.

        Only `players` may filter, since picking rows would undo an experiment's design.
        """
        try:
            conditions = [each for text in where for each in filters.parse(text, {"players": {}})]
        except InputError:
            if self.studies and names is None:
                log.warning("Experiments are left out, since only `players` can filter them.")
            return []

        def is_wanted(name: str) -> bool:
            return names is None or name in names

        found = []
        for study in self.studies:
            own = [f for f in _findings_of(study, margin, is_wanted) if is_wanted(f.name)]
            counts = pd.DataFrame({"players": [each.provenance.plan.players for each in own]})
            found.append((study, list(compress(own, filters.matching(conditions, counts)))))
        return found


def _findings_of(study: SavedStudy, margin: Margin, is_wanted: balance.Wanted) -> Iterable[Finding]:
    if study.kind == "balance":  # it has so many runs that it reads only those that are wanted
        return balance.findings(study, margin, is_wanted)
    if study.kind not in OTHER_KINDS:
        raise InputError(f"{study.path} holds a study of unknown kind '{study.kind}'.")
    return OTHER_KINDS[study.kind](study, margin)


def _joined(found: list[Finding], own: list[Finding], folder: str) -> list[Finding]:
    """Add a study's findings. They share a tab only with those of the same values and players."""
    joined = list(found)
    for group in by_scope(own).values():
        provenance = group[0].provenance
        twins = [
            each.provenance for each in found if _setting(each.provenance) == _setting(provenance)
        ]
        variant = provenance.variant or (twins[0].variant if twins else "")
        scope = replace(provenance, variant=variant).scope
        there = [each for each in found if each.provenance.scope == scope]
        if there and (not twins or {f.name for f in there} & {f.name for f in group}):
            variant = ", ".join(filter(None, [variant, folder]))
        joined += [
            replace(each, provenance=replace(each.provenance, variant=variant)) for each in group
        ]
    return joined


def _setting(provenance: Provenance) -> tuple[object, ...]:
    return provenance.plan.players, provenance.players_text, provenance.plan.edition.values
