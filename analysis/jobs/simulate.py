"""One run. Its manifest stores the request, as the plan that it gave."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from analysis.jobs.adapting import Adapter
from analysis.jobs.job import Job
from analysis.requests import SimulateRequest
from simulator.editions.loading import load_edition
from simulator.files.short_names import are_namesakes, short_name
from simulator.games import find_game
from simulator.play.plan import Plan
from simulator.players.bots import Bot, parse_bots
from simulator.runs.output import OutputFolder
from simulator.runs.run_folder import Run, is_run
from simulator.runs.runner import Progress, Runner
from simulator.text.keys import parse_setting


class SimulateJob(Job[SimulateRequest]):
    def __init__(self, options: Mapping[str, Any], progress: Progress | None = None) -> None:
        super().__init__(SimulateRequest, options)
        is_resumed = self._settings.resume and self._out and is_run(self._out)
        source = self._out if is_resumed else self._repeat
        stored = Run.described(source) if source else None
        by_clock = self._settings.seconds is not None and "games" not in self._given
        if by_clock and stored and is_resumed:
            by_clock = Run.inspect(stored.path).is_complete  # else the time only limits the rest
        settings = self._settled(stored.shard if stored else None, by_clock, extend_only=True)
        if stored:
            plan = _changed(stored.plan, self._given)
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
        if not is_resumed:
            self.runner.prepare = Adapter(self.runner.folder, {}, progress)


def _changed(plan: Plan, given: Mapping[str, Any]) -> Plan:
    """A stored plan with the options that were given. The files of the others are not read."""
    game = find_game(given.get("game", plan.game.name))
    if game is not plan.game or "edition" in given:
        plan = replace(plan, edition=load_edition(game, given.get("edition")))
    plan = replace(plan, edition=plan.edition.changed(map(parse_setting, given.get("changes", ()))))
    players = given.get("players", plan.players)
    if "bots" in given or players != plan.players:
        bots = parse_bots(game, given["bots"]) if "bots" in given else plan.lineup[:1]
        bots = [_as_stored(bot, plan) for bot in bots]
        plan = plan.with_lineup(bots, players)
    return replace(plan, games=given.get("games", plan.games), seed=given.get("seed", plan.seed))


def _as_stored(bot: Bot, plan: Plan) -> Bot:
    """A player that is named again is the one that was adapted for the run."""
    for stored in plan.bots:
        start = stored.network and stored.network.trained.start
        if are_namesakes([stored.spec], [bot.spec]) and bot.network and start == bot.network.digest:
            return replace(stored, spec=bot.spec)
    return bot
