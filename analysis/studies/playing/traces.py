"""Plays some stored games again, for what their rows do not show."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.replays.extract import sampled_ids
from analysis.studies.replays.recorded import replaying_worker
from simulator.declaration.board_game import Habit, Restriction
from simulator.engine.interface import Position, apply, legal_moves
from simulator.engine.kernels import bound
from simulator.engine.records import Array, Int32, Int64, Record, zeros
from simulator.play.loop import Batch, start_game
from simulator.play.trace import Trace, trace_game
from simulator.runs.run_folder import Run

TRACED_GAMES = 200  # of one run
MIN_KEPT = 0.9  # the share of games in which free players should keep to a rule unasked
MIN_APPLIES = 0.25  # a rule that comes up in a smaller share of games says too little
# Games go several ways if a main source's median points are below this share of its mean.
MIN_MEDIAN_SHARE = 0.5


class UsualGame(NamedTuple):
    totals: dict[str, list[int]]  # by milestone and round
    source: tuple[str, float] | None  # as in `PlayingLayout.main_sources`


def usual_game(run: Run, rounds: int) -> UsualGame:
    """The tested player's median total of each milestone, at the end of each round.

    What happens later counts for the last round.
    """
    game, worker = run.plan.game, replaying_worker(run)
    traces = [trace_game(worker, game_id) for game_id in sampled_ids(run, TRACED_GAMES, 0)]
    traces, source = _main_way(run, traces)
    positions, moves = [], []
    for trace in traces:
        before = trace.positions.raw[:-1]
        is_own = before["seat"] == trace.rows["tested"].argmax()
        positions.append(before[is_own])
        moves.append(trace.moves[is_own])
    games, own = np.repeat(range(len(moves)), list(map(len, moves))), np.concatenate(positions)
    events = game.event_columns(run.plan.edition.cards, own, np.concatenate(moves))
    usual = {}
    for each in game.guide.milestones:
        is_one = events["event"] == each.event
        is_one &= events[each.column] == each.value if each.value else True
        counts = np.zeros((len(traces), rounds), int)
        np.add.at(counts, (games[is_one], own["round"][is_one].clip(1, rounds) - 1), 1)
        so_far = np.quantile(counts.cumsum(axis=1), 0.5, axis=0, method="lower")
        usual[each.singular] = so_far.tolist()
    return UsualGame(usual, source)


def _main_way(run: Run, traces: list[Trace]) -> tuple[list[Trace], tuple[str, float] | None]:
    """All the games or, if they go several ways, those of the way that brings most points.

    If 45% of the players sell to many customers and the rest to none, the median player sells
    nothing, however much the mean player scores there. A way is a player's largest source.
    """
    sources = list(run.plan.game.score_categories)
    outcome = Outcome.of(run).read(*sources)
    means = np.array([outcome.mean(source).value for source in sources])
    rows = np.concatenate([trace.rows[trace.rows["tested"]] for trace in traces])
    points = np.column_stack([rows[source] for source in sources])
    is_usual = np.quantile(points, 0.5, axis=0, method="lower") >= MIN_MEDIAN_SHARE * means
    if is_usual[means.argsort()[-2:]].all():  # the page names a plan's two main sources
        return traces, None
    ways = points.argmax(axis=1)
    main = np.bincount(ways, weights=points.max(axis=1)).argmax()
    kept = [trace for trace, way in zip(traces, ways, strict=True) if way == main]
    return kept, (sources[main], len(kept) / len(traces))


class _Audit(Record):
    """One game, and how one player's free choices in it stand to a rule."""

    game_id: Int64
    length: Int64
    applied: Int32  # the decisions at which the rule would have taken a choice away
    broken: Int32  # those at which it would have taken away the move that was made


class FreeChoices:
    """Some games of a plain run, to see how often free players keep to a rule of thumb."""

    def __init__(self, run: Run) -> None:
        plan, worker, ids = run.plan, replaying_worker(run), sampled_ids(run, TRACED_GAMES, 0)
        played = [worker.moves_of(game_id)[0] for game_id in ids]
        self._pack = partial(plan.game.pack, plan.edition.values, plan.players)
        self._batch, self._free = worker.batch, self._pack([])
        self._room = zeros(plan.game.position, 1)  # compiled code allocates nothing
        self._moves = Array[int](np.concatenate(played).astype(np.int32))
        self._audits = zeros(_Audit, len(ids))
        self._audits.raw["game_id"], self._audits.raw["length"] = ids, list(map(len, played))

    def best_value(self, habit: Habit) -> tuple[str, float] | None:
        """The value that fits the players' choices, and the share of games that keep to it.

        It is the strictest that they mostly keep to, or failing that the one they keep to most.
        """
        table = pd.DataFrame([self._audit(habit, value) for value in habit.advice])
        table = table[table["applies"] >= MIN_APPLIES]
        if table.empty:
            return None
        table = table.assign(strictness=table["decisions"] * (table["kept"] >= MIN_KEPT))
        best = table.sort_values(["strictness", "kept"], ascending=False, kind="stable").iloc[0]
        return best["value"], float(best["kept"])

    def _audit(self, habit: Habit, value: str) -> dict[str, Any]:
        ruled = self._pack([Restriction("force", habit.name, value)])
        arguments = self._batch, self._room, self._free, ruled, self._moves, self._audits
        bound(_audit_games, arguments)()
        applied, broken = self._audits.raw["applied"], self._audits.raw["broken"]
        shares = {"applies": (applied > 0).mean(), "kept": (broken == 0).mean()}
        return {"value": value, "decisions": applied.sum(), **shares}


def _audit_games(
    batch: Batch,
    room: Array[Position],
    free: Any,
    ruled: Any,
    moves: Array[int],
    audits: Array[_Audit],
) -> None:
    """Make each game's moves again, and compare what is on offer with and without the rule."""
    start = 0
    for number in range(len(audits)):
        room[0] = batch.blank_position
        game, audit, offered = room[0], audits[number], batch.moves
        audit.applied = audit.broken = 0
        start_game(batch, game, ruled, audit.game_id)
        for index in range(start, start + audit.length):
            legal_moves(game, free, offered)
            choices, is_left = offered.count, False
            legal_moves(game, ruled, offered)
            for place in range(offered.count):
                is_left |= offered.items[place] == moves[index]
            audit.applied += int(offered.count < choices)
            audit.broken += int(not is_left)
            apply(game, free, moves[index], batch.luck)
        start += audit.length
