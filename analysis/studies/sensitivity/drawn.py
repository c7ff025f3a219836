"""The drawn editions of one player count, read once into an array for each claim."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from analysis.defaults import MIN_EDITIONS
from analysis.stats.prediction import Forecast, Grid
from analysis.studies.experiments.arms import cards_in_play
from analysis.studies.experiments.outcomes import factors_of, provenance_of
from analysis.studies.provenance import Provenance
from analysis.studies.record import SensitivityLayout
from analysis.studies.sensitivity.edition_runs import Claim, EditionRuns
from simulator.declaration.board_game import AREA
from simulator.play.plan import Plan
from simulator.players.stored_network import general_networks
from simulator.runs.run_folder import Run


def ranked_claims(plan: Plan) -> dict[str, list[Claim]]:
    """By factor, the claims that rank its levels."""
    cards, dealt = cards_in_play(plan.edition), [f for f in factors_of(plan).values() if f.dealt]
    found = {kind: [Claim("reserved", kind, card) for card in own] for kind, own in cards.items()}
    if not cards:
        found[AREA] = [Claim("banned", AREA, area) for area in plan.game.areas]
    found |= {f.name: [Claim("dealt", f.name, level) for level in f.levels] for f in dealt[::-1]}
    return {factor: claims for factor, claims in found.items() if len(claims) > 1}


class DrawnEditions:
    """Only numbers are kept, since there may be thousands of runs."""

    def __init__(
        self, layout: SensitivityLayout, runs: Mapping[str, Run], claims: Sequence[Claim]
    ) -> None:
        self.values: list[dict[str, Any]] = []  # each edition's value of each unknown
        self.provenances: list[Provenance] = []
        measured: dict[Claim, list[object]] = {claim: [] for claim in claims}
        for name in layout.editions if layout.unknowns else ():
            if not (edition := EditionRuns.read(name, runs)):
                continue
            flat, parts = edition.plain.plan.edition.flat, edition.by_network
            self.values.append({unknown: flat[key] for unknown, key in layout.unknowns.items()})
            edition.plain.read(*(c.factor for c in claims if c.kind in ("dealt", "observed")))
            for claim, own in measured.items():
                own.append([[(e.value, e.variance) for e in part.leads(claim)] for part in parts])
            self.provenances.append(provenance_of([e for e in edition.outcomes if e.is_read]))
        # By edition, network and lead: a value and its variance.
        self._measured = {c: np.array(own or np.empty((0, 1, 1, 2))) for c, own in measured.items()}

    def leads(self, claim: Claim) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A claim's leads by edition, their variances, and the editions that have them."""
        measured, known = self._measured[claim], self._known([claim])
        values, variances = measured[known].mean(axis=1).T
        return values, variances / measured.shape[1], known

    def forecast(self, claims: Sequence[Claim]) -> Forecast | None:
        """The edges of one factor's levels in one more edition, if enough have been played."""
        if len(known := self._known(claims)) < MIN_EDITIONS:
            return None
        values, variances = np.concatenate([self._measured[c][known] for c in claims], axis=2).T
        plan, error = self.provenances[0].plan, 0.0
        if {n.digest for n in plan.networks} & {n.digest for n in general_networks(plan.game)}:
            error = plan.game.training.general_error.get(claims[0].factor, 0.0)
        grid = Grid(values.T, variances.mean(axis=(1, 2)), error)
        return Forecast([claim.level for claim in claims], grid)

    def _known(self, claims: Sequence[Claim]) -> np.ndarray:
        whole = [np.isfinite(self._measured[claim]).all(axis=(1, 2, 3)) for claim in claims]
        return np.flatnonzero(np.all(whole, axis=0))
