"""What the pages of `play --browser` and `review` share: the board, and a turn shown on it."""

from collections.abc import Sequence
from html import escape
from itertools import pairwise

from analysis.report.board import Board, targets_of
from analysis.report.board_svg import key_svg, region_svg, regions_svg
from simulator.advice.turns import Turn
from simulator.declaration.narrator import Step
from simulator.state.state import State

PHONE_WIDTH = 340


def layouts(board: Board) -> dict[str, str]:
    """The table as HTML: for a wide screen, with the players beside it, and for a phone."""
    caution = f'<p class="small">{escape(board.caution)}</p>'
    shared = regions_svg(board, [region for region in board.regions if not region.seat])
    seats = regions_svg(board, [region for region in board.regions if region.seat])
    stacked = "".join(
        f'<div class="{"map" if region.map else ""}">{region_svg(board, region, PHONE_WIDTH)}</div>'
        for region in board.regions
    )
    return {
        "wide": f"<div>{shared}</div><div>{seats}<footer>{key_svg(board)}{caution}</footer></div>",
        "narrow": f"{stacked}<footer>{key_svg(board, PHONE_WIDTH)}{caution}</footer>",
    }


def marks_of(turn: Turn) -> list[str]:
    """The ids of all that a turn is about."""
    state, marks = turn.start.copy(), list[str]()
    for move in turn.moves:
        marks += targets_of(state, move)
        state.apply(move)
    return marks


def turn_text(states: Sequence[State], moves: Sequence[str]) -> str:
    """A finished turn in the words of `replay`. `states` has one more than `moves`."""
    steps = [
        Step(before.position, before.code_of(move), after.position)
        for move, (before, after) in zip(moves, pairwise(states), strict=True)
    ]
    return " ".join(states[0].rules.narrator.turn(steps))
