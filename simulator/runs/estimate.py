"""What plans would cost, from a short trial."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from simulator.play.plan import MAX_GAMES, Plan
from simulator.play.worker import Worker
from simulator.runs.chunks import ENOUGH_GAMES, join
from simulator.runs.local import to_parquet
from simulator.runs.schedule import PIECE_SECONDS, Pool, Schedule, Task, WorkPiece, pace_key
from simulator.runs.writer import GATHER_SECONDS

TRIAL_SECONDS = 2.0


@dataclass(frozen=True)
class CostEstimate:
    plans: tuple[Plan, ...]
    games: int  # still to play
    threads: int
    seconds: float
    size: float  # bytes


def estimate(pool: Pool, work: Sequence[tuple[Plan, int]]) -> CostEstimate:
    """Estimate the cost of `work`: each plan, with the number of its games still to play."""
    trials = _try_out(pool, [plan for plan, games in work if games])
    seconds = size = 0.0
    sizes: dict[Hashable, tuple[int, float]] = {}  # slow to measure, and a study has many plans
    for plan, games in work:
        if games and (pieces := trials[key := pace_key(plan)]):
            pace = sum(piece.seconds for piece in pieces) / sum(len(piece.ids) for piece in pieces)
            seconds += games * pace / pool.threads
            per_file, per_game = sizes[key] = sizes.get(key) or _sizes(plan, pieces)
            gathered = min(ENOUGH_GAMES, GATHER_SECONDS * pool.threads / pace)
            files = math.ceil(games / max(1, gathered, PIECE_SECONDS / pace))
            size += files * per_file + games * per_game
    games = sum(games for _, games in work)
    return CostEstimate(tuple(plan for plan, _ in work), games, pool.threads, seconds, size)


def _try_out(pool: Pool, plans: Sequence[Plan]) -> dict[Hashable, list[WorkPiece[bytes]]]:
    """Play one plan of each pace for a moment, and for at least a game of every lineup."""
    kinds = {pace_key(plan): replace(plan, rotated=False, games=MAX_GAMES) for plan in plans}
    trials: dict[Hashable, list[WorkPiece[bytes]]] = {key: [] for key in kinds}
    for key, plan in kinds.items():
        schedule = Schedule(pool, [Task(plan, [range(plan.games)])], TRIAL_SECONDS / len(kinds))
        trials[key] += [piece for _, piece in filter(None, schedule.pieces())]
        played = sum(len(piece.ids) for piece in trials[key])
        schedule = Schedule(pool, [Task(plan, [range(played, len(plan.lineups))])])
        trials[key] += [piece for _, piece in filter(None, schedule.pieces())]
    return trials


def _sizes(plan: Plan, trial: list[WorkPiece[bytes]]) -> tuple[int, float]:
    """The bytes of an empty chunk, and of each game in it."""
    per_file = len(to_parquet(plan, Worker(plan).play(0, 0)))
    sample = sorted(trial, key=lambda piece: len(piece.ids))[-8:]
    rows = len(join([piece.content for piece in sample], plan.stamp)) - per_file
    return per_file, rows / sum(len(piece.ids) for piece in sample)
