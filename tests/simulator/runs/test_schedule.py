"""The schedule and the writer, with a pretended pool and clock."""

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.play.worker import Worker
from simulator.runs.chunks import gaps
from simulator.runs.local import to_parquet
from simulator.runs.run_folder import Run
from simulator.runs.schedule import Schedule, Task, WorkPiece
from simulator.runs.settings import Shard
from simulator.runs.writer import RunWriter


class FakePool:
    threads = 2

    def __init__(self):
        self.now, self.seconds_per_game, self.stopped = 1.0, 0.001, False

    def submit(self, plan, ids):
        return FakePromise(self, ids)

    def stop(self):
        self.stopped = True


class FakePromise:
    def __init__(self, pool, ids):
        self.pool, self.ids = pool, ids

    def result(self, timeout):
        ids = self.ids[: len(self.ids) // 2] if self.pool.stopped else self.ids
        seconds = len(ids) * self.pool.seconds_per_game
        self.pool.now += seconds / self.pool.threads
        return WorkPiece(ids, seconds, None)


@pytest.fixture
def pool(monkeypatch):
    pool = FakePool()
    monkeypatch.setattr("time.monotonic", lambda: pool.now)
    return pool


def ids_played(task, results):
    return [game for each, piece in results if each is task for game in piece.ids]


def test_tasks_advance_in_proportion_in_pieces_of_a_second(pool, make_plan):
    tasks = [Task(make_plan(games=games), [range(games)]) for games in (10**6, 3 * 10**6)]
    results = list(islice(Schedule(pool, tasks).pieces(), 400))
    small, large = (len(ids_played(task, results)) for task in tasks)
    assert large / small == pytest.approx(3, rel=0.03)
    assert max(piece.seconds for _, piece in results) == pytest.approx(1, rel=0.01)


def test_an_early_stop_finds_the_first_tasks_as_far_on_as_the_others(pool, make_plan):
    tasks = [Task(make_plan(games=1000), [range(1000)]) for _ in range(40)]
    results = list(Schedule(pool, tasks).pieces(lambda: pool.now > 8))
    played = [len(ids_played(task, results)) for task in tasks]
    assert 250 <= min(played) <= max(played) < 700


def test_a_halt_keeps_ended_games_only_as_far_as_there_is_no_gap(pool, make_plan):
    task = Task(make_plan(games=10**6), [range(10**6)])
    results = list(Schedule(pool, [task]).pieces(lambda: pool.now > 10))
    played = ids_played(task, results)
    assert played == list(range(len(played)))
    assert len(results[-1][1].ids) == 500


@pytest.mark.parametrize("seconds_per_game", [0.001, 0.3])
def test_a_time_limit_ends_on_whole_blocks(pool, make_plan, seconds_per_game):
    pool.seconds_per_game = seconds_per_game
    plans = [make_plan(players, games=10**6, rotated=True) for players in (2, 3, 4)]
    tasks = [Task(plan, [range(plan.games)]) for plan in plans]
    schedule = Schedule(pool, tasks, seconds=60)
    results = list(schedule.pieces())
    assert all(len(ids_played(task, results)) % task.plan.block_size == 0 for task in tasks)
    assert 60 <= schedule.elapsed < 66


def test_slow_games_are_gathered_for_two_seconds(pool, make_plan, tmp_path):
    plan = make_plan()
    writer = RunWriter(Run.new(tmp_path, plan, ""))
    for game in range(7):
        writer.add(range(game, game + 1), to_parquet(plan, Worker(plan).play(game, 1)))
        pool.now += 0.7
        writer.flush_if_due()
    assert [chunk.ids for chunk in Run.open(tmp_path).sound] == [range(3), range(3, 6)]


@given(st.integers(1, 500), st.integers(1, 16), st.integers(1, 40))
def test_shards_tile_a_plan_with_whole_blocks(games, block, total):
    parts = [Shard(number, total).part_of(games, block) for number in range(1, total + 1)]
    assert [game for part in parts for game in part] == list(range(games))
    assert all(part.start % block == 0 for part in parts if part)


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(1, 9))))
def test_gaps_are_what_nothing_covers(spans):
    covered = [range(start, start + length) for start, length in sorted(spans)]
    expected = [n for n in range(5, 35) if not any(n in ids for ids in covered)]
    assert [n for gap in gaps(range(5, 35), covered) for n in gap] == expected
