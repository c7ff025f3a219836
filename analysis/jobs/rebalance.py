"""Searches for fixes, and has each finalist's own players judge it on fresh seeds."""

import logging
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from analysis import defaults
from analysis.jobs.job import StudyJob
from analysis.report.house_rules import rule_text
from analysis.report.names import fix_files
from analysis.requests import RebalanceRequest
from analysis.studies.experiments.layout import derived_seed, run_name, short_digest
from analysis.studies.experiments.tries import Stopped, Try, measure
from analysis.studies.rebalancing.proof import (
    FAIR,
    SEARCH,
    TRAINED,
    Finalist,
    finalists_of,
    recommended,
)
from analysis.studies.rebalancing.search import FixSearch, MeasuredRates
from analysis.studies.rebalancing.targets import dealt_targets, plans_of, targets_of
from analysis.studies.rebalancing.tunables import (
    Steps,
    TunableValue,
    seat_of,
    tunables_of,
    with_steps,
)
from analysis.studies.record import Fix
from analysis.words import counted
from simulator.editions.edition import Edition
from simulator.editions.plausible import plausible_editions
from simulator.editions.ranges import Sampler
from simulator.errors import InputError
from simulator.play.plan import MAX_GAMES, Plan
from simulator.players.bots import Bot
from simulator.runs.run_folder import Run
from simulator.runs.runner import DryRun
from simulator.runs.settings import WHOLE
from simulator.training.changes import largest_bonus

# The default --games, as a share of the games that `train` plays by default.
USUAL_SHARE = 1 / 40
# Games, as multiples of --games: a plain run of one try, of the searching judge and of a drawn
# edition, and all the tries of one player count.
TRY, SEARCHER, DRAWN, ALL_TRIES = 0.6, 0.12, 0.1, 55
EDITIONS = 20  # the plausible editions in which a fix is tested
MAX_EXTRA_FINALISTS = 2  # tried while no finalist is fair
# For estimates of time: the usual number of tries besides each value's first, and of finalists.
USUAL_TRIES, USUAL_FINALISTS = 8, 3
log = logging.getLogger("analysis")


def rebalance(job: StudyJob[RebalanceRequest]) -> list[Finalist]:
    """The finalists whose proof is complete. Their files are written unless a signal came."""
    study = _Rebalancing(job)
    with suppress(Stopped):
        study.carry_out()
    finalists = study.finalists()
    if finalists and not job.runner.interrupted:
        from analysis.report.fixes_page import files_of  # matplotlib is slow to import

        job.folder.publish(files_of(finalists, {job.folder.path: job.record.command}))
    return finalists


class _Rebalancing:
    def __init__(self, job: StudyJob[RebalanceRequest]) -> None:
        request, edition = job.request, job.edition
        if job.runner.settings.shard != WHOLE:
            raise InputError("Each try of rebalance builds on the last, so it cannot have --shard.")
        if not job.record.has_practice:
            raise InputError(
                "This rebalance was made by villagesim 0.2.0, whose way of training players has "
                "been replaced. Its results can be read, but only that version can add to them."
            )
        if not request.margin:
            raise InputError("No gap is under a --margin of 0.")
        self._job, self._edition = job, edition
        self._targets = targets_of(edition, request.focus, request.players)
        self._tunables = tunables_of(edition, request.change, self._targets)
        self._most = min(request.most_changes, len(self._tunables))
        self._learned, self._searcher = job.bots(["learned", defaults.SEARCHER])
        usual = round(USUAL_SHARE * edition.game.training.games)
        self._games = request.games or usual
        if job.stored and not getattr(job.stored.request, "games", None) and self._games < usual:
            raise InputError(
                f"The stored rebalance has --games {usual:,}, not {self._games:,}. "
                "It can only grow."
            )
        self._runs: dict[str, Run] = {}
        self._search = FixSearch(self._tunables, self._targets, job.margin.fraction, self._measure)
        self._finalists: list[Steps] = []

    def finalists(self) -> list[Finalist]:
        return finalists_of(self._job.record, self._targets, self._runs, self._job.runner.stopped)

    def carry_out(self) -> None:
        self._prepare()
        self._job.record.fixes = []
        self._prove(self._search.nothing, self._job.seed)
        if self.finalists()[0].verdict == FAIR:
            return
        log.info(f"Searching {counted(len(self._tunables), 'value')}.")
        for steps in list(self._search.fixes(self._most)):
            self._prove(steps, self._job.seed)
        for attempt in range(1, 1 + MAX_EXTRA_FINALISTS):
            if (best := recommended(self.finalists())).verdict == FAIR:
                return
            near = tuple(best.fix.steps.get(tunable.name, 0) for tunable in self._tunables)
            other = self._search.compromise(near, best.views, self._most)
            if not other or other in self._finalists or not self._changed(self._edition, other):
                return
            log.info("Nothing is fair for both players yet. Trying a fix that lies between them.")
            # The earlier proofs chose this fix, so it needs a fresh seed.
            self._prove(other, derived_seed(self._job.seed, attempt))

    def _prepare(self) -> None:
        job, settings = self._job, self._job.runner.settings
        job.folder.check_room(files=fix_files(self._most))
        job.runner.check(self._plans(self._edition, self._learned, 1, "check").values())
        if settings.seconds and not job.request.games and not job.folder.is_resumed:
            scale = settings.seconds / job.runner.estimate(self._work(kept_only=False)).seconds
            self._games = min(max(round(scale * self._games), 1), MAX_GAMES // ALL_TRIES)
            job.settle_games(self._games)
        self._try(self._edition, 1, "")  # the players practise before anything is written
        if settings.dry_run:
            log.info(f"This assumes {USUAL_FINALISTS} finalists, among them 'change nothing'.")
            whole, kept = (job.runner.estimate(self._work(only)) for only in (False, True))
            raise DryRun(replace(kept, games=whole.games, seconds=whole.seconds))

    def _work(self, kept_only: bool) -> list[tuple[Plan, int]]:
        """The plans and games of a typical study, or only those that it stores, for an estimate."""
        edition = self._edition
        proof = [plan for own in self._proof(edition, 0).values() for plan in own.values()]
        work = [(plan, plan.games) for plan in proof] * USUAL_FINALISTS
        if kept_only:
            return work
        tries = self._try_share * (len(self._tunables) + USUAL_TRIES)
        plans = self._plans(edition, self._learned, tries + DRAWN * EDITIONS * USUAL_FINALISTS, "")
        return [*work, *((plan, plan.games) for plan in plans.values())]

    @property
    def _try_share(self) -> float:
        """The games of one try, as a multiple of --games.

        It shrinks with the number of arms and values.
        """
        plans = self._plans(self._edition, self._learned, 1, "").values()
        size = sum(plan.games for plan in plans) / self._games / len(self._job.request.players)
        return min(TRY, ALL_TRIES / size / (len(self._tunables) + 2 * USUAL_TRIES))

    def _plans(self, edition: Edition, bot: Bot, share: float, purpose: str) -> dict[str, Plan]:
        games, seed = math.ceil(share * self._games), derived_seed(self._job.seed, purpose)
        return plans_of(self._targets, edition, bot, games, seed)

    def _changed(self, edition: Edition, steps: Steps) -> Edition | None:
        """The edition with a fix, or None if the engine would refuse its values."""
        with suppress(InputError):
            changed = with_steps(edition, self._tunables, steps)
            for plan in self._plans(changed, self._learned, 1, "check").values():
                plan.game.pack(changed.values, plan.players, plan.restrictions)
            return changed
        return None

    def _measure(self, candidates: Sequence[Steps]) -> list[MeasuredRates | None]:
        editions, share = [self._changed(self._edition, s) for s in candidates], self._try_share
        return self._rates([self._try(each, share, "search") for each in editions])

    def _rates(self, candidates: Sequence[Mapping[str, Plan]]) -> list[MeasuredRates | None]:
        """Each candidate's win rates, from its plans. An invalid candidate has none."""
        wanted = [pair for target in self._targets for pair in target.measures]
        tries = [Try(plans[run], factor) for plans in candidates if plans for run, factor in wanted]
        found = iter(measure(self._job.runner, self._job.record, tries))
        return [
            MeasuredRates(*np.hstack([*islice(found, len(wanted))])) if plans else None
            for plans in candidates
        ]

    def _try(self, edition: Edition | None, share: float, purpose: str) -> dict[str, Plan]:
        """The plans of one try.

        They use the unchanged edition's players: only a finalist gets its own.
        """
        plans = self._plans(edition, self._learned, share, purpose) if edition else {}
        return self._job.players.seat(plans, self._edition)

    def _prove(self, steps: Steps, seed: int) -> None:
        """Make a fix a finalist: its own players, and the search, play it into stored runs."""
        job, edition = self._job, with_steps(self._edition, self._tunables, steps)
        moved = {tunable.name: n for tunable, n in zip(self._tunables, steps, strict=True) if n}
        log.info(f"Confirming: {rule_text(self._edition, moved)}")
        for tunable, step in zip(self._tunables, steps, strict=True):
            if step and step == tunable.most:
                log.info(f"{tunable.name} is at its upper bound, which --change can raise.")
        job.runner.begin()
        if not job.runner.has_time():
            raise Stopped
        # A fix and "change nothing" get equal practice, as they do under `compare`.
        if any(steps):
            is_matched = job.players.need_short_practice(self._edition)
        else:
            is_matched = not all(map(self._is_bonus, self._tunables))
        proof = {
            judge: job.players.seat(plans, is_matched=is_matched)
            for judge, plans in self._proof(edition, seed).items()
        }
        mark = short_digest(moved, seed)[:10]
        folders = {j: {n: run_name(mark, j, n) for n in own} for j, own in proof.items()}
        fix = Fix(steps=moved, runs=folders, helps=self._helps(steps))
        job.record.fixes.append(fix)
        self._finalists.append(steps)
        self._runs |= job.runner.play({folders[j][n]: proof[j][n] for j in proof for n in proof[j]})
        if job.runner.stopped:
            raise Stopped

    def _is_bonus(self, tunable: TunableValue) -> bool:
        game, key = self._edition.game, tunable.keys[0]
        return bool(seat_of(self._edition, key) or largest_bonus(game, key))

    def _proof(self, edition: Edition, seed: int) -> dict[str, dict[str, Plan]]:
        """A finalist's plans, by judge.

        The trained players always play plain games too, which show what else moved.
        """
        seats = [dealt_targets(edition, players)[0] for players in self._job.request.players]
        judges = {
            TRAINED: ([*seats, *self._targets], edition, self._learned, self._games),
            SEARCH: (self._targets, edition, self._searcher, math.ceil(SEARCHER * self._games)),
        }
        return {judge: plans_of(*own, derived_seed(seed, judge)) for judge, own in judges.items()}

    def _helps(self, steps: Steps) -> tuple[int, int] | None:
        """In how many plausible editions the same steps narrow the gaps, and out of how many."""
        if not any(steps) or not Sampler(self._edition).unknowns:
            return None
        drawn = plausible_editions(self._edition, derived_seed(self._job.seed, "editions"))
        plans = []
        for number, edition in enumerate(islice(drawn, EDITIONS)):
            tables = self._try(self._edition, DRAWN, f"edition {number}")
            on_drawn = self._job.players.on_drawn
            before = {n: on_drawn(table, {n: edition})[n] for n, table in tables.items()}
            changed = self._changed(edition, steps)
            after = {n: replace(plan, edition=changed) for n, plan in before.items() if changed}
            plans += [before, after]
        found = self._rates(plans)
        gaps = [self._search.gaps(each.rates).sum() if each else math.inf for each in found]
        return int(np.less(gaps[1::2], gaps[::2]).sum()), EDITIONS
