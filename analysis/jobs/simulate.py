"""`simulate`: one run. It is resumed or repeated from the plan in its manifest."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from analysis.jobs.job import Job
from analysis.jobs.players import unpractised
from analysis.requests import SimulateRequest
from simulator.editions.loading import load_edition
from simulator.files.short_names import short_name
from simulator.games import find_game
from simulator.play.plan import Plan
from simulator.players.bots import as_stored, parse_bots
from simulator.runs.output import OutputFolder
from simulator.runs.run_folder import Run, is_run
from simulator.runs.runner import Progress, Runner
from simulator.text.keys import parse_setting
from simulator.training.practice import Practice


class SimulateJob(Job[SimulateRequest]):
    def __init__(self, options: Mapping[str, Any], progress: Progress | None = None) -> None:
        super().__init__(SimulateRequest, options)
        is_resumed = self._settings.resume and self._out and is_run(self._out)
        source = self._out if is_resumed else self._repeat
        stored = Run.described(source) if source else None
        by_clock = self._settings.seconds is not None and "games" not in self._given
        if by_clock and stored and is_resumed:
            # For an unfinished run, the time only limits the games that remain.
            by_clock = Run.inspect(stored.path).is_complete
        settings = self._settings_with(stored.shard if stored else None, by_clock, extend_only=True)
        self._practice = Practice(self.request.practice)
        self._keeps_players = False
        if stored:
            plan = _changed(stored.plan, self._given)
            old, is_asked = stored.plan, "practice" in self._given
            is_same = (plan.edition.values, plan.players) == (old.edition.values, old.players)
            self._keeps_players = bool(is_resumed) or (is_same and not is_asked)
            plan = _with_stored_players(plan, old) if self._keeps_players else unpractised(plan)
        else:
            asked, edition = self.request, self.request.load_edition()
            bots = parse_bots(edition.game, asked.bots)
            plan = Plan.for_table(edition, asked.players, bots, asked.games, asked.seed)
        if not stored or "bots" in self._given:
            plan = plan.without_paths()
        self.plan = plan
        self._forget_edition_paths()
        self.drawn_seed = None if stored or "seed" in self._given else plan.seed
        facts = {"players": plan.players, "games": plan.games, "seed": plan.seed}
        self.request = self.request.model_copy(update=facts | {"bots": (plan.seating,)})
        repeat = ["--repeat", short_name(self._repeat.resolve())] if self._repeat else []
        last = repeat + self._destination(settings.shard)
        command = self.request.command_line(self.request.given, last)
        self.runner = Runner(OutputFolder(self._out, settings), command, progress)
        self._progress = progress or Progress()

    def play(self) -> Run:
        plan, runner = self.plan, self.runner
        if not self._keeps_players:
            runner.check([plan])
            about = plan.edition, plan.players, runner.settings, self._progress
            plan = replace(plan, bots=tuple(self._practice.bots(plan.bots, *about)))
        return runner.play_one(plan)


def _changed(plan: Plan, given: Mapping[str, Any]) -> Plan:
    """A stored plan with the options that were given. The files of the others are not read."""
    game = find_game(given.get("game", plan.game.name))
    if game is not plan.game or "edition" in given:
        plan = replace(plan, edition=load_edition(game, given.get("edition")))
    edition = plan.edition.changed(map(parse_setting, given.get("changes", ())))
    plan = replace(plan, edition=replace(edition, origins=(*plan.edition.origins, plan.edition)))
    players = given.get("players", plan.players)
    if "bots" in given or players != plan.players:
        bots = parse_bots(game, given["bots"]) if "bots" in given else plan.lineup[:1]
        plan = plan.with_lineup(bots, players)
    return replace(plan, games=given.get("games", plan.games), seed=given.get("seed", plan.seed))


def _with_stored_players(plan: Plan, stored: Plan) -> Plan:
    return replace(plan, bots=tuple(as_stored(plan.game, bot, stored.bots) for bot in plan.bots))
