"""Searches for fixes, trains players on the finalists, and has them judge each on fresh seeds."""

import hashlib
import json
import logging
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from analysis import defaults
from analysis.jobs.job import StudyJob
from analysis.jobs.tries import Stopped, Tries
from analysis.report.house_rules import possible_files, rule_text
from analysis.requests import RebalanceRequest
from analysis.studies.experiments.layout import derived_seed, run_name
from analysis.studies.rebalancing.contests import contests_of, dealt_contests, plans_of
from analysis.studies.rebalancing.levers import Steps, levers_of, with_steps
from analysis.studies.rebalancing.proof import (
    FAIR,
    SEARCH,
    TRAINED,
    Finalist,
    finalists_of,
    recommended,
)
from analysis.studies.rebalancing.search import Search, Tried
from analysis.studies.record import Fix
from analysis.words import counted
from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.plausible import plausible_editions
from simulator.editions.ranges import Sampler
from simulator.errors import InputError
from simulator.play.plan import MOST_GAMES, Plan
from simulator.players.bots import Bot
from simulator.players.stored_network import StoredNetwork
from simulator.runs.run_folder import Run
from simulator.runs.runner import DryRun
from simulator.runs.settings import WHOLE
from simulator.text.keys import overlap
from simulator.training.checkpoint import Checkpoint
from simulator.training.curriculum import Curriculum
from simulator.training.familiarity import is_familiar
from simulator.training.self_play import Course
from simulator.training.together import train_together

USUAL_SHARE = 1 / 40  # --games, as a share of the games that `train` plays in ten minutes
# As multiples of --games: a plain run of each kind, a network's training, and a count's tries.
TRY, SEARCHER, DRAWN, TRAINING, ALL_TRIES = 0.6, 0.12, 0.1, 1.5, 55
EDITIONS = 20  # plausible ones
SECOND_THOUGHTS = 2  # further finalists, while none is fair
# For estimates: the usual tries besides the first of each value, and the usual finalists.
USUAL_TRIES, USUAL_FINALISTS, TRAINING_COST = 8, 3, 2.5  # a training game costs that many others
log = logging.getLogger("analysis")


def rebalance(job: StudyJob[RebalanceRequest]) -> list[Finalist]:
    """The finalists whose proof is complete. Their files are written unless a signal came."""
    study = _Rebalancing(job)
    with suppress(Stopped):
        study.carry_out()
    finalists = study.finalists()
    if finalists and not job.runner.interrupted:
        from analysis.report.fixes_page import fix_files  # matplotlib is slow to import

        job.folder.publish(fix_files(finalists, {job.folder.path: job.record.command}))
    return finalists


class _Rebalancing:
    def __init__(self, job: StudyJob[RebalanceRequest]) -> None:
        request, edition = job.request, job.edition
        if job.runner.settings.shard != WHOLE:
            raise InputError("Each try of rebalance builds on the last, so it cannot have --shard.")
        if not request.margin:
            raise InputError("No gap is under a --margin of 0.")
        self._job, self._edition = job, edition
        self._contests = contests_of(edition, request.focus, request.players)
        self._levers = levers_of(edition, request.change, self._contests)
        self._most = min(request.most_changes, len(self._levers))
        self._learned, self._searcher = job.bots(["learned", defaults.SEARCHER])
        # It plays the tries, once it has trained on the values as they stand.
        self._scout = self._learned
        usual = round(USUAL_SHARE * edition.game.training.games)
        self._games = request.games or usual
        if job.stored and not getattr(job.stored.request, "games", None) and self._games < usual:
            raise InputError(
                f"The stored rebalance has --games {usual:,}, not {self._games:,}. "
                "It can only grow."
            )
        self._tries, self._runs = Tries(job, self._contests), dict[str, Run]()
        self._search = Search(self._levers, self._contests, request.margin / 100, self._measure)
        self._finalists: list[Steps] = []
        job.runner.prepare = lambda plans: plans  # the finalists are trained here

    def finalists(self) -> list[Finalist]:
        return finalists_of(self._job.record, self._contests, self._runs, self._job.runner.stopped)

    def carry_out(self) -> None:
        self._prepare()
        self._job.record.fixes = []
        self._scout = self._learned.with_networks(self._prove(self._search.nothing, self._job.seed))
        if self.finalists()[0].verdict == FAIR:
            return
        log.info(f"Searching {counted(len(self._levers), 'value')}.")
        for steps in list(self._search.fixes(self._most)):
            self._prove(steps, self._job.seed)
        for attempt in range(1, 1 + SECOND_THOUGHTS):
            if (best := recommended(self.finalists())).verdict == FAIR:
                return
            near = tuple(best.fix.steps.get(lever.name, 0) for lever in self._levers)
            other = self._search.compromise(near, best.views, self._most)
            if not other or other in self._finalists or not self._changed(self._edition, other):
                return
            log.info("Nothing is fair for both players yet. Trying a fix that lies between them.")
            self._prove(other, derived_seed(self._job.seed, attempt))  # earlier proofs chose it

    def _prepare(self) -> None:
        job, settings = self._job, self._job.runner.settings
        job.folder.check_room(files=possible_files(self._most))
        job.runner.check(self._plans(self._edition, self._learned, 1, "check").values())
        if settings.seconds and not job.request.games and not job.folder.is_resumed:
            scale = settings.seconds / job.runner.estimate(self._work(kept_only=False)).seconds
            self._games = min(max(round(scale * self._games), 1), MOST_GAMES // ALL_TRIES)
            job.settle_games(self._games)
        if self._is_new():
            plans = job.adapter(
                list(self._plans(self._edition, self._learned, 1, "adapt").values())
            )
            self._learned = self._learned.with_networks(plans[0].bots[0].networks)
        if settings.dry_run:
            log.info(f"This assumes {USUAL_FINALISTS} finalists, among them 'change nothing'.")
            whole, kept = (job.runner.estimate(self._work(only)) for only in (False, True))
            raise DryRun(replace(kept, games=whole.games, seconds=whole.seconds))

    def _is_new(self) -> bool:
        """To the players, apart from the values that may move: only finalists train on those."""
        usual = built_in_edition(self._edition.game).flat
        movable = [key for lever in self._levers for key in lever.keys]
        back = {k: v for k, v in usual.items() if any(overlap(k, key) for key in movable)}
        edition = self._edition
        with suppress(InputError):
            edition = edition.changed(back)
        return not all(is_familiar(network, edition) for network in self._learned.networks)

    def _work(self, kept_only: bool) -> list[tuple[Plan, int]]:
        """What the study will play if it goes as most do."""
        networks, edition = self._learned.networks, self._edition
        proof = [
            plan for own in self._proof(edition, networks, 0).values() for plan in own.values()
        ]
        work = [(plan, plan.games) for plan in proof] * USUAL_FINALISTS
        if kept_only:
            return work
        tries = self._try_share * (len(self._levers) + USUAL_TRIES)
        plans = self._plans(edition, self._learned, tries + DRAWN * EDITIONS * USUAL_FINALISTS, "")
        training = TRAINING * TRAINING_COST * self._games * len(networks) * USUAL_FINALISTS
        return [*work, *((p, p.games) for p in plans.values()), (proof[0], round(training))]

    @property
    def _try_share(self) -> float:
        """Many arms and values get fewer games each."""
        plans = self._plans(self._edition, self._learned, 1, "").values()
        size = sum(plan.games for plan in plans) / self._games / len(self._job.request.players)
        return min(TRY, ALL_TRIES / size / (len(self._levers) + 2 * USUAL_TRIES))

    def _plans(self, edition: Edition, bot: Bot, share: float, purpose: str) -> dict[str, Plan]:
        games, seed = math.ceil(share * self._games), derived_seed(self._job.seed, purpose)
        return plans_of(self._contests, edition, bot, games, seed)

    def _changed(self, edition: Edition, steps: Steps) -> Edition | None:
        with suppress(InputError):  # the values do not suit each other
            changed = with_steps(edition, self._levers, steps)
            for plan in self._plans(changed, self._learned, 1, "check").values():
                plan.game.pack(changed.values, plan.players, plan.restrictions)
            return changed
        return None

    def _measure(self, candidates: Sequence[Steps]) -> list[Tried | None]:
        editions, share = [self._changed(self._edition, s) for s in candidates], self._try_share
        plans = [
            self._plans(each, self._scout, share, "search") if each else {} for each in editions
        ]
        return self._tries.measure(plans)

    def _prove(self, steps: Steps, seed: int) -> list[StoredNetwork]:
        """Return the networks that were trained for it."""
        job, edition = self._job, with_steps(self._edition, self._levers, steps)
        moved = {lever.name: n for lever, n in zip(self._levers, steps, strict=True) if n}
        log.info(f"Confirming: {rule_text(self._edition, moved)}")
        for lever, step in zip(self._levers, steps, strict=True):
            if step and step == lever.most:
                log.info(f"{lever.name} is at its upper bound, which --change can raise.")
        networks = self._trained(edition)
        mark = _digest([each.digest for each in networks], moved, *{seed} - {job.seed})
        proof = self._proof(edition, networks, seed)
        folders = {j: {n: run_name(mark, j, n) for n in own} for j, own in proof.items()}
        fix = Fix(steps=moved, runs=folders, helps=self._helps(steps))
        job.record.fixes.append(fix)
        self._finalists.append(steps)
        self._runs |= job.runner.play({folders[j][n]: proof[j][n] for j in proof for n in proof[j]})
        if job.runner.stopped:
            raise Stopped
        return networks

    def _proof(
        self, edition: Edition, networks: Sequence[StoredNetwork], seed: int
    ) -> dict[str, dict[str, Plan]]:
        """The trained players always play plain games too, which show what else moved."""
        trained, searcher = (bot.with_networks(networks) for bot in (self._learned, self._searcher))
        seats = [dealt_contests(edition, players)[0] for players in self._job.request.players]
        judges = {
            TRAINED: ([*seats, *self._contests], edition, trained, self._games),
            SEARCH: (self._contests, edition, searcher, math.ceil(SEARCHER * self._games)),
        }
        return {judge: plans_of(*own, derived_seed(seed, judge)) for judge, own in judges.items()}

    def _trained(self, edition: Edition) -> list[StoredNetwork]:
        job, counts, starts = self._job, self._job.request.players, self._learned.networks
        games = math.ceil(TRAINING * self._games)
        keys = [_digest(start.digest, edition.to_json(), games) for start in starts]
        if job.record.adapted.keys() >= set(keys):
            return [job.stored_network(job.record.adapted[key]) for key in keys]
        job.runner.begin()
        if not job.runner.has_time():
            raise Stopped
        curriculum, seed = Curriculum((edition,), counts), derived_seed(job.seed, "training")
        if not all(contest.is_dealt for contest in self._contests):
            curriculum = Curriculum.around([edition], counts, games)  # it practises arms
        courses = [Course(curriculum, games, seed, start, may_scout=False) for start in starts]
        with job.runner.clocked() as progress:
            unsaved = [Checkpoint() for _ in courses]
            networks = train_together(courses, unsaved, job.runner.settings, progress)
        job.runner.games_added += games * len(starts)
        for network in networks:
            job.folder.keep(network)
        job.folder.save()  # the weights, before the record names them
        job.record.adapted.update(zip(keys, (each.to_json() for each in networks), strict=True))
        job.folder.save()
        return networks

    def _helps(self, steps: Steps) -> tuple[int, int] | None:
        """The same steps are taken from each plausible edition's own values."""
        if not any(steps) or not Sampler(self._edition).unknowns:
            return None
        drawn = plausible_editions(self._edition, derived_seed(self._job.seed, "editions"))
        plans = [
            self._plans(each, self._learned, DRAWN, f"edition {number}") if each else {}
            for number, edition in enumerate(islice(drawn, EDITIONS))
            for each in (edition, self._changed(edition, steps))
        ]
        found = self._tries.measure(plans)
        gaps = [self._search.gaps(each.rates).sum() if each else math.inf for each in found]
        return int(np.less(gaps[1::2], gaps[::2]).sum()), EDITIONS


def _digest(*about: object) -> str:
    return hashlib.sha256(json.dumps(about).encode()).hexdigest()[:10]
