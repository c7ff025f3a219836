"""The sequence of rounds, offered one move at a time."""

from . import scoring
from .table import Table
from .turn import take_turn


class Game:
    """A game of My Village, set up and waiting for the first move of round 1.

    `edition` is a components file as `tomllib` reads it, and `boards` names each seat's village
    board. All luck comes from `chance`:

    - `dice(round, colour, count)` gives a list of pips;
    - `rat(nth_death)` gives the pips of the rat die;
    - `draw(pile, candidates)` picks one of the sorted card indexes.

    The turn in progress lives in a generator, so a game cannot be copied; replay its moves.
    """

    def __init__(self, edition, players, boards, chance):
        self._table = Table(edition, players, boards, chance)
        self._decisions = _play(self._table)
        self._moves = next(self._decisions)

    @property
    def seat(self):
        """Who decides now, or None once the game is over."""
        return self._table.seat

    @property
    def over(self):
        return self._table.seat is None

    def legal_moves(self):
        return set(self._moves)

    def apply(self, move):
        if move not in self._moves:
            raise ValueError(f"illegal move {move!r}")
        try:
            self._moves = self._decisions.send(move)
        except StopIteration:
            self._moves = set()

    def snapshot(self):
        return self._table.snapshot()

    def score_pad(self, seat):
        return scoring.score_pad(self._table, seat)

    def tiebreak(self, seat):
        return scoring.tiebreak(self._table.villages[seat])

    def win_shares(self):
        return scoring.win_shares(self._table)


def _play(table):
    players = len(table.villages)
    while True:
        table.prepare_round()
        for turn in range(players * table.setup["turns_each"]):
            table.seat = (table.starter + turn) % players
            yield from take_turn(table, opens_round=turn == 0)
        if table.deaths >= table.setup["deaths_to_end"]:
            table.seat = None
            return
