"""Retunes the players for a baseline and every arm, with equal budgets and one seed."""

import hashlib
import json
import logging
from collections.abc import Mapping
from dataclasses import replace

from analysis.studies.experiments.layout import derived_seed
from analysis.studies.record import Json
from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.players.bots import Bot
from simulator.players.packed import Method
from simulator.runs.runner import Runner
from simulator.training.fitting import refit

log = logging.getLogger("analysis")


def refitted(
    runner: Runner, plans: Mapping[str, Plan], budget: int, kept: dict[str, Json]
) -> dict[str, Plan]:
    """Where an arm binds the tested player, that one is retuned; otherwise the whole table.

    `kept` is where the study's record has the players that are retuned already.
    """
    for plan in plans.values():
        if not any(bot.parameters for bot in _to_retune(plan)):
            who = ", ".join(dict.fromkeys(bot.spec for bot in _to_retune(plan)))
            raise InputError(f"--refit tunes a player's weights, and {who} has none.")
    if runner.settings.dry_run:
        log.info(f"Not counted: about {budget * len(plans):,} games to retune the players.")
        return dict(plans)
    runner.check(plans.values())
    runner.folder.begin()  # so that a player, once retuned, survives an interruption

    def retuned(plan: Plan, bot: Bot) -> Bot:
        about = json.dumps([bot.spec, replace(plan, games=1).to_json()]).encode()
        if (key := hashlib.sha256(about).hexdigest()[:16]) not in kept:
            kept[key] = _fit(plan, bot, budget, runner.settings.workers)
            runner.folder.save()
        return Bot.from_json(plan.game, kept[key])

    done = {}
    for number, (name, plan) in enumerate(plans.items(), start=1):
        log.info(f"Retuning for {name} ({number} of {len(plans)}).")
        chosen = _to_retune(plan)
        new = {bot.spec: retuned(plan, bot) for bot in chosen if bot.parameters}
        lineup = [new.get(bot.spec, bot) for bot in chosen] + plan.lineup[len(chosen) :]
        done[name] = plan.with_lineup(lineup)
    return done


def _to_retune(plan: Plan) -> list[Bot]:
    return plan.lineup[:1] if plan.rotated else plan.lineup


def _fit(plan: Plan, bot: Bot, budget: int, workers: int | None) -> Json:
    assert bot.parameters
    # A search is too slow to retune against, so the player's own first weights stand in for it.
    stand_in = Bot(bot.spec, Method.HEURISTIC, parameters=bot.parameters)
    others = [plan.bots[index] for index in dict.fromkeys(plan.lineups[0][1:])]
    opponents = [stand_in if other.iterations else other for other in others]
    parameters = refit(
        plan.edition,
        bot.parameters,
        players=(plan.players,),
        games=budget,
        seed=derived_seed(plan.seed, "refit"),
        workers=workers,
        restrictions=plan.restrictions,
        opponents=opponents if plan.rotated else None,
    )
    return replace(bot, spec=f"{bot.spec} (refitted)", parameters=parameters).to_json()
