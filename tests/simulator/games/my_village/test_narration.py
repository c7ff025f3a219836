import re
from collections import Counter
from itertools import groupby

import pytest

from simulator.declaration.narrator import Step
from simulator.engine.bundles import total
from simulator.games.my_village.rules.goods import stock_of
from simulator.play.trace import trace_game
from simulator.play.worker import Worker

AMOUNT = re.compile(r"[(,] ?([+-]\d+) (time|coin|story|horse|beer|plow|scroll|wagon|wild)")
ODD_EDITION = (
    "life_track=3",
    "players.*.rat_distance=4",
    "start_coins=9 9 9 9",
    "field.use_time=1",
)


@pytest.mark.parametrize("changes", [(), ODD_EDITION])
@pytest.mark.parametrize("players", [2, 4])
def test_what_is_told_adds_up_to_the_last_position(make_plan, players, changes):
    plan = make_plan(players, changes=changes)
    worker = Worker(plan)
    narrator = plan.game.narrator(plan.edition.values, worker.edition)
    for game_id in range(8):
        moves, games, _, _ = trace_game(worker, game_id, compiled=False)
        steps = [Step(games[n], move, games[n + 1]) for n, move in enumerate(moves.tolist())]
        told = [Counter() for _ in range(players)]
        for _, group in groupby(steps, lambda step: step.before.turns):
            turn = list(group)
            text, own = " ".join(narrator.turn(turn)), told[turn[0].before.seat]
            for amount, noun in AMOUNT.findall(text):
                own[noun if noun in ("time", "coin", "story") else "goods"] += int(amount)
            for amount, seat in re.findall(r"(\d+) from seat (\d)", text):
                told[int(seat) - 1]["story"] -= int(amount)
            own["deaths"] += text.count("passes away")
            assert text.count("passes away") == text.count("The rat")
        for seat, sums in enumerate(told):
            start, end = games[0].villages[seat], games[-1].villages[seat]
            assert sums == Counter(
                time=-end.time_paid,
                coin=end.coins - start.coins,
                story=end.tree + end.house,
                goods=total(stock_of(end)),
                deaths=end.deaths,
            )
