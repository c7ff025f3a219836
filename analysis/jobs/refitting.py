"""Retunes the players for a baseline and every arm, with equal budgets and one seed."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from analysis.jobs.job import StudyJob
from analysis.studies.experiments.layout import derived_seed, short_digest
from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.players.bots import Bot
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.config import Scenario, TrainConfig
from simulator.training.fitting import refit, without_search
from simulator.training.parallel import train_together
from simulator.training.recipes import FURTHER

log = logging.getLogger("analysis")


def refitted(job: StudyJob[Any], plans: Mapping[str, Plan], budget: int) -> dict[str, Plan]:
    """The plans with retuned players: the tested one if an arm binds it, or else all."""
    runner, kept = job.runner, job.record.refitted
    for plan in plans.values():
        if not any(map(_has_weights, _to_retune(plan))):
            who = ", ".join(dict.fromkeys(bot.spec for bot in _to_retune(plan)))
            raise InputError(f"--refit tunes a player's weights, and {who} has none.")
    if runner.settings.dry_run:
        log.info(f"Not counted: about {budget * len(plans):,} games to retune the players.")
        return dict(plans)
    runner.folder.begin()  # so that a player, once retuned, survives an interruption

    fresh: dict[str, Bot] = {}

    def retuned(plan: Plan, bot: Bot) -> Bot:
        if (key := short_digest(bot.spec, replace(plan, games=1).to_json())) not in kept:
            bot = _fit(plan, bot, budget, runner.settings)
        elif key not in fresh:
            bot = job.stored_bot(kept[key])
        # Until the bot is saved, only this object holds its weights.
        bot = fresh.setdefault(key, bot)
        kept[key] = bot.to_json()
        if bot.network:
            runner.folder.keep(bot.network)
        runner.folder.save()
        return bot

    done = {}
    for number, (name, plan) in enumerate(plans.items(), start=1):
        log.info(f"Retuning for {name} ({number} of {len(plans)}).")
        chosen = _to_retune(plan)
        new = {bot.spec: retuned(plan, bot) for bot in chosen if _has_weights(bot)}
        lineup = [new.get(bot.spec, bot) for bot in chosen] + plan.lineup[len(chosen) :]
        done[name] = plan.with_lineup(lineup)
    return done


def _has_weights(bot: Bot) -> bool:
    return bool(bot.parameters or bot.network)


def _to_retune(plan: Plan) -> list[Bot]:
    return plan.lineup[:1] if plan.rotated else plan.lineup


def _fit(plan: Plan, bot: Bot, budget: int, settings: Settings) -> Bot:
    bot.check_playable(plan.game)
    bot, seed = replace(bot, spec=f"{bot.spec} (refitted)"), derived_seed(plan.seed, "refit")
    others = [plan.bots[index] for index in dict.fromkeys(plan.lineups[0][1:])]
    opponents = tuple(map(without_search, others)) if plan.rotated else ()
    players, rules = (plan.players,), plan.restrictions
    if bot.parameters:
        fit = refit(plan.edition, bot.parameters, players, budget, seed, settings, rules, opponents)
        return replace(bot, parameters=fit)
    config = TrainConfig.of(
        (Scenario(plan.edition, plan.players, rules),),
        FURTHER.rate_scale,
        games=budget,
        seed=seed,
        start=bot.network,
        opponents=opponents,
        strategy=bot.style,
    )
    return bot.with_networks(train_together([config], settings, Progress()))
