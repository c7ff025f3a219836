"""The best first turns of each seat, over many deals."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from analysis.studies.advice.ranking import CRITICAL_Z
from analysis.studies.experiments.layout import derived_seed
from simulator.advice.evaluator import RolloutEvaluator
from simulator.advice.turns import Turn, completed
from simulator.state.state import State

GAMES = 6  # for each first move in each deal: more deals tell more than more games
MIN_DEALS = 10
# Moves are ordered by win chance plus this much for each point of lead, which is less noisy.
LEAD_WEIGHT = 0.02


def best_openings(
    evaluator: RolloutEvaluator,
    table: State,
    deals: int,
    seed: int,
    on_progress: Callable[[int], None],
) -> tuple[pd.DataFrame, State]:
    """A row for each seat and listed move, the best first; and the first deal."""
    edition, players = table.edition, table.players

    def dealt(deal: int) -> State:
        return State.new(edition.game, players, derived_seed(seed, deal), edition)

    rows: list[dict[str, Any]] = []
    for deal in range(deals):
        state, waiting = dealt(deal), set(range(1, players + 1))
        while waiting and not state.is_over:
            if state.seat in waiting and len(state.legal_moves()) > 1:
                waiting.remove(state.seat)
                tried = _tried(evaluator, state, derived_seed(seed, deal, state.seat))
                rows += [row | {"deal": deal} for row in tried]
            state.apply(evaluator.move(state, derived_seed(seed, deal, len(rows), state.luck.uses)))
        on_progress(deal + 1)
    return summed(pd.DataFrame(rows), deals), dealt(0)


def _tried(evaluator: RolloutEvaluator, state: State, seed: int) -> list[dict[str, Any]]:
    """Compare each first move with the network's own choice, on the same luck."""
    shown = {
        m: state.notation.offer(state.position, state.code_of(m)) for m in evaluator.policy(state)
    }
    moves = [move for move, dice in shown.items() if dice is not None]
    turns = [completed(evaluator, Turn.at(state).then(move)) for move in moves]
    *found, usual = evaluator.rollouts(
        state, [*(turn.codes for turn in turns), ()], seed, range(GAMES)
    )
    seat = state.seat - 1

    def lead(scores: np.ndarray) -> float:
        return float(scores[:, seat].mean() - np.delete(scores, seat, axis=1).mean())

    return [
        {"seat": state.seat, "dice": shown[move], "move": move}
        | {"edge": (own.wins - usual.wins)[:, seat].mean(), "lead": lead(own.scores - usual.scores)}
        for move, own in zip(moves, found, strict=True)
    ]


def summed(tried: pd.DataFrame, deals: int) -> pd.DataFrame:
    """Average each seat's moves over the deals, and list the best first."""
    groups = tried.groupby(["seat", "dice", "move"], as_index=False)
    table = groups.agg(
        deals=("edge", "size"), edge=("edge", "mean"), error=("edge", "sem"), lead=("lead", "mean")
    )
    table = table[table["deals"] >= min(MIN_DEALS, deals // 2)]
    half_width = CRITICAL_Z * table.pop("error")
    table = table.assign(low=table["edge"] - half_width, high=table["edge"] + half_width)
    table = table.assign(
        on_offer=table["deals"] / deals, worth=table["edge"] + LEAD_WEIGHT * table["lead"]
    )
    table = table.sort_values(["seat", "worth"], ascending=[True, False])
    # A reader takes the first listed move that is on offer. Drop those that no deal would reach.
    offered = table.reset_index().merge(tried[["seat", "dice", "move", "deal"]])
    taken = offered.drop_duplicates(["seat", "deal"])["index"].value_counts() / deals
    columns = ["seat", "dice", "move", "on_offer", "taken", "edge", "low", "high", "lead", "deals"]
    return table.assign(taken=taken).dropna(subset="taken")[columns].reset_index(drop=True)
