"""From any of our output folders to findings."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import compress

import pandas as pd

from analysis import defaults
from analysis.report import balance, compare, fixes, sensitivity, tournament
from analysis.report.finding import Finding, by_scope
from analysis.report.plain.questions import answer, catalogue
from analysis.report.ranges import ODDS
from analysis.stats import where as filters
from analysis.stats.contrasts import check_margin
from analysis.studies.folders import Sources
from analysis.studies.naming import folder_names
from analysis.studies.plain.sample import pool
from analysis.studies.provenance import Provenance
from analysis.studies.record import SavedStudy
from simulator.errors import InputError, unknown

log = logging.getLogger(__name__)


KINDS = {  # how each command's folder gives its own findings
    "balance": balance.findings,
    "compare": compare.findings,
    "rebalance": fixes.findings,
    "sensitivity": sensitivity.findings,
    "tournament": tournament.findings,
}


class Folders(Sources):
    def questions(self) -> dict[str, str]:
        """The name of every chart, and the question that it answers."""
        own = {f.name: f.question for _, fs in self._own_findings(defaults.MARGIN, ()) for f in fs}
        games = dict.fromkeys(run.plan.game for run in self.plain_runs)
        return own | {
            q.name: q.text for game in games for q, _ in catalogue(game) if q.name not in own
        }

    def findings(
        self,
        margin: float = defaults.MARGIN,
        where: Sequence[str] = (),
        names: Collection[str] | None = None,
    ) -> list[Finding]:
        """All findings, or the named ones and those that share their charts."""
        check_margin(margin)
        by_study = self._own_findings(margin, where, names)
        own = [each for _, findings in by_study for each in findings]
        balances = [study for study in self.studies if study.kind == "balance"]
        if names is None:  # a report asks the general questions only of balance studies' runs
            found = answer(pool(self._runs_of(balances), where), margin)
        else:
            wanted = ({*names} - {each.name for each in own}) | {each.beside for each in own} - {""}
            wanted = {name.removesuffix(f"-{ODDS}") for name in wanted}
            samples = self.samples(where) if wanted else []
            general = {q.name for sample in samples for q, _ in catalogue(sample.game)}
            for name in sorted({*names} & wanted - general):
                known = self.questions()
                if name in known:
                    raise InputError(
                        f"The filter leaves nothing of '{name}'. It is an experiment, so only "
                        "its own numbers of `players` can filter it."
                    )
                error = unknown("chart or question", name, known)
                raise InputError(f"{error} `villagesim chart RUN --list` names them all.")
            found = answer(samples, margin, wanted)
        folders = dict(zip(self.paths, folder_names(self.paths), strict=True))
        for study, findings in by_study:
            found = _joined(found, findings, folders[study.path])
        if not found:
            why = "nothing that meets the filter" if where else "no games yet"
            raise InputError(f"{self.paths[0]} holds {why}.")
        # Any other filter picks rows, and the ranges would ignore it.
        for study in balances if by_study else []:
            found = balance.annotate(study, balance.with_dealt_ranges(study, found, margin))
        if names is not None:
            kept = {*names, *(each.beside for each in own)}
            found = [each for each in found if each.name in kept]
        return found

    def _own_findings(
        self, margin: float, where: Sequence[str], names: Collection[str] | None = None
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
        found = []
        for study in self.studies:
            if study.kind not in KINDS:
                raise InputError(f"{study.path} holds a study of unknown kind '{study.kind}'.")
            own = KINDS[study.kind](study, margin)
            counts = pd.DataFrame({"players": [each.provenance.plan.players for each in own]})
            own = list(compress(own, filters.matching(conditions, counts)))
            found.append((study, [each for each in own if names is None or each.name in names]))
        return found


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
