"""Plays the candidates of `rebalance` in memory. The study keeps only their win rates."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np

from analysis.jobs.job import StudyJob
from analysis.requests import RebalanceRequest
from analysis.studies.batches import read_piece
from analysis.studies.experiments.outcomes import Sums
from analysis.studies.rebalancing.proof import level_rates
from analysis.studies.rebalancing.search import MeasuredRates
from analysis.studies.rebalancing.targets import FairnessTarget
from simulator.play.plan import Plan

AT_ONCE = 8  # targets played together, which is the most that a stop can lose
# One candidate's plans, by the targets' names for them. An invalid candidate has none.
Plans = Mapping[str, Plan]


class Stopped(Exception):
    """The search was stopped by a signal or the time limit."""


class Tries:
    def __init__(self, job: StudyJob[RebalanceRequest], targets: Sequence[FairnessTarget]) -> None:
        self._job, self._targets = job, targets

    def measure(self, candidates: Sequence[Plans]) -> list[MeasuredRates | None]:
        """Each candidate's win rates.

        A target is played only once for values that are equal at its player count.
        """
        kept, waiting, digests = (
            self._job.record.tries,
            dict[str, tuple[FairnessTarget, Plans]](),
            [],
        )
        for plans in candidates:
            own = {_digest(c, plans): (c, plans) for c in self._targets} if plans else {}
            waiting |= {digest: each for digest, each in own.items() if digest not in kept}
            digests.append(list(own))
        queue = iter(waiting.items())
        while some := dict(islice(queue, AT_ONCE)):
            kept.update(zip(some, self._play(list(some.values())), strict=True))
            self._job.folder.save()
        return [
            MeasuredRates(*np.hstack([kept[d] for d in own])) if own else None for own in digests
        ]

    def _play(self, wanted: Sequence[tuple[FairnessTarget, Plans]]) -> list[list[list[float]]]:
        runner = self._job.runner
        plans = [own[name] for target, own in wanted for name in target.runs]
        sums = {id(plan): Sums(plan, plan.games) for plan in plans}

        def take(plan: Plan, content: bytes) -> None:
            sums[id(plan)].add(read_piece(plan, content, sums[id(plan)].columns))

        if runner.has_time():
            runner.play_in_memory([each.plan for each in sums.values()], take)
        if runner.stopped:
            raise Stopped
        return [
            level_rates([target], {name: sums[id(own[name])] for name in target.runs}).tolist()
            for target, own in wanted
        ]


def _digest(target: FairnessTarget, plans: Plans) -> str:
    plan = plans[target.runs[0]]
    networks = [network.digest for network in plan.networks]
    about = [target.name, target.levels, plan.games, plan.seed, plan.game.rules_version, networks]
    packed = plan.game.pack(plan.edition.values, plan.players, ()).raw.tobytes()
    return hashlib.sha256(json.dumps(about).encode() + packed).hexdigest()[:16]
