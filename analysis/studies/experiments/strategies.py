"""Has the tested player follow a named strategy."""

from dataclasses import replace

from simulator.declaration.board_game import Factor, Strategy
from simulator.play.plan import Plan
from simulator.players.bots import Bot, parse_bot
from simulator.players.parameters import GENERAL

PLANS = Factor("plan", "plan", "plans", (), dealt=False, label=lambda values, name: name)


def is_general(bot: Bot) -> bool:
    """Whether it is plain `learned` or `heuristic`, whose named strategies are as quick to play."""
    return bot.spec.lower().removesuffix(f":{GENERAL}") in ("learned", "heuristic")


def strategies_of(table: Plan) -> tuple[Strategy, ...]:
    """The strategies to try, if every seat has one general player. A network knows a few more."""
    (bot, *others), game = table.bots, table.game
    if others or not is_general(bot):
        return ()
    return game.styles if bot.network else game.strategies


def with_strategy(plan: Plan, strategy: str) -> Plan:
    """The plan with its tested player following a strategy. A network takes that as an input."""
    tested, *others = plan.lineup
    if tested.network:
        is_plain = tested.spec.count(":") == bool(tested.iterations)
        spec = f"{tested.spec}:{strategy}" if is_plain else f"{tested.spec} (as {strategy})"
        tested = replace(tested, spec=spec, style=strategy)
    else:
        tested = parse_bot(plan.game, f"heuristic:{strategy}")
    return replace(plan.with_lineup([tested, *others]), rotated=True)
