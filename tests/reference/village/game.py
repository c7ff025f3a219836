"""The sequence of rounds, offered one move at a time."""

from ..restrictions import Restrictions
from ..stepping import SteppedGame
from . import scoring
from .church import say_mass
from .restrictions import grant
from .table import Table
from .turn import take_turn


class Game(SteppedGame):
    """A game of Village, set up and waiting for the first move of round 1.

    `edition` is a components file as `tomllib` reads it. The package's docstring describes the
    moves and `chance`.
    """

    def __init__(self, edition, players, chance, restrictions=(), tested=0):
        table = Table(edition, players, chance, Restrictions(restrictions, tested))
        grant(table)
        super().__init__(table, _play(table))

    def score_pad(self, seat):
        return scoring.score_pad(self._table, seat)

    def tiebreak(self, seat):
        return scoring.tiebreak(self._table.families[seat])

    def win_shares(self):
        return scoring.win_shares(self._table)


def _play(table):
    while table.ender is None:
        table.prepare_round()
        yield from _take_turns(table)
        yield from say_mass(table)
    table.seat = None


def _take_turns(table):
    seat = table.starter
    while table.cubes_on_board():
        yield from take_turn(table, table.families[seat])
        if table.ender is not None:
            yield from _take_last_turns(table, seat)
            return
        seat = (seat + 1) % len(table.families)


def _take_last_turns(table, seat_on_turn):
    """Everyone acts once more, except a player who ended the game on their own turn."""
    families = table.clockwise_from(seat_on_turn + 1)
    if table.ender == seat_on_turn:
        families.pop()
    for family in families:
        yield from take_turn(table, family)
