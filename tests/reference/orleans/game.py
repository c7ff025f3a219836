"""The sequence of rounds and phases."""

from ..restrictions import LATE, Restrictions
from ..stepping import SteppedGame
from . import events, scoring
from .actions import take_actions
from .drawing import draw_followers
from .planning import plan
from .restrictions import ROUND_OF_LATE_GIFTS, give_gifts, grant, may_exclude
from .table import Table
from .terms import PASS


class Game(SteppedGame):
    """A game of Orléans, set up and waiting for its first decision.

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
        return self._table.players[seat].development

    def win_shares(self):
        return scoring.win_shares(self._table)


def _play(table):
    if table.rulings["players_exclude_places"]:
        yield from _exclude_tiles(table)
    while table.events.total():
        table.starter = table.round % len(table.players)
        table.round += 1
        events.turn_up(table)
        if table.round == ROUND_OF_LATE_GIFTS:
            give_gifts(table, LATE)
        yield from events.take_census(table)
        for player in table.in_turn():
            yield from draw_followers(table, player)
        for player in table.in_turn():
            yield from plan(table, player)
        yield from take_actions(table)
        for player in table.in_turn():
            yield from events.meet(table, player)
    table.seat = None


def _exclude_tiles(table):
    for player in table.in_turn() * table.setup["exclusions"]:
        moves = {("exclude", tile) for tile in table.tiles if may_exclude(table, player, tile)}
        move = yield from table.ask(player, moves | {PASS})
        if move != PASS:
            table.tiles.remove(move[1])
