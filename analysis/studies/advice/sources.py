"""Positions and games, from a position file, a game file or a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from analysis.studies.replays.picks import pick_game
from analysis.studies.replays.recorded import checked_rows, replayable_run, replaying_worker
from simulator.advice.turns import Turn, turns_of
from simulator.errors import InputError
from simulator.files.reading import read_text, read_toml
from simulator.files.short_names import short_names, short_specs
from simulator.play.trace import trace_game
from simulator.state.game_file import GameFile, is_position
from simulator.state.state import State


@dataclass(frozen=True)
class GameHistory:
    title: str
    names: Sequence[str]  # of the players, by seat
    states: Sequence[State]  # before each move, and then the last
    moves: Sequence[str]

    @property
    def turn_starts(self) -> list[int]:
        """The index of each turn's first move. Turns are numbered as `replay` numbers them."""
        turns = groupby(range(len(self.moves)), lambda n: self.states[n].told_turn())
        return [next(places) for _, places in turns]


def open_game(path: Path, game_id: int | str | None = None) -> GameHistory:
    if path.is_dir():
        return _stored(path, "typical" if game_id is None else game_id)
    if game_id is not None:
        raise InputError(f"{path} is a file, so it has no game {game_id}. Name a run's folder.")
    game = GameFile(path).read()
    title, names = short_names([str(path)])[str(path)], short_specs(game.seats)
    moves = [entry.move for entry in game.entries]
    return GameHistory(title, [names[seat] for seat in game.seats], game.states, moves)


def open_position(
    source: State | Path, game_id: int | str | None = None, turn: int | None = None
) -> tuple[State, Turn | None]:
    """A position, with the turn that was played there if that is known."""
    if isinstance(source, State) or (not source.is_dir() and _is_position(source)):
        if turn is not None or game_id is not None:
            raise InputError("A position has no games or turns to choose from.")
        if isinstance(source, State):
            return source, None
        return State.from_text(read_text(source, "position")), None
    played = open_game(source, game_id)
    starts = played.turn_starts
    if turn is None and not source.is_dir():
        return played.states[-1], None
    if turn is None or not 1 <= turn <= len(starts):
        raise InputError(
            f"Give a --turn from 1 to {len(starts)}, as `villagesim replay` counts them."
        )
    first = starts[turn - 1]
    made, _ = next(turns_of(played.states[first:], played.moves[first:]))
    return played.states[first], made


def _is_position(path: Path) -> bool:
    return is_position(read_toml(path, "position or game"))


def _stored(path: Path, choice: int | str) -> GameHistory:
    run = replayable_run(path)
    plan, game_id, worker = run.plan, pick_game(run, choice), replaying_worker(run)
    trace = trace_game(worker, game_id, compiled=False)
    names = [plan.names[spec] for spec in checked_rows(run, trace.rows)["bot"].to_pylist()]
    luck, tested = worker.batch.luck, int(trace.rows["tested"].argmax())
    table = State(plan.edition, plan.players, luck, restrictions=plan.restrictions)
    states = [table.at(trace.positions[n], luck.key, tested) for n in range(len(trace.positions))]
    moves = [s.text_of(code) for s, code in zip(states, trace.moves.tolist(), strict=False)]
    return GameHistory(f"game {game_id} of seed {plan.seed}", names, states, moves)
