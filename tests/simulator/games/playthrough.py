"""Steps through a game of any kind, one move at a time, on the compiled rules."""

from zlib import crc32

from simulator.engine.interface import (
    Moves,
    apply,
    legal_moves,
    note_end,
    score,
    set_up,
    share_the_win,
    tiebreak,
)
from simulator.engine.kernels import kernel
from simulator.engine.luck import Luck, below, seed_luck, splitmix
from simulator.engine.records import blank, zeros

SET_UP, APPLY, LIST_MOVES, SCORE = range(4)


def _rules(job, games, editions, lucks, lists, rows, shares, number, tested):
    """One entry point, so that the rules compile once. Arrays pass faster than records."""
    game, edition = games[0], editions[0]
    if job == SET_UP:
        set_up(game, edition, number, tested, lucks[0])
    elif job == APPLY:
        apply(game, edition, number, lucks[0])
    elif job == LIST_MOVES:
        legal_moves(game, edition, lists[0])
    else:
        share_the_win(game, edition, shares)
        for seat in range(game.players):
            row = rows[seat]
            row.score, row.tiebreak = score(game, edition, seat), tiebreak(game, edition, seat)
            row.win = shares[seat]
            note_end(game, edition, seat, row)


_compiled_rules = kernel(_rules)


class Playthrough:
    """`position`, `packed` and `luck` are the engine's own records, and may be edited."""

    def __init__(
        self, edition, players, seed, *, restrictions=(), tested=0, rotation=0, compiled=True
    ):
        game = edition.game
        packed = game.pack(edition.values, players, restrictions)
        games, editions, lucks = zeros(game.position, 1), zeros(type(packed), 1), zeros(Luck, 1)
        editions[0], lucks[0] = packed, luck_for(seed)
        self.edition, self.players = edition, players
        self.position, self.packed, self.luck = games[0], editions[0], lucks[0]
        lists, self._rows = zeros(Moves, 1), zeros(game.row, players)
        self._moves = lists[0]
        self._memory = games, editions, lucks, lists, self._rows, zeros(float, players)
        self._rules = _compiled_rules if compiled else _rules
        self._rules(SET_UP, *self._memory, rotation, tested)

    def legal_moves(self):
        self._rules(LIST_MOVES, *self._memory, 0, 0)
        return self._moves.items.raw[: self._moves.count].tolist()

    def apply(self, move):
        self._rules(APPLY, *self._memory, move, 0)

    def rows(self):
        """Each seat's row of a run, were the game to end now."""
        self._rules(SCORE, *self._memory, 0, 0)
        rows = self._rows.raw
        return [dict(zip(rows.dtype.names, row, strict=True)) for row in rows.tolist()]


def luck_for(seed):
    luck = blank(Luck)
    seed_luck(luck, seed, 0)
    return luck


def signature_of(edition):
    """A checksum of the legal moves and results of a dozen seeded games."""
    story = []
    for seed in range(12):
        play = Playthrough(edition, 2 + seed % 3, seed)
        while not play.position.over:
            moves = play.legal_moves()
            story.append(moves)
            play.apply(moves[below(splitmix(seed, len(story)), len(moves))])
        story.append([(row["score"], row["tiebreak"]) for row in play.rows()])
    return crc32(repr(story).encode())
