"""The sequence of rounds, offered one move at a time."""

from ..restrictions import Restrictions
from ..stepping import SteppedGame
from . import scoring
from .restrictions import grant
from .table import Table
from .turn import take_turn


class Game(SteppedGame):
    """A game of My Village, set up and waiting for the first move of round 1.

    `edition` is a components file as `tomllib` reads it, and `boards` names each seat's village
    board. All luck comes from `chance`:

    - `dice(round, colour, count)` gives a list of pips;
    - `rat(nth_death)` gives the pips of the rat die;
    - `draw(pile, candidates)` picks one of the sorted card indexes.
    """

    def __init__(self, edition, players, boards, chance, restrictions=(), tested=0):
        table = Table(edition, players, boards, chance, Restrictions(restrictions, tested))
        grant(table)
        super().__init__(table, _play(table))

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
            yield from take_turn(
                table, opens_round=turn == 0, is_first=table.round == 1 and turn < players
            )
        if table.deaths >= table.setup["deaths_to_end"]:
            table.seat = None
            return
